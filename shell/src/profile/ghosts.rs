//! `Ghosts`: the way that the player took in each level's best time, to be shown beside later attempts.
//!
//! Each is kept beside its replay, as `level-3-ticks-812.ghost`. One that is missing or damaged is not shown.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dacapo_sim::{Angle, Feat, Ghost, TICKS_PER_SECOND, Vec2, state};

use crate::error::Result;
use crate::platform::Platform;

/// A file begins with this, so that a later layout can be told from it.
const LAYOUT: u16 = 1;
/// Of a longer attempt, only the start is kept.
const TICKS_MAX: usize = 10 * 60 * TICKS_PER_SECOND as usize;

/// What a file has for each tick.
type Stored = (u32, Vec2, Angle, u32);

#[derive(Default)]
pub struct Ghosts {
    /// The attempt that is under way, or has just ended.
    attempt: Vec<Ghost>,
    /// By level, for those that have been begun in this run. It is empty for one with no ghost.
    bests: BTreeMap<u8, Vec<Ghost>>,
    shown: Option<Ghost>,
}

impl Ghosts {
    /// Where the best run was, at this tick of the attempt.
    pub fn shown(&self) -> Option<Ghost> {
        self.shown
    }

    /// Notes where the player is `now`. `replay_of` gives the file of a level's best time.
    pub fn follow(
        &mut self,
        now: Option<Ghost>,
        replay_of: impl FnOnce(u8) -> Option<PathBuf>,
        platform: &Platform,
    ) {
        self.shown = None;
        let Some(now) = now else { return };
        if self.attempt.last().is_some_and(|last| last.level != now.level || last.ticks > now.ticks)
        {
            self.attempt.clear();
        }
        self.attempt.pop_if(|last| last.ticks == now.ticks);
        if self.attempt.len() < TICKS_MAX {
            self.attempt.push(now);
        }
        let stored = || replay_of(now.level).and_then(|replay| read(&replay, now.level, platform));
        let best = self.bests.entry(now.level).or_insert_with(|| stored().unwrap_or_default());
        self.shown = best.get(best.partition_point(|ghost| ghost.ticks < now.ticks)).copied();
    }

    /// The attempt has ended in the best time so far.
    pub fn promote(&mut self, feat: Feat) {
        let mut attempt = std::mem::take(&mut self.attempt);
        attempt.retain(|ghost| ghost.level == feat.level);
        self.bests.insert(feat.level, attempt);
    }

    /// Writes a level's ghost beside the `replay` of its best time.
    pub fn keep(&self, level: u8, replay: &Path, platform: &Platform) -> Result<()> {
        let Some(best) = self.bests.get(&level).filter(|best| !best.is_empty()) else {
            return Ok(());
        };
        let stored: Vec<Stored> =
            best.iter().map(|it| (it.ticks, it.position, it.angle, it.pose)).collect();
        platform.storage.write(&beside(replay), &state::encode(&(LAYOUT, stored), LAYOUT))
    }
}

/// The file of the ghost that goes with a replay.
pub fn beside(replay: &Path) -> PathBuf {
    replay.with_extension("ghost")
}

fn read(replay: &Path, level: u8, platform: &Platform) -> Option<Vec<Ghost>> {
    let bytes = platform.storage.read(&beside(replay)).ok()?;
    let (layout, stored): (u16, Vec<Stored>) = state::decode(&bytes, LAYOUT).ok()?;
    let ghost =
        |(ticks, position, angle, pose)| Ghost::new(level, ticks, position).angle(angle).pose(pose);
    (layout == LAYOUT).then(|| stored.into_iter().map(ghost).collect())
}
