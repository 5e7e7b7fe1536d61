//! A process that verifies one file for its parent, and then ends, with whatever it has left running.

use std::path::PathBuf;

use dacapo_replay::{Report, VerifyOptions, verify_files};
use dacapo_sim::AnyGame;
use serde::{Deserialize, Serialize};

use super::statement::Style;
use crate::terminal::say;

/// A message is a line that has this in it, and then JSON. So a game that prints does no harm.
pub const MARK: char = '\u{1e}';

/// What a worker tells its parent.
#[derive(Serialize, Deserialize)]
pub enum Message {
    BytesRead(u64),
    /// With the exit code of its verdict.
    Statement(u8, String),
}

pub fn serve(file: &[PathBuf], games: &[AnyGame], options: &VerifyOptions, style: Style) -> ! {
    send(&Message::BytesRead(0));
    options.max_memory.into_iter().for_each(|bytes| limit_memory(bytes, options.jobs));
    let on_report = |path: &_, report: Report| {
        let statement = style.state(path, report);
        send(&Message::Statement(statement.verdict.exit_code(), statement.text));
    };
    verify_files(file, games, options, on_report, |bytes| send(&Message::BytesRead(bytes)));
    // Whatever the program does after a command, it is to do once, in the parent.
    std::process::exit(0)
}

/// Messages go twenty times a second, so a worker whose parent has been killed soon ends too.
fn send(message: &Message) {
    let json = serde_json::to_string(message).expect("it is numbers and text");
    if say(format!("{MARK}{json}")).is_err() {
        std::process::exit(1);
    }
}

/// From now on, an allocation past the limit fails, which ends the process.
#[cfg(target_os = "linux")]
fn limit_memory(bytes: u64, threads: usize) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // The limit counts the program's own data and its threads' stacks, which are not the file's doing.
    let stacks = (8 + 2 * threads as u64) << 20;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let own_kib = status.split_whitespace().skip_while(|&word| word != "VmData:").nth(1);
    let own = own_kib.and_then(|kib| kib.parse::<u64>().ok()).unwrap_or(0) << 10;
    for (resource, limit) in
        [(Resource::Data, bytes.saturating_add(own + stacks)), (Resource::Core, 0)]
    {
        let Rlimit { current, maximum } = getrlimit(resource);
        let current = Some(limit.min(current.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current, maximum }).expect("a limit can always be lowered");
    }
}

/// Here the only limit is on what a file unpacks to.
#[cfg(not(target_os = "linux"))]
fn limit_memory(_: u64, _: usize) {}
