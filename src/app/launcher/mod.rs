//! The launcher: games and recent replays, with a moving picture of the one that is chosen.

mod browser;
mod entry;
mod list;
mod preview;

use std::path::PathBuf;

use browser::Browser;
use dacapo_media::Key;
use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::{AnyGame, Fx, Picture, Rect, Tick, vec2};
use entry::{Entry, Kind, Start};
use list::List;
use preview::Preview;

use super::look::{self, BAD, DIM, NIGHT, PALE, PANEL, WARY};
use super::shell::{Screen, Signal, Stage};
use super::{Calibration, Play, Reel, Shell, Watch, hints};
use crate::error::Result;
use crate::machine::terminal::warn;
use crate::machine::{Folders, Loaded, Shelves};

const ROOM: Rect = Rect::new(470, 24, 660, 540);

pub struct Launcher<'a> {
    name: &'static str,
    games: &'a [AnyGame],
    folders: &'a Folders,
    entries: Vec<Entry>,
    list: List,
    /// Where a file was last looked for.
    folder: PathBuf,
    /// An error in words, if the chosen entry cannot be shown or has just failed.
    preview: Result<Option<Preview>, String>,
}

pub enum Exit {
    Leave,
    Open,
}

impl<'a> Launcher<'a> {
    pub const SIZE: Size = Size::new(1160, 800);

    pub fn new(name: &'static str, games: &'a [AnyGame], folders: &'a Folders) -> Self {
        let (entries, list) = (entry::list(games, folders), List::new(408));
        let folder = std::env::current_dir().unwrap_or_else(|_| ".".into());
        let mut launcher = Self { name, games, folders, entries, list, folder, preview: Ok(None) };
        launcher.look_again();
        launcher
    }

    /// Opens what the user chooses, until they leave. Nothing that fails ends it.
    pub fn show(mut self, shell: &mut Shell) -> Result<()> {
        while let Some(Exit::Open) = shell.show(&mut self)? {
            let opened = self.open(shell);
            entry::refresh_replays(&mut self.entries, self.folders);
            self.list.choose(self.list.chosen, self.entries.len());
            self.look_again();
            if let Err(error) = opened {
                warn(&error.message);
                self.preview = Err(error.message);
            }
        }
        Ok(())
    }

    fn open(&mut self, shell: &mut Shell) -> Result<()> {
        let mut reel = Reel::new(None, self.folders);
        match &self.entries[self.list.chosen].kind {
            Kind::Game(start) => {
                let mut file = None;
                if start.is_for_own_file {
                    let mut browser = Browser::new(&self.folder, start.about().endings);
                    let Some(Some(picked)) = shell.show(&mut browser)? else { return Ok(()) };
                    (file, self.folder) = (Some(picked), browser.folder);
                }
                let Loaded { run, shelves } =
                    start.load(file.as_deref(), Play::fresh_seed(), self.folders)?;
                shell.stage.dress(&*run, &shelves);
                shelves.remember(&*run);
                Play::new(run, &mut reel, false)?.show(shell)
            }
            Kind::Replay(path) => {
                let shelves = Shelves::new(Some(path), None, self.folders);
                Watch::open(path, self.games, Tick::ZERO)?.show(shell, &shelves, &mut reel)
            }
            Kind::Calibrate => shell.show(&mut Calibration::new()).map(drop),
        }
    }

    fn look_again(&mut self) {
        let preview = Preview::of(&self.entries[self.list.chosen].kind, self.games, self.folders);
        self.preview = preview.map_err(|error| error.message);
    }

    /// What can be changed before a game is played, and its keys.
    fn draw_choices(
        start: &Start,
        stage: &Stage,
        hints: &mut Vec<(&str, &str)>,
        picture: &mut Picture,
    ) {
        hints.extend(start.varied().map(|option| ("Left Right", option.name)));
        hints.extend((start.about().players_max > 1).then_some(("P", "players")));
        let keys = (start.about(), &stage.settings.keys, start.players());
        let rows = if start.players() > 2 { 92 } else { 76 };
        hints::draw(keys, None, (vec2(800, 650 + rows), Fx::ONE), picture);
    }
}

impl Screen for Launcher<'_> {
    type Exit = Exit;

    fn handle(&mut self, signal: Signal, stage: &mut Stage) -> Result<Option<Exit>> {
        let before = self.list.chosen;
        if self.list.handle(signal, stage.pointer(Self::SIZE).position(), self.entries.len()) {
            return Ok(Some(Exit::Open));
        }
        match (signal, &mut self.entries[self.list.chosen].kind) {
            (Signal::Press(Key::Escape), _) => return Ok(Some(Exit::Leave)),
            (Signal::Press(Key::Left), Kind::Game(start)) => start.vary(-1),
            (Signal::Press(Key::Right), Kind::Game(start)) => start.vary(1),
            (Signal::Press(Key::Char('p')), Kind::Game(start)) => start.add_player(),
            _ if self.list.chosen == before => return Ok(None),
            _ => {}
        }
        self.look_again();
        Ok(None)
    }

    fn tick(&mut self, stage: &mut Stage) -> Result<()> {
        if let Ok(Some(preview)) = &mut self.preview
            && let Err(error) = preview.tick(stage)
        {
            self.preview = Err(error.message);
        }
        Ok(())
    }

    fn draw(&mut self, stage: &Stage, picture: &mut Picture) -> Result<()> {
        picture.reset(Self::SIZE);
        picture.set_background(NIGHT);
        picture.rect(Rect::new(0, 0, 440, 800), PANEL);
        picture.text(vec2(30, 60), TextStyle::left(52), PALE, self.name);
        self.list.draw(self.entries.iter().map(Entry::row), picture);
        match &mut self.preview {
            Ok(Some(preview)) => {
                picture.text(vec2(800, 618), TextStyle::center(18), WARY, &preview.bests);
                if let Err(error) = preview.draw(stage, ROOM, picture) {
                    self.preview = Err(error.message);
                }
            }
            Ok(None) => {}
            Err(message) => {
                for (row, line) in (0..).zip(look::wrapped(message, 64)) {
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
        picture.text(vec2(800, 590), TextStyle::center(22), DIM, look::clipped(&entry.summary, 64));
        let mut hints = vec![("Enter", entry.verb())];
        if let Kind::Game(start) = &entry.kind {
            Self::draw_choices(start, stage, &mut hints, picture);
        }
        hints.push(("Esc", "leave"));
        look::hints(picture, vec2(800, 778), &hints, Fx::ONE);
        Ok(())
    }
}
