//! The launcher: games and recent replays, with a moving picture of the one that is chosen.

mod browser;
mod entry;
mod list;
mod preview;

use std::path::Path;

use browser::Browser;
use dacapo_media::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{AnyGame, Fx, Picture, Rect, Tick, vec2};
use entry::{Entry, Kind, Start};
pub use list::LAUNCHER_SIZE;
use list::List;
use preview::Preview;

use super::calibrate::Calibration;
use super::watch::Watch;
use crate::content::{AssetPaths, Assets};
use crate::context::Context;
use crate::error::Result;
use crate::job::Job;
use crate::screen::{Next, Screen, ScreenKind, Signal};
use crate::widgets::hints;
use crate::widgets::theme::{self, BAD, DIM, NIGHT, PALE, PANEL, WARNING};

const ROOM: Rect = Rect::new(470, 24, 660, 540);

pub struct Launcher {
    name: &'static str,
    games: Vec<AnyGame>,
    entries: Vec<Entry>,
    list: List,
    /// An error in words, if the chosen entry cannot be shown or has just failed.
    preview: Result<Option<Preview>, String>,
    next_preview: Option<Job<(Preview, Assets)>>,
}

impl Launcher {
    pub fn new(name: &'static str, games: &[AnyGame], context: &Context) -> Self {
        let mut launcher = Self {
            name,
            games: games.to_vec(),
            entries: entry::list(games, &context.platform),
            list: List::new(408),
            preview: Ok(None),
            next_preview: None,
        };
        launcher.load_preview(context);
        launcher
    }

    fn open_chosen(&self, context: &Context) -> Result<Box<dyn Screen>> {
        let platform = &context.platform;
        Ok(match &self.entries[self.list.chosen].kind {
            Kind::Game(start) if start.is_for_own_file => {
                let here = || platform.storage.resolve(Path::new(".")).unwrap_or(".".into());
                let folder = context.last_folder.clone().unwrap_or_else(here);
                Box::new(Browser::new(&folder, start.clone(), platform))
            }
            Kind::Game(start) => start.request().screen(start.request().load(platform), context),
            Kind::Replay(path) => {
                let paths = AssetPaths::new(Some(path), None, platform);
                Watch::open(path, &self.games, Tick::ZERO, platform)?.after_loading(paths, context)
            }
            Kind::Calibrate => Box::new(Calibration::new()),
        })
    }

    fn load_preview(&mut self, context: &Context) {
        self.preview = Ok(None);
        self.next_preview =
            Preview::load(&self.entries[self.list.chosen].kind, &self.games, context);
    }

    /// What can be changed before a game is played, and its keys.
    fn draw_choices(
        start: &Start,
        context: &Context,
        hints: &mut Vec<(&str, &str)>,
        picture: &mut Picture,
    ) {
        hints.extend(start.varied().map(|option| ("Left Right", option.name)));
        hints.extend((start.about().players_max > 1).then_some(("P", "players")));
        let keys = (start.about(), &context.settings.keys, start.players());
        let rows = if start.players() > 2 { 92 } else { 76 };
        hints::draw(keys, None, (vec2(800, 650 + rows), Fx::ONE), picture);
    }
}

impl Screen for Launcher {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Launcher
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let before = self.list.chosen;
        if self.list.handle(signal, context.pointer(LAUNCHER_SIZE).position(), self.entries.len()) {
            self.next_preview = None;
            return match self.open_chosen(context) {
                Ok(screen) => Ok(Next::Push(screen)),
                Err(error) => self.resume(Err(error), context).map(|()| Next::Stay),
            };
        }
        match (signal, &mut self.entries[self.list.chosen].kind) {
            (Signal::Press(Key::Escape), _) => return Ok(Next::Close),
            (Signal::Press(Key::Left), Kind::Game(start)) => start.vary(-1),
            (Signal::Press(Key::Right), Kind::Game(start)) => start.vary(1),
            (Signal::Press(Key::Char('p')), Kind::Game(start)) => start.add_player(),
            _ if self.list.chosen == before => return Ok(Next::Stay),
            _ => {}
        }
        self.load_preview(context);
        Ok(Next::Stay)
    }

    fn tick(&mut self, _: &mut Context) -> Result<Next> {
        if let Ok(Some(preview)) = &mut self.preview
            && let Err(error) = preview.tick()
        {
            self.preview = Err(error.message);
        }
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        match self.next_preview.as_mut().and_then(Job::poll) {
            Some(Ok((preview, assets))) => {
                context.use_assets(assets);
                self.preview = Ok(Some(preview));
            }
            Some(Err(error)) => self.preview = Err(error.message),
            None => {}
        }
        Ok(Next::Stay)
    }

    fn is_busy(&self) -> bool {
        self.next_preview.as_ref().is_some_and(Job::is_busy)
    }

    /// Nothing that fails closes the launcher.
    fn resume(&mut self, above: Result<()>, context: &mut Context) -> Result<()> {
        entry::refresh_replays(&mut self.entries, &context.platform);
        self.list.choose(self.list.chosen, self.entries.len());
        match above {
            Ok(()) => self.load_preview(context),
            Err(error) => {
                context.platform.warn(&error);
                self.preview = Err(error.message);
            }
        }
        Ok(())
    }

    fn draw(&mut self, context: &Context, picture: &mut Picture) -> Result<()> {
        picture.reset(LAUNCHER_SIZE);
        picture.set_background(NIGHT);
        picture.rect(Rect::new(0, 0, 440, 800), PANEL);
        picture.text(vec2(30, 60), TextStyle::left(52), PALE, self.name);
        self.list.draw(self.entries.iter().map(Entry::row), picture);
        match &mut self.preview {
            Ok(Some(preview)) => {
                picture.text(vec2(800, 618), TextStyle::center(18), WARNING, &preview.bests);
                if let Err(error) = preview.draw(context, ROOM, picture) {
                    self.preview = Err(error.message);
                }
            }
            Ok(None) => {}
            Err(message) => {
                for (row, line) in (0..).zip(theme::wrapped(message, 64)) {
                    picture.text(
                        ROOM.center() + vec2(0, 26 * row),
                        TextStyle::center(18).mono(),
                        BAD,
                        line,
                    );
                }
            }
        }
        let entry = &self.entries[self.list.chosen];
        picture.text(
            vec2(800, 590),
            TextStyle::center(22),
            DIM,
            theme::clipped(&entry.summary, 64),
        );
        let mut hints = vec![("Enter", entry.verb())];
        if let Kind::Game(start) = &entry.kind {
            Self::draw_choices(start, context, &mut hints, picture);
        }
        hints.push(("Esc", "leave"));
        theme::hints(picture, vec2(800, 778), &hints, Fx::ONE);
        Ok(())
    }
}
