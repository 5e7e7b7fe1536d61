//! `ReplayFile`: a run on its way to a replay file.

use std::io::Write;
use std::path::{Path, PathBuf};

use dacapo_replay::{Fault, FullTurn, Recorder};
use dacapo_sim::Run;

use crate::error::{Error, Result};
use crate::platform::Platform;
use crate::storage::NewReplay;
use crate::words::shown;

/// If the storage fails, it warns once and the game goes on.
pub struct ReplayFile {
    recorder: Recorder<Box<dyn Write + Send>>,
    path: PathBuf,
    is_whole: bool,
    platform: Platform,
}

impl ReplayFile {
    pub fn new(NewReplay { path, writer }: NewReplay, run: &dyn Run, platform: &Platform) -> Self {
        Self {
            recorder: Recorder::new(writer, run),
            path,
            is_whole: true,
            platform: platform.clone(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn step(&mut self, run: &mut dyn Run, turn: &FullTurn) -> Result<()> {
        let stepped = self.recorder.step_full(run, turn);
        self.look_for_error();
        stepped.map_err(|fault| self.explain(fault))
    }

    /// For a turn that has been applied elsewhere.
    #[cfg(feature = "online")]
    pub fn record(&mut self, turn: &FullTurn, after: Option<&dyn Run>) {
        self.recorder.record_full(turn, after);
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
            warn_of(&self.path, &error, &self.platform);
        }
    }

    /// Ends the file, and says whether it holds the whole run.
    pub fn finish(self) -> bool {
        self.recorder
            .finish()
            .inspect_err(|error| warn_of(&self.path, error, &self.platform))
            .is_ok()
            && self.is_whole
    }
}

fn warn_of(path: &Path, error: &std::io::Error, platform: &Platform) {
    platform.warn(format!(
        "{}: {error}; the recording stops here, and what it holds is kept",
        shown(path)
    ));
}
