//! `Lookout`: notices that a content file, or one that it names, has been saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use dacapo_sim::Run;

use super::content::start_file;
use super::{Loaded, Shelves};
use crate::error::Result;

/// It looks on one call in this many, which is six times a second.
const CALLS_PER_LOOK: u32 = 10;

/// For each file that is there, when it was changed, and its length.
type Stamps = Vec<Option<(SystemTime, u64)>>;

pub struct Lookout {
    path: PathBuf,
    shelves: Shelves,
    loaded: Stamps,
    last_seen: Stamps,
    calls: u32,
}

impl Lookout {
    /// The `shelves` are those that the file was read with.
    pub fn new(path: &Path, shelves: Shelves) -> Self {
        let loaded = stamps(&shelves);
        Self { path: path.into(), shelves, loaded, last_seen: Vec::new(), calls: 0 }
    }

    /// A new run like `model`, once a file has changed. An editor may save in steps, so the files
    /// must be the same on two looks.
    pub fn poll(&mut self, model: &dyn Run) -> Option<Result<Loaded>> {
        self.calls = (self.calls + 1) % CALLS_PER_LOOK;
        let now = (self.calls == 0).then(|| stamps(&self.shelves))?;
        let is_settled = std::mem::replace(&mut self.last_seen, now.clone()) == now;
        (is_settled && now != self.loaded && self.path.is_file()).then(|| self.reload(model, now))
    }

    fn reload(&mut self, model: &dyn Run, now: Stamps) -> Result<Loaded> {
        let watched: Vec<_> = self.shelves.consulted().cloned().collect();
        let run = start_file(&model.game(), &self.path, model.setup().clone(), &mut self.shelves);
        // With the stamps from before the reading, a save that came during it is not missed.
        let is_same = self.shelves.consulted().eq(&watched);
        self.loaded = if is_same { now } else { stamps(&self.shelves) };
        Ok(Loaded { run: run?, shelves: self.shelves.clone() })
    }
}

fn stamps(shelves: &Shelves) -> Stamps {
    let stamp = |path: &PathBuf| {
        let file = path.metadata().ok().filter(|found| found.is_file())?;
        Some((file.modified().ok()?, file.len()))
    };
    shelves.consulted().map(stamp).collect()
}
