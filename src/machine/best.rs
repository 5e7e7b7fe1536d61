//! High scores. Each is kept as the replay that earned it, so there is nothing else to get wrong.

use std::fs;
use std::path::{Path, PathBuf};

use dacapo_replay::{Header, Info};
use dacapo_sim::{Run, state};

use super::{Folders, Output, open_seekable, read};
use crate::error::{InFile, Result};

/// The best run of one game, with one content, number of players and set of options.
pub struct Best {
    path: PathBuf,
    score: Option<u64>,
}

impl Best {
    /// That of the runs that are like this one, whatever their seeds.
    pub fn like(run: &dyn Run, folders: &Folders) -> Self {
        let Header { game, setup, content_hash, .. } = Header::of(run);
        let kind = state::hash(&state::encode(&(setup.with_seed(0), content_hash), 1));
        let path = folders.best().join(format!("{game}-{kind:016x}.replay"));
        Self { score: score_in(&path), path }
    }

    pub fn score(&self) -> Option<u64> {
        self.score
    }

    /// Keeps a copy of `replay`, if its score is the best so far.
    pub fn offer(&self, replay: &Path, score: u64) -> Result<()> {
        // Another window may have done better since this run began.
        if score <= score_in(&self.path).unwrap_or(0) || !replay.is_file() {
            return Ok(());
        }
        fs::create_dir_all(self.path.with_file_name("")).in_file(&self.path)?;
        Output::new(&self.path, true, &[])?.write_bytes(&read(replay).in_file(replay)?)
    }
}

fn score_in(path: &Path) -> Option<u64> {
    let Info { header, summary, .. } = Info::peek(open_seekable(path).ok()?).ok()?;
    Some(summary.outcome.score_of(header.setup.players()))
}
