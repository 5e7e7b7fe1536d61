//! `WorkerPool`: verifies each file in a process of its own.
//!
//! A game can loop for ever, overflow its stack or allocate without end, and a file can make it do so.
//! No thread can be stopped or limited, but a process can, and it gives all of its memory back.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Mutex, Once, mpsc};
use std::thread;

use dacapo_replay::{Fault, Verdict, VerifyOptions, verify_files};
use dacapo_sim::AnyGame;
use indicatif::ProgressBar;

use super::statement::{Statement, Style};
use super::worker::{MARK, Message};
use crate::terminal::{note, say, warn};

/// A longer line of a worker's output is taken in pieces.
const LINE_BYTES_MAX: u64 = 1 << 20;

pub struct WorkerPool<'a> {
    /// What this program is started with to be a worker, before its number of threads and its file.
    pub arguments: Vec<OsString>,
    pub games: &'a [AnyGame],
    pub options: &'a VerifyOptions,
    pub style: Style,
    pub bar: &'a ProgressBar,
}

/// What a worker said on its standard output.
#[derive(Default)]
struct WorkerOutput {
    has_begun: bool,
    statement: Option<Statement>,
}

impl WorkerPool<'_> {
    /// Hands on a statement for each file, in order.
    pub fn verify(&self, files: &[PathBuf], mut on_statement: impl FnMut(Statement)) {
        let threads = if self.options.sync_test { 1 } else { self.options.jobs };
        let at_once = threads.min(files.len()).max(1);
        let waiting = Mutex::new(files.iter().enumerate());
        let (finished, statements) = mpsc::channel();
        let next_file = &|| waiting.lock().ok()?.next();
        thread::scope(|scope| {
            for finished in std::iter::repeat_n(finished, at_once) {
                scope.spawn(move || {
                    while let Some((index, file)) = next_file() {
                        let _ = finished.send((index, self.verify_file(file, threads / at_once)));
                    }
                });
            }
            let mut early = BTreeMap::new();
            let mut due = 0;
            for (index, statement) in statements {
                early.insert(index, statement);
                while let Some(statement) = early.remove(&due) {
                    on_statement(statement);
                    due += 1;
                }
            }
        });
    }

    /// Threads take more memory, and run from keyframes that may be forged. So a worker that dies
    /// has another try on one thread, and a pipe, which cannot be read again, has one from the start.
    fn verify_file(&self, file: &Path, threads: usize) -> Statement {
        let threads = if file.is_file() && file != "-" { threads } else { 1 };
        match self.run_worker(file, threads) {
            Ok(Ok(statement)) => statement,
            Ok(Err(_)) if threads > 1 => self.verify_file(file, 1),
            Ok(Err(death)) => self.style.state(file, death.into()),
            Err(error) => self.verify_here(file, &error),
        }
    }

    /// The outer error says that no worker could be had, and the inner one how it died.
    fn run_worker(&self, file: &Path, threads: usize) -> io::Result<Result<Statement, Fault>> {
        let mut worker = Command::new(std::env::current_exe()?)
            .args(&self.arguments)
            .args(["--jobs", &threads.to_string(), "--"])
            .arg(file)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (output, errors) =
            worker.stdout.take().zip(worker.stderr.take()).expect("they are pipes");
        let (said, last_words) = thread::scope(|scope| {
            let last_words = scope.spawn(|| self.pass_on_errors(errors));
            (self.listen(output), last_words.join().unwrap_or_default())
        });
        let status = worker.wait()?;
        match said {
            WorkerOutput { statement: Some(statement), .. } => Ok(Ok(statement)),
            WorkerOutput { has_begun: true, .. } => {
                Ok(Err(self.cause_of_death(status, last_words)))
            }
            _ => Err(io::Error::other(format!("it did not answer, and ended with {status}"))),
        }
    }

    fn listen(&self, output: impl Read) -> WorkerOutput {
        let mut said = WorkerOutput::default();
        let mut bytes_read = 0;
        for line in lines(output) {
            let (printed, message) = line.rsplit_once(MARK).unwrap_or((&line, ""));
            if !printed.is_empty() && said.has_begun {
                // If this fails, so will the next statement.
                let _ = self.bar.suspend(|| say(printed));
            }
            match serde_json::from_str(message) {
                Ok(Message::BytesRead(bytes)) => {
                    self.bar.inc(bytes.saturating_sub(std::mem::replace(&mut bytes_read, bytes)));
                    said.has_begun = true;
                }
                Ok(Message::Statement(code, text)) => {
                    let verdict = Verdict::from_exit_code(code);
                    said.statement = verdict.map(|verdict| Statement { verdict, text });
                }
                Err(_) => {}
            }
        }
        said
    }

    /// Returns the line in which Rust says why it ends a process, and keeps back what follows it.
    fn pass_on_errors(&self, errors: impl Read) -> Option<String> {
        let mut last_words = None;
        for line in lines(errors).filter(|line| !line.is_empty()) {
            if last_words.is_some() {
                continue;
            } else if is_out_of_memory(&line) || line.ends_with("has overflowed its stack") {
                last_words = Some(line);
            } else {
                self.bar.suspend(|| note(line));
            }
        }
        last_words
    }

    fn cause_of_death(&self, status: ExitStatus, last_words: Option<String>) -> Fault {
        match last_words {
            Some(words) if is_out_of_memory(&words) => {
                let mib = self.options.max_memory.unwrap_or(u64::MAX) >> 20;
                Fault::Rejected(format!("it needs more memory than the limit of {mib} MiB"))
            }
            Some(_) => Fault::Aborted("the game overflows its stack".into()),
            None => Fault::Aborted(format!("the process that played it ended with {status}")),
        }
    }

    fn verify_here(&self, file: &Path, why: &io::Error) -> Statement {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| {
            self.bar.suspend(|| {
                warn(format!("files share this process, since no other starts: {why}"));
            });
        });
        let mut found = Default::default();
        verify_files(&[file.into()], self.games, self.options, |_, report| found = report, drop);
        self.style.state(file, found)
    }
}

fn is_out_of_memory(line: &str) -> bool {
    line.contains("memory allocation of ")
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        pipe.by_ref()
            .take(LINE_BYTES_MAX)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&read| read > 0)?;
        Some(String::from_utf8_lossy(&line).trim_end().to_owned())
    })
}
