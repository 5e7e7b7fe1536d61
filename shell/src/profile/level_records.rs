//! The best score and time of each level. Each is a copy of the replay that earned it, with its
//! number in its name: `best/orbit-HASH/level-3-ticks-812.replay`.

use std::path::{Path, PathBuf};

use dacapo_replay::ContentHash;
use dacapo_sim::{Feat, Ghost, Run};

use super::ghosts::{self, Ghosts};
use crate::error::{InFile, Result};
use crate::platform::Platform;

/// The place of the best time among a level's two records.
const TIME: usize = 1;

type Bests = [Option<Feat>; Feat::LEVELS_MAX];

pub struct LevelRecords {
    folder: PathBuf,
    /// With those of the present run.
    bests: Bests,
    ghosts: Ghosts,
}

/// What the name of one of these files says.
pub struct Record {
    /// From 0.
    pub level: u8,
    /// Whether the number is of ticks, and not a score.
    pub is_time: bool,
    pub number: u32,
}

impl Record {
    pub fn of(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_str()?.strip_prefix("level-")?.strip_suffix(".replay")?;
        let &[level, kind, number] = &name.split('-').collect::<Vec<_>>()[..] else { return None };
        let level = level.parse::<u8>().ok()?.checked_sub(1)?;
        Some(Self { level, is_time: kind != "score", number: number.parse().ok()? })
    }
}

impl LevelRecords {
    /// Those of a game with this content, however a level was reached.
    pub fn like(run: &dyn Run, platform: &Platform) -> Self {
        let hash = ContentHash::of(run).to_string();
        let folder =
            platform.folders.best().join(format!("{}-{}", run.game().about().name, &hash[..16]));
        Self { bests: stored(&folder, platform), folder, ghosts: Ghosts::default() }
    }

    pub fn bests(&self) -> Bests {
        self.bests
    }

    pub fn ghost(&self) -> Option<Ghost> {
        self.ghosts.shown()
    }

    /// Takes note of the step that a run has just taken.
    pub fn note(&mut self, run: &dyn Run, platform: &Platform) {
        let best_of = |bests: &Bests, level: u8| bests.get(usize::from(level)).copied().flatten();
        if let Some(feat) = run.feat() {
            if best_of(&self.bests, feat.level).is_none_or(|best| feat.ticks < best.ticks) {
                self.ghosts.promote(feat);
            }
            improve(&mut self.bests, feat);
        }
        let replay_of =
            |level| best_of(&self.bests, level).map(|best| self.folder.join(&names(best)[TIME]));
        self.ghosts.follow(run.ghost(), replay_of, platform);
    }

    /// Keeps `replay` for each record that its run has broken, in place of the old holder.
    pub fn keep(&self, replay: &Path, platform: &Platform) -> Result<()> {
        let storage = &platform.storage;
        for (old, new) in stored(&self.folder, platform).into_iter().zip(self.bests) {
            let Some(new) = new.filter(|_| platform.is_file(replay)) else { continue };
            let is_better = [
                old.is_none_or(|it| new.score > it.score),
                old.is_none_or(|it| new.ticks < it.ticks),
            ];
            for record in (0..2).filter(|&record| is_better[record]) {
                let path = self.folder.join(&names(new)[record]);
                storage.write(&path, &storage.read(replay).in_file(replay)?)?;
                if record == TIME {
                    self.ghosts.keep(new.level, &path, platform)?;
                }
                // One that stays behind does no harm, since the best of all counts.
                if let Some(beaten) = old.map(|old| self.folder.join(&names(old)[record])) {
                    let _ = storage.remove(&ghosts::beside(&beaten));
                    let _ = storage.remove(&beaten);
                }
            }
        }
        Ok(())
    }
}

fn names(Feat { level, score, ticks }: Feat) -> [String; 2] {
    [("score", score), ("ticks", ticks)]
        .map(|(kind, number)| format!("level-{}-{kind}-{number}.replay", level + 1))
}

fn stored(folder: &Path, platform: &Platform) -> Bests {
    let mut bests = Bests::default();
    let files = platform.storage.list(folder).into_iter().flatten();
    for Record { level, is_time, number } in files.filter_map(|file| Record::of(&file)) {
        let (score, ticks) = if is_time { (0, number) } else { (number, u32::MAX) };
        improve(&mut bests, Feat { level, score, ticks });
    }
    bests
}

fn improve(bests: &mut Bests, feat: Feat) {
    if let Some(best) = bests.get_mut(usize::from(feat.level)) {
        let best = best.get_or_insert(feat);
        best.score = best.score.max(feat.score);
        best.ticks = best.ticks.min(feat.ticks);
    }
}
