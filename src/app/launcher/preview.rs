//! The launcher's moving picture: a bot at play, or a replay.

use std::fs::File;
use std::io::BufReader;

use dacapo_replay::{Bots, Driver, Idle, Part, Playback, guarded};
use dacapo_sim::{AnyGame, Picture, Rect, Run, Tick};

use super::entry::Kind;
use crate::app::look;
use crate::app::shell::Stage;
use crate::error::{Error, InFile, Result};
use crate::machine::{self, Best, Feats, Folders, Loaded, Shelves};

pub struct Preview {
    subject: Subject,
    shelves: Shelves,
    picture: Picture,
    /// The user's best results at a game, in words.
    pub bests: String,
}

enum Subject {
    Game(Box<dyn Run>, Box<dyn Driver>),
    Replay(Box<Playback<BufReader<File>>>),
}

impl Preview {
    pub fn of(kind: &Kind, games: &[AnyGame], folders: &Folders) -> Result<Option<Self>> {
        let mut bests = String::new();
        let (subject, shelves) = match kind {
            Kind::Game(start) => {
                let Loaded { run, shelves } = start.load(None, 0, folders)?;
                if !start.is_for_own_file {
                    bests = bests_of(&*run, folders);
                }
                (Subject::of_run(run), shelves)
            }
            Kind::Replay(path) => {
                let playback =
                    Playback::open(machine::open_seekable(path)?, games).in_file(path)?;
                (Subject::Replay(Box::new(playback)), Shelves::new(Some(path), None, folders))
            }
            Kind::Calibrate => return Ok(None),
        };
        Ok(Some(Self {
            picture: Picture::new(subject.run().game().about().size),
            subject,
            shelves,
            bests,
        }))
    }

    /// At its end, it begins again.
    pub fn tick(&mut self, stage: &mut Stage) -> Result<()> {
        if self.subject.run().tick() == Tick::ZERO {
            stage.dress_silently(self.subject.run(), &self.shelves);
        }
        match &mut self.subject {
            Subject::Game(run, _) if run.outcome().is_over() => {
                let again = guarded(Tick::ZERO, || run.restart(run.setup().clone()))?;
                self.subject = Subject::of_run(again.map_err(Error::new)?);
            }
            Subject::Game(run, driver) => {
                driver.turn(&**run)?.unwrap_or_default().apply(&mut **run)?;
            }
            Subject::Replay(playback) => {
                let next = playback.run().tick() + 1;
                playback.seek(if next > playback.end() { Tick::ZERO } else { next })?;
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, stage: &Stage, room: Rect, picture: &mut Picture) -> Result<()> {
        let run = self.subject.run();
        Part::Draw.guard(run.tick(), || run.draw(stage.view(0), &mut self.picture))?;
        picture.backdrop(&self.picture, look::fitted(&self.picture, room));
        Ok(())
    }
}

impl Subject {
    fn of_run(run: Box<dyn Run>) -> Self {
        match Bots::new(&*run) {
            Some(bots) => Self::Game(run, Box::new(bots)),
            None => Self::Game(run, Box::new(Idle)),
        }
    }

    fn run(&self) -> &dyn Run {
        match self {
            Self::Game(run, _) => &**run,
            Self::Replay(playback) => playback.run(),
        }
    }
}

fn bests_of(run: &dyn Run, folders: &Folders) -> String {
    let whole = Best::like(run, folders).score().map(|score| format!("Best score {score}"));
    let levels = Feats::like(run, folders).bests().into_iter().flatten();
    let levels = levels.map(|feat| format!("level {}: {}", feat.level + 1, feat.score));
    let bests: Vec<_> = whole.into_iter().chain(levels).collect();
    if bests.is_empty() {
        "No best score yet".into()
    } else {
        look::clipped(bests.join("  ·  "), 84)
    }
}
