//! `ReplayFile`: a run on its way to a replay file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_replay::{Fault, FullTurn, Recorder};
use dacapo_sim::Run;

use crate::error::{Error, Result};
use crate::platform::Platform;
use crate::storage::NewReplay;
use crate::words::shown;

/// If the storage fails, it warns once and the game goes on.
pub struct ReplayFile {
    open: Arc<Mutex<OpenReplay>>,
    path: PathBuf,
    is_whole: bool,
    platform: Platform,
}

/// The part of a [`ReplayFile`] that a panic hook can reach. It is not locked while the game takes a step.
pub struct OpenReplay {
    /// `None` once the file has ended.
    recorder: Option<Recorder<Box<dyn Write + Send>>>,
    path: PathBuf,
    turn_under_way: Option<FullTurn>,
}

impl OpenReplay {
    /// Ends the file with the turn that the game was taking, if it was taking one.
    pub fn end_after_panic(&mut self) -> Option<PathBuf> {
        let mut recorder = self.recorder.take()?;
        self.turn_under_way.iter().for_each(|turn| recorder.record_full(turn, None));
        recorder.finish().ok().map(|()| self.path.clone())
    }
}

impl ReplayFile {
    pub fn new(NewReplay { path, writer }: NewReplay, run: &dyn Run, platform: &Platform) -> Self {
        let recorder = Some(Recorder::new(writer, run));
        let open = OpenReplay { recorder, path: path.clone(), turn_under_way: None };
        let open = Arc::new(Mutex::new(open));
        *platform.open_replay.lock().unwrap_or_else(PoisonError::into_inner) =
            Arc::downgrade(&open);
        Self { open, path, is_whole: true, platform: platform.clone() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// A run that is over is left as it is. After an error, the run must not be used again.
    pub fn step(&mut self, run: &mut dyn Run, turn: &FullTurn) -> Result<()> {
        if run.outcome().is_over() {
            return Ok(());
        }
        self.open().turn_under_way = Some(turn.clone());
        let stepped = turn.apply(run);
        self.open().turn_under_way = None;
        if !matches!(stepped, Err(Fault::BadEdit { .. })) {
            self.record(turn, stepped.is_ok().then_some(run));
        }
        stepped.map_err(|fault| self.explain(fault))
    }

    /// For a turn that has been applied, with the run `after` it. `None` says that it crashed the game.
    pub fn record(&mut self, turn: &FullTurn, after: Option<&dyn Run>) {
        let error = self.open().recorder.as_mut().and_then(|recorder| {
            recorder.record_full(turn, after);
            recorder.take_error()
        });
        if let Some(error) = error {
            self.is_whole = false;
            warn_of(&self.path, &error, &self.platform);
        }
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

    /// Ends the file, and says whether it holds the whole run.
    pub fn finish(self) -> bool {
        let finished = self.open().recorder.take().map_or(Ok(()), Recorder::finish);
        finished.inspect_err(|error| warn_of(&self.path, error, &self.platform)).is_ok()
            && self.is_whole
    }

    /// Ends the file, and removes it. If that fails, it stays as a sound replay of what was recorded.
    pub fn discard(self) {
        let path = self.path.clone();
        let platform = self.platform.clone();
        self.finish();
        if platform.is_file(&path) {
            let _ = platform.storage.remove(&path);
        }
    }

    fn open(&self) -> MutexGuard<'_, OpenReplay> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn warn_of(path: &Path, error: &std::io::Error, platform: &Platform) {
    platform.warn(format!(
        "{}: {error}; the recording stops here, and what it holds is kept",
        shown(path)
    ));
}
