//! `FileWatcher`: notices that a content file, or one that it names, has been saved, and reads it again.

use std::path::{Path, PathBuf};

use dacapo_media::task::Task;
use dacapo_sim::Run;

use super::assets::{AssetList, Assets, Graphics};
use super::load::{RulesFrom, start_file};
use super::paths::AssetPaths;
use crate::error::Result;
use crate::job::Job;
use crate::storage::FileInfo;

/// It looks at the files six times a second.
const TICKS_PER_LOOK: u32 = 10;

/// For each file that is there, when it was changed, and its length.
type Stamps = Vec<Option<FileInfo>>;
type Reloaded = Result<(Box<dyn Run>, Assets)>;

pub struct FileWatcher {
    path: PathBuf,
    paths: AssetPaths,
    loaded: Stamps,
    last_seen: Stamps,
    ticks: u32,
    /// Even a reading that fails has found out which files to watch.
    reading: Option<Job<(AssetPaths, Reloaded)>>,
}

impl FileWatcher {
    /// The `paths` are those that the file was read with.
    pub fn new(path: &Path, paths: AssetPaths) -> Self {
        let loaded = stamps(&paths);
        Self { path: path.into(), paths, loaded, last_seen: Vec::new(), ticks: 0, reading: None }
    }

    /// Begins to load a run like `model`, once a file has changed. An editor may save in steps, so the
    /// files must be the same on two looks.
    pub fn tick(&mut self, model: &dyn Run, loaded: &Graphics) {
        let platform = &self.paths.platform;
        self.ticks = (self.ticks + 1) % TICKS_PER_LOOK;
        if self.ticks != 0 || self.reading.is_some() {
            return;
        }
        let now = stamps(&self.paths);
        let is_settled = std::mem::replace(&mut self.last_seen, now.clone()) == now;
        if is_settled && now != self.loaded && platform.is_file(&self.path) {
            // With the stamps from before the reading, a save that comes during it is not missed.
            self.loaded = now;
            self.reading = Some(Job::new(self.reload(model, loaded.clone()), platform));
        }
    }

    /// The new run, once it has been loaded.
    pub fn poll(&mut self) -> Option<Reloaded> {
        let result = self.reading.as_mut()?.poll()?;
        self.reading = None;
        Some(result.and_then(|(paths, reloaded)| {
            if !paths.consulted().eq(self.paths.consulted()) {
                self.loaded = stamps(&paths);
            }
            self.paths = paths;
            reloaded
        }))
    }

    pub fn is_busy(&self) -> bool {
        self.reading.as_ref().is_some_and(Job::is_busy)
    }

    fn reload(&self, model: &dyn Run, graphics: Graphics) -> Task<Result<(AssetPaths, Reloaded)>> {
        let game = model.game();
        let setup = model.setup().clone();
        let (path, mut paths) = (self.path.clone(), self.paths.clone());
        Task::new(|progress| async move {
            let reloaded = async {
                let run =
                    start_file(game, &path, setup, RulesFrom::Setup, &mut paths, &progress).await?;
                paths.remember(&*run);
                let list = AssetList::of(&*run).except(&graphics);
                Ok((run, paths.load_assets(list, &progress).await))
            };
            let reloaded = reloaded.await;
            Ok((paths, reloaded))
        })
    }
}

fn stamps(paths: &AssetPaths) -> Stamps {
    paths.consulted().map(|path| paths.platform.storage.info(path)).collect()
}
