//! `Tape`: a run on its way to a replay file.

use std::path::{Path, PathBuf};

use dacapo_replay::{BackgroundFile, Fault, Recorder, Turn};
use dacapo_sim::Run;

use super::Output;
use super::terminal::warn;
use crate::error::{Error, InFile, Result};
use crate::words::shown;

/// Records off the game's thread. If the disk fails, it warns once and the game goes on.
pub struct Tape {
    recorder: Recorder<BackgroundFile>,
    path: PathBuf,
    is_whole: bool,
}

impl Tape {
    pub fn new(output: &Output, run: &dyn Run) -> Result<Self> {
        let (file, path) = output.create()?;
        let file = BackgroundFile::new(file).in_file(&path)?;
        Ok(Self { recorder: Recorder::new(file, run), path, is_whole: true })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn step(&mut self, run: &mut dyn Run, turn: &Turn) -> Result<()> {
        let stepped = self.recorder.step(run, turn);
        self.look_for_error();
        stepped.map_err(|fault| self.explain(fault))
    }

    /// For a turn that has been applied elsewhere.
    #[cfg(feature = "online")]
    pub fn record(&mut self, turn: &Turn, after: Option<&dyn Run>) {
        self.recorder.record(turn, after);
        self.look_for_error();
    }

    /// A fault of the run, with word of the file that reproduces it.
    pub fn explain(&self, fault: Fault) -> Error {
        let is_kept = self.is_whole && matches!(fault, Fault::Crashed(_));
        let mut error = Error::from(fault);
        if is_kept {
            error.message += &format!("\n{} reproduces it", shown(&self.path));
        }
        error
    }

    fn look_for_error(&mut self) {
        if let Some(error) = self.recorder.take_error() {
            self.is_whole = false;
            warn_of(&self.path, &error);
        }
    }

    /// Ends the file, and says whether it holds the whole run.
    pub fn finish(self) -> bool {
        self.recorder.finish().inspect_err(|error| warn_of(&self.path, error)).is_ok()
            && self.is_whole
    }
}

fn warn_of(path: &Path, error: &std::io::Error) {
    warn(format!("{}: {error}; the recording stops here, and what it holds is kept", shown(path)));
}
