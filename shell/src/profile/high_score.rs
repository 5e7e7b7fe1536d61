//! High scores. Each is kept as the replay that earned it, so there is nothing else to get wrong.

use std::path::{Path, PathBuf};

use dacapo_replay::{Header, Info};
use dacapo_sim::{Run, state};

use crate::error::{InFile, Result};
use crate::platform::Platform;

/// The best run of one game, with one content, number of players and set of options.
pub struct HighScore {
    path: PathBuf,
    score: Option<u64>,
}

impl HighScore {
    /// That of the runs that are like this one, whatever their seeds.
    pub fn like(run: &dyn Run, platform: &Platform) -> Self {
        let Header { game, setup, content_hash, .. } = Header::of(run);
        let kind = state::hash(&state::encode(&(setup.with_seed(0), content_hash), 1));
        let path = platform.folders.best().join(format!("{game}-{kind:016x}.replay"));
        Self { score: score_in(&path, platform), path }
    }

    /// Whether a game has any under a version of its rules.
    pub fn exists_under(game: &str, rules: u16, platform: &Platform) -> bool {
        let files = platform.storage.list(&platform.folders.best()).into_iter().flatten();
        let mut infos =
            files.filter_map(|path| Info::peek(platform.storage.open(&path).ok()?).ok());
        infos.any(|Info { header, .. }| header.game == game && header.setup.rules() == rules)
    }

    pub fn score(&self) -> Option<u64> {
        self.score
    }

    /// Keeps a copy of `replay`, if its score is the best so far.
    pub fn offer(&self, replay: &Path, score: u64, platform: &Platform) -> Result<()> {
        // Another window may have done better since this run began.
        if score <= score_in(&self.path, platform).unwrap_or(0) || !platform.is_file(replay) {
            return Ok(());
        }
        platform.storage.write(&self.path, &platform.storage.read(replay).in_file(replay)?)
    }
}

fn score_in(path: &Path, platform: &Platform) -> Option<u64> {
    let Info { header, summary, .. } = Info::peek(platform.storage.open(path).ok()?).ok()?;
    Some(summary.outcome.score_of(header.setup.players()))
}
