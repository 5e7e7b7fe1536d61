//! The launcher's moving picture: a bot at play, or a replay.

use dacapo_media::task::Task;
use dacapo_replay::{Bots, Driver, Idle, Part, Playback, ReadSeek, guarded};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::sound::Track;
use dacapo_sim::{AnyGame, Fx, Picture, Run, Soundscape, Tick};

use super::bests::{Bests, Search};
use super::entry::{Content, Kind};
use crate::content::{AssetList, AssetPaths, Assets, Loaded};
use crate::context::Context;
use crate::error::{Error, InFile, Result};
use crate::job::Job;
use crate::widgets::{Area, BAD, Ui};

/// Its music is this much of what it is in play.
const VOLUME: Fx = Fx::lit("0.4");

#[derive(Default)]
pub enum Preview {
    #[default]
    None,
    Loading(Job<(Show, Assets)>),
    Playing(Box<Show>),
    Failed(String),
}

pub struct Show {
    subject: Subject,
    picture: Picture,
    /// The user's best results at a game, in words.
    bests: String,
}

enum Subject {
    Game(Box<dyn Run>, Box<dyn Driver + Send>),
    Replay(Box<Playback<Box<dyn ReadSeek>>>),
}

impl Preview {
    /// Begins to load one, with the sprites that it shows.
    pub fn of(kind: &Kind, games: &[AnyGame], context: &Context) -> Self {
        let platform = context.platform.clone();
        let of_game = |game: AnyGame, content: &Content, has_bests| {
            let platform = platform.clone();
            let request = content.request(game, context).seed(0);
            let search =
                (has_bests && game.about().is_scored).then(|| Search::new(&request, &platform));
            request.load(&platform).then(move |loaded, _| async move {
                let Loaded { run, paths } = loaded?;
                let found = search.map(|search| search.in_words(Bests::of(&*run, &platform)));
                let bests = if let Some(found) = found { found.await } else { String::new() };
                Ok((Show::new(Subject::of_run(run), bests), paths))
            })
        };
        let show = match kind {
            Kind::Game(game, content) => of_game(*game, content, true),
            Kind::Pick(game) => of_game(*game, &Content::Default, false),
            Kind::Replay(path) => {
                let (path, games) = (path.clone(), games.to_vec());
                Task::new(|_| async move {
                    let file = platform.storage.open(&path).in_file(&path)?;
                    let playback = Box::new(Playback::open(file, &games).in_file(&path)?);
                    let paths = AssetPaths::new(Some(&path), None, &platform);
                    Ok((Show::new(Subject::Replay(playback), String::new()), paths))
                })
            }
        };
        let graphics = context.graphics.clone();
        let task = show.then(|loaded: Result<(Show, AssetPaths)>, progress| async move {
            let (show, paths) = loaded?;
            let list = AssetList::of(show.subject.run()).without_sound().except(&graphics);
            Ok((show, paths.load_assets(list, &progress).await))
        });
        Self::Loading(Job::new(task, &context.platform))
    }

    /// One of a run at tick 0, whose assets are loaded.
    #[cfg(feature = "online")]
    pub fn of_run(run: Box<dyn Run>) -> Self {
        Self::Playing(Box::new(Show::new(Subject::of_run(run), String::new())))
    }

    pub fn bests(&self) -> &str {
        if let Self::Playing(show) = self { &show.bests } else { "" }
    }

    pub fn work(&mut self, context: &mut Context) {
        let Self::Loading(job) = self else { return };
        match job.poll() {
            Some(Ok((show, assets))) => {
                context.use_assets(assets);
                *self = Self::Playing(Box::new(show));
            }
            Some(Err(error)) => *self = Self::Failed(error.message),
            None => {}
        }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Loading(job) if job.is_busy())
    }

    pub fn tick(&mut self) {
        if let Self::Playing(show) = self
            && let Err(error) = show.subject.tick()
        {
            *self = Self::Failed(error.message);
        }
    }

    pub fn draw(&mut self, area: Area, context: &Context, ui: &mut Ui) {
        match self {
            Self::None => {}
            Self::Loading(job) => {
                let (_, done) = job.progress.get();
                if done > 0.0 {
                    ui.bar(
                        area.centered(240, 0),
                        Fx::ratio((done * 100.0) as i64, 100),
                        ui.theme.raised,
                    );
                }
            }
            Self::Playing(show) => {
                match context.draw_run(show.subject.run(), context.view(0), &mut show.picture) {
                    Ok(()) => ui.picture.backdrop(&show.picture, area.fitting(show.picture.size())),
                    Err(error) => *self = Self::Failed(error.message),
                }
            }
            Self::Failed(message) => {
                ui.paragraph(area.inset(20, area.height / 3), TextStyle::center(19), BAD, message);
            }
        }
    }

    /// Its music, if that needs no recording.
    pub fn soundscape(&self, context: &Context) -> Soundscape {
        let mut quiet = Soundscape::default();
        if let Self::Playing(show) = self {
            let run = show.subject.run();
            // A game that fails here will say so when it is played.
            let own = Part::Sound.guard(run.tick(), || run.soundscape(context.view(0)));
            quiet.music =
                own.ok().and_then(|it| it.music).filter(|it| matches!(it.track, Track::Song(_)));
            quiet.music.iter_mut().for_each(|music| music.volume *= VOLUME);
        }
        quiet
    }
}

impl Show {
    fn new(subject: Subject, bests: String) -> Self {
        Self { picture: Picture::new(subject.run().game().about().size), subject, bests }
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

    /// At its end, it begins again.
    fn tick(&mut self) -> Result<()> {
        match self {
            Self::Game(run, _) if run.outcome().is_over() => {
                let again = guarded(Tick::ZERO, || run.restart(run.setup().clone()))?;
                *self = Self::of_run(again.map_err(Error::new)?);
            }
            Self::Game(run, driver) => {
                driver.full_turn(&**run)?.unwrap_or_default().apply(&mut **run)?;
            }
            Self::Replay(playback) => {
                let next = playback.run().tick() + 1;
                playback.seek(if next > playback.end() { Tick::ZERO } else { next })?;
            }
        }
        Ok(())
    }
}
