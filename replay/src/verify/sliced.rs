//! `Verification`: one file, checked a little at a time.

use std::io::Read;

use dacapo_sim::AnyGame;

use super::{Checker, Monitor, Report, VerifyOptions, parallel, require};
use crate::file::{Entry, Reader};
use crate::limits::CONTENT_BYTES_MAX;
use crate::{Fault, SeekIndex};

/// A verification that its owner drives in slices, between the frames of a game. It needs no thread
/// and no clock, and comes to the same report as [`verify`](crate::verify) with the default options.
///
/// Where a panic cannot be caught, as in a web page, a run that ends in a crash is checked up to there
/// and is then unsupported, since to repeat the crash would end the program.
pub struct Verification<R> {
    /// `None` once the report is final.
    file: Option<FileCheck<R>>,
    monitor: Monitor,
    index: Option<SeekIndex>,
}

/// A file whose header has been read.
pub(super) struct FileCheck<R> {
    reader: Reader<R>,
    checker: Checker,
    monitor: Monitor,
    repeats_a_crash: bool,
}

impl<R: Read> Verification<R> {
    /// Reads the header of a replay of one of `games`.
    pub fn new(source: R, games: &[AnyGame]) -> Self {
        let mut verification = Self { file: None, monitor: Monitor::new(), index: None };
        match FileCheck::open(source, games, &VerifyOptions::default(), &verification.monitor) {
            Ok(file) => {
                verification.file =
                    Some(FileCheck { repeats_a_crash: cfg!(panic = "unwind"), ..file });
            }
            Err(fault) => verification.conclude(Some(fault)),
        }
        verification
    }

    /// The same, filling an empty `index` with the states that it has verified.
    pub fn with_index(self, index: SeekIndex) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Checks the next chunk, which is half a second of play or a keyframe. Returns whether there is
    /// more to do.
    pub fn work(&mut self) -> bool {
        match self.file.as_mut().map(FileCheck::check_entry) {
            Some(Ok(true)) | None => {}
            Some(result) => self.conclude(result.err()),
        }
        if let (Some(file), Some(index)) = (&self.file, &self.index)
            && let Some(state) = file.checker.verified_state()
        {
            index.offer(file.reader.place(), state);
        }
        self.file.is_some()
    }

    /// Shows how far it has come, and the verdict, wherever the work is done.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    fn conclude(&mut self, fault: Option<Fault>) {
        self.file = None;
        self.monitor.conclude(Report { fault, ..self.monitor.report() });
    }
}

impl<R: Read> FileCheck<R> {
    /// Checks the header and tick 0.
    pub fn open(
        source: R,
        games: &[AnyGame],
        options: &VerifyOptions,
        monitor: &Monitor,
    ) -> Result<Self, Fault> {
        let reader = Reader::open_within(source, options.within_memory(CONTENT_BYTES_MAX))?;
        monitor.update(|report| report.header = Some(reader.header.clone()));
        require::check_header(&options.requirements, &reader.header, games)?;
        let checker = Checker::new(reader.start(games)?, options, monitor.clone());
        let mut file = Self { reader, checker, monitor: monitor.clone(), repeats_a_crash: true };
        let result = file.checker.check_start(file.reader.start_hash);
        file.publish(result).map(|()| file)
    }

    /// Checks as much as several threads can share.
    pub fn check_in_parallel(&mut self, threads: usize) -> Result<(), Fault> {
        let result =
            parallel::check_stretches(&mut self.reader, &mut self.checker, threads, &self.monitor);
        self.publish(result)
    }

    /// Returns whether there was one more entry to check.
    pub fn check_entry(&mut self) -> Result<bool, Fault> {
        let result = self.reader.next().and_then(|entry| match entry {
            Some(Entry::Failure(_)) if !self.repeats_a_crash => Err(Fault::Unsupported(
                "it holds up to its crash, which only a desktop build can repeat".into(),
            )),
            Some(entry) => self.checker.check(&entry).map(|()| true),
            None => Ok(false),
        });
        self.publish(result)
    }

    fn publish<T>(&mut self, result: Result<T, Fault>) -> Result<T, Fault> {
        self.monitor.advance(&self.checker, self.reader.place().offset);
        // A divergence that was waiting for a keyframe came before whatever ended the wait.
        result.map_err(|fault| self.checker.take_divergence().map_or(fault, Fault::from))
    }
}
