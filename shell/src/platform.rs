//! `Platform`: what a host lends to the screens.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use dacapo_media::OutlineFont;

#[cfg(feature = "online")]
use crate::network::Network;
use crate::profile::OpenReplay;
use crate::storage::{Folders, Storage};

/// No more warnings than this wait to be shown in the window.
const UNSHOWN_MAX: usize = 4;

type Work = Box<dyn FnOnce() + Send>;
type FindFont = dyn Fn(char) -> Option<OutlineFont> + Send + Sync;

/// Storage, somewhere to send notices, and threads if the host has any.
#[derive(Clone)]
pub struct Platform {
    pub(crate) storage: Arc<dyn Storage>,
    pub(crate) folders: Folders,
    pub(crate) spawn: Option<Arc<dyn Fn(Work) + Send + Sync>>,
    pub(crate) find_font: Option<Arc<FindFont>>,
    pub(crate) write_date: Arc<dyn Fn(Duration) -> String + Send + Sync>,
    #[cfg(feature = "online")]
    pub(crate) network: Option<Arc<dyn Network>>,
    random: fn() -> u64,
    /// The latest that has been begun, for as long as it is being recorded.
    pub(crate) open_replay: Arc<Mutex<Weak<Mutex<OpenReplay>>>>,
    listener: Arc<dyn Fn(Notice) + Send + Sync>,
    unshown_warnings: Arc<Mutex<VecDeque<String>>>,
}

/// A line for a terminal or a log. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Something is missing or has failed, and the game goes on without it.
    Warning(String),
    /// A file has been written. The line names it, and says what it holds.
    Saved(String),
}

impl Platform {
    /// One that keeps everything at the top of `storage`, drops its notices, and has no threads.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Arc::new(storage),
            folders: Folders::default(),
            spawn: None,
            find_font: None,
            write_date: Arc::new(|_| String::new()),
            #[cfg(feature = "online")]
            network: None,
            random: || RandomState::new().hash_one(()),
            open_replay: Arc::default(),
            listener: Arc::new(drop),
            unshown_warnings: Arc::default(),
        }
    }

    /// The same, with the settings in the folder `config`, and replays and high scores in `data`.
    pub fn with_folders(self, config: impl Into<PathBuf>, data: impl Into<PathBuf>) -> Self {
        Self { folders: Folders { config: config.into(), data: data.into() }, ..self }
    }

    /// The same, giving each notice to `listener`.
    pub fn with_notices(self, listener: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// The same, loading and verifying on other threads. `spawn` must begin the work that it is
    /// given, and return at once.
    pub fn with_threads(
        self,
        spawn: impl Fn(Box<dyn FnOnce() + Send>) + Send + Sync + 'static,
    ) -> Self {
        Self { spawn: Some(Arc::new(spawn)), ..self }
    }

    /// The same, asking `find` for a font whenever a letter is to be drawn that no font so far has.
    pub fn with_fonts(
        self,
        find: impl Fn(char) -> Option<OutlineFont> + Send + Sync + 'static,
    ) -> Self {
        Self { find_font: Some(Arc::new(find)), ..self }
    }

    /// The same, showing when each replay was played. `write` is given its file's
    /// [`changed`](crate::FileInfo::changed).
    pub fn with_dates(self, write: impl Fn(Duration) -> String + Send + Sync + 'static) -> Self {
        Self { write_date: Arc::new(write), ..self }
    }

    /// The same, making the seeds of new runs from `random`. On wasm32 the standard library has no
    /// source of chance, so without this every visit would bring the same seeds.
    pub fn with_random(self, random: fn() -> u64) -> Self {
        Self { random, ..self }
    }

    /// The same, with a network on which players can host and join. The launcher then offers that.
    #[cfg(feature = "online")]
    pub fn with_network(self, network: impl Network + 'static) -> Self {
        Self { network: Some(Arc::new(network)), ..self }
    }

    /// For a panic hook, where a panic cannot be caught: ends the replay that is being recorded, so that
    /// it reproduces the panic. Returns its path, if there is one.
    pub fn end_replay_after_panic(&self) -> Option<PathBuf> {
        // A lock that is held now belongs to the code that has panicked.
        let replay = self.open_replay.try_lock().ok()?.upgrade()?;
        replay.try_lock().ok()?.end_after_panic()
    }

    /// A seed that is short enough to tell a friend.
    pub(crate) fn fresh_seed(&self) -> u64 {
        (self.random)() % 1_000_000_000
    }

    /// Tells the listener, and the player in the window.
    pub(crate) fn warn(&self, warning: impl Display) {
        self.log_warning(&warning);
        let mut unshown = self.unshown_warnings();
        if unshown.len() < UNSHOWN_MAX {
            unshown.push_back(warning.to_string());
        }
    }

    /// Tells the listener of something that the screen shows already.
    pub(crate) fn log_warning(&self, warning: impl Display) {
        (self.listener)(Notice::Warning(warning.to_string()));
    }

    pub(crate) fn unshown_warnings(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.unshown_warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn tell_saved(&self, line: impl Display) {
        (self.listener)(Notice::Saved(line.to_string()));
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.storage.info(path).is_some()
    }

    /// The files in a folder, the latest first, and when each was changed.
    pub(crate) fn latest_in(&self, folder: &Path) -> Vec<(PathBuf, Duration)> {
        let paths = self.storage.list(folder).into_iter().flatten();
        let dated = |path: PathBuf| self.storage.info(&path).map(|info| (path, info.changed));
        let mut files: Vec<_> = paths.filter_map(dated).collect();
        files.sort_by(|a, b| (b.1, &b.0).cmp(&(a.1, &a.0)));
        files
    }
}

impl fmt::Debug for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Platform").field("folders", &self.folders).finish_non_exhaustive()
    }
}
