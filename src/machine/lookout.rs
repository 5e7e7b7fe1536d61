//! `Lookout`: notices that a content file has been saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use dacapo_sim::Run;

use super::{Loaded, Shelves, load};
use crate::error::Result;

/// It looks on one call in this many, which is six times a second.
const CALLS_PER_LOOK: u32 = 10;

/// When a file was changed, and its length.
type Stamp = Option<(SystemTime, u64)>;

pub struct Lookout {
    path: PathBuf,
    shelves: Shelves,
    loaded: Stamp,
    last_seen: Stamp,
    calls: u32,
}

impl Lookout {
    pub fn new(path: &Path, shelves: Shelves) -> Self {
        Self { path: path.into(), shelves, loaded: stamp(path), last_seen: None, calls: 0 }
    }

    /// A new run like `model`, once the file has changed. An editor may save in steps, so the file
    /// must be the same on two looks.
    pub fn poll(&mut self, model: &dyn Run) -> Option<Result<Loaded>> {
        self.calls = (self.calls + 1) % CALLS_PER_LOOK;
        let now = (self.calls == 0).then(|| stamp(&self.path))?;
        let is_settled = std::mem::replace(&mut self.last_seen, now) == now && now.is_some();
        (is_settled && std::mem::replace(&mut self.loaded, now) != now).then(|| {
            load(&model.game(), Some(&self.path), model.setup().clone(), self.shelves.clone())
        })
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok().filter(|found| found.is_file())?;
    Some((file.modified().ok()?, file.len()))
}
