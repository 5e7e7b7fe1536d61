//! `Recorder`: steps a run and writes it down as it goes.

use std::io::{self, Write};

use dacapo_sim::Run;

use crate::file::Writer;
use crate::{Fault, FullTurn, Turn};

/// Records a run, in chunks of 30 ticks. Dropping it ends the file properly.
///
/// A failure to write never stops the game: the recording ends there, as a valid truncated replay,
/// and [`take_error`](Self::take_error) tells of it once. To keep the disk off the game's thread,
/// record to a [`BackgroundFile`](crate::BackgroundFile).
pub struct Recorder<W: Write> {
    /// `None` once the file has ended.
    writer: Option<Writer<W>>,
    error: Option<io::Error>,
}

impl<W: Write> Recorder<W> {
    /// Begins a recording of `run`, which must be at tick 0.
    pub fn new(destination: W, run: &dyn Run) -> Self {
        let mut recorder = Self { writer: Some(Writer::new(destination, run)), error: None };
        recorder.write(|writer| writer.begin(run));
        recorder
    }

    /// [Applies](Turn::apply) a turn to the run, and records it. A run that is over is left as it is.
    ///
    /// If the game crashes, the file ends with this turn, so that it reproduces the crash. If an
    /// edit is refused, the run and the file stay as they were.
    pub fn step(&mut self, run: &mut dyn Run, turn: &Turn) -> Result<(), Fault> {
        self.step_full(run, &turn.clone().into())
    }

    /// The same with the game's named actions.
    pub fn step_full(&mut self, run: &mut dyn Run, turn: &FullTurn) -> Result<(), Fault> {
        if run.outcome().is_over() {
            return Ok(());
        }
        let applied = turn.apply(run);
        match (&applied, &self.writer) {
            (Ok(()), _) => self.record_full(turn, Some(run)),
            (Err(Fault::BadEdit { .. }), Some(writer)) => {
                // This undoes the turn's earlier edits. Had it not restored, none would have applied.
                let _ = run.restore(writer.last_state());
            }
            (Err(_), _) => self.record_full(turn, None),
        }
        applied
    }

    /// Records a turn that has been applied elsewhere, with the run `after` it. `None` says that the
    /// turn crashed the game, and ends the file.
    pub fn record(&mut self, turn: &Turn, after: Option<&dyn Run>) {
        self.record_full(&turn.clone().into(), after);
    }

    /// The same with the game's named actions.
    pub fn record_full(&mut self, turn: &FullTurn, after: Option<&dyn Run>) {
        match after {
            Some(run) => self.write(|writer| writer.record(turn, run)),
            None => self.end(Some(turn)),
        }
    }

    /// Why the recording stopped early, the first time that this is asked after it did.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    /// Writes the end mark and flushes. It returns any error that has not been taken.
    pub fn finish(mut self) -> io::Result<()> {
        self.end(None);
        self.error.take().map_or(Ok(()), Err)
    }

    fn end(&mut self, crashing_turn: Option<&FullTurn>) {
        self.write(|writer| writer.end(crashing_turn).and_then(|()| writer.destination.flush()));
        self.writer = None;
    }

    fn write(&mut self, work: impl FnOnce(&mut Writer<W>) -> io::Result<()>) {
        if let Some(Err(error)) = self.writer.as_mut().map(work) {
            self.writer = None;
            self.error = Some(error);
        }
    }
}

impl<W: Write> Drop for Recorder<W> {
    fn drop(&mut self) {
        self.end(None);
    }
}
