//! The launcher's moving picture: a bot at play, or a replay.

use dacapo_media::task::Task;
use dacapo_replay::{Bots, Driver, Idle, Playback, ReadSeek, guarded};
use dacapo_sim::{AnyGame, Picture, Rect, Run, Tick};

use super::entry::Kind;
use crate::content::{AssetList, AssetPaths, Assets, Loaded};
use crate::context::Context;
use crate::error::{Error, InFile, Result};
use crate::job::Job;
use crate::platform::Platform;
use crate::profile::{HighScore, LevelRecords};
use crate::widgets::theme;

pub struct Preview {
    subject: Subject,
    picture: Picture,
    /// The user's best results at a game, in words.
    pub bests: String,
}

enum Subject {
    Game(Box<dyn Run>, Box<dyn Driver + Send>),
    Replay(Box<Playback<Box<dyn ReadSeek>>>),
}

impl Preview {
    /// Begins to load one, with the sprites that it shows, unless the entry has none.
    pub fn load(kind: &Kind, games: &[AnyGame], context: &Context) -> Option<Job<(Self, Assets)>> {
        let platform = context.platform.clone();
        let subject = match kind {
            Kind::Game(start) => {
                let has_bests = !start.is_for_own_file;
                start.request().seed(0).load(&platform).then(move |loaded, _| async move {
                    let Loaded { run, paths } = loaded?;
                    let bests = if has_bests { bests_of(&*run, &platform) } else { String::new() };
                    Ok((Self::new(Subject::of_run(run), bests), paths))
                })
            }
            Kind::Replay(path) => {
                let (path, games) = (path.clone(), games.to_vec());
                Task::new(|_| async move {
                    let file = platform.storage.open(&path).in_file(&path)?;
                    let playback = Box::new(Playback::open(file, &games).in_file(&path)?);
                    let paths = AssetPaths::new(Some(&path), None, &platform);
                    Ok((Self::new(Subject::Replay(playback), String::new()), paths))
                })
            }
            Kind::Calibrate => return None,
        };
        let graphics = context.graphics.clone();
        let task = subject.then(|loaded: Result<(Self, AssetPaths)>, progress| async move {
            let (preview, paths) = loaded?;
            let list = AssetList::of(preview.subject.run()).without_sound().except(&graphics);
            Ok((preview, paths.load_assets(list, &progress).await))
        });
        Some(Job::new(task, &context.platform))
    }

    fn new(subject: Subject, bests: String) -> Self {
        Self { picture: Picture::new(subject.run().game().about().size), subject, bests }
    }

    /// At its end, it begins again.
    pub fn tick(&mut self) -> Result<()> {
        match &mut self.subject {
            Subject::Game(run, _) if run.outcome().is_over() => {
                let again = guarded(Tick::ZERO, || run.restart(run.setup().clone()))?;
                self.subject = Subject::of_run(again.map_err(Error::new)?);
            }
            Subject::Game(run, driver) => {
                driver.full_turn(&**run)?.unwrap_or_default().apply(&mut **run)?;
            }
            Subject::Replay(playback) => {
                let next = playback.run().tick() + 1;
                playback.seek(if next > playback.end() { Tick::ZERO } else { next })?;
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, context: &Context, room: Rect, picture: &mut Picture) -> Result<()> {
        context.draw_run(self.subject.run(), context.view(0), &mut self.picture)?;
        picture.backdrop(&self.picture, theme::fitted(&self.picture, room));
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

fn bests_of(run: &dyn Run, platform: &Platform) -> String {
    let whole = HighScore::like(run, platform).score().map(|score| format!("Best score {score}"));
    let levels = LevelRecords::like(run, platform).bests().into_iter().flatten();
    let levels = levels.map(|feat| format!("level {}: {}", feat.level + 1, feat.score));
    let bests: Vec<_> = whole.into_iter().chain(levels).collect();
    if bests.is_empty() {
        "No best score yet".into()
    } else {
        theme::clipped(bests.join("  ·  "), 84)
    }
}
