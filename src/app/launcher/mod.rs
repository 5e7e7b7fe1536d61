//! The launcher: games and recent replays, with a moving picture of the one that is chosen.

mod entry;
mod preview;

use dacapo_media::Key;
use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::{AnyGame, Fx, Picture, Rect, Tick, fx, vec2};
use entry::{Entry, Kind};
use preview::Preview;

use super::look::{self, ACCENT, BAD, DIM, NIGHT, PALE, PANEL, RAISED};
use super::shell::{Screen, Signal, Stage};
use super::{Calibration, Play, Reel, Shell, Watch};
use crate::error::Result;
use crate::machine::terminal::warn;
use crate::machine::{Folders, Shelves};

const ROW: i32 = 46;
const ROWS_SHOWN: usize = 13;
const LIST: Rect = Rect::new(16, 116, 408, ROW * ROWS_SHOWN as i32);
const ROOM: Rect = Rect::new(470, 30, 660, 660);

pub struct Launcher<'a> {
    name: &'static str,
    games: &'a [AnyGame],
    folders: &'a Folders,
    entries: Vec<Entry>,
    chosen: usize,
    first_shown: usize,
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
        let entries = entry::list(games, folders);
        let mut launcher =
            Self { name, games, folders, entries, chosen: 0, first_shown: 0, preview: Ok(None) };
        launcher.choose(0);
        launcher
    }

    /// Opens what the user chooses, until they leave. Nothing that fails ends it.
    pub fn show(mut self, shell: &mut Shell) -> Result<()> {
        while let Some(Exit::Open) = shell.show(&mut self)? {
            if let Err(error) = self.open(shell) {
                warn(&error.message);
                self.preview = Err(error.message);
            }
            entry::refresh_replays(&mut self.entries, self.folders);
            self.chosen = self.chosen.min(self.entries.len() - 1);
        }
        Ok(())
    }

    fn open(&self, shell: &mut Shell) -> Result<()> {
        let mut reel = Reel::new(None, self.folders);
        match &self.entries[self.chosen].kind {
            Kind::Game(start) => {
                let run = start.run(Play::fresh_seed())?;
                let shelves = Shelves::new(None, None, self.folders);
                shell.stage.dress(&*run, &shelves);
                Play::new(run, &mut reel, false)?.show(shell)
            }
            Kind::Replay(path) => {
                let shelves = Shelves::new(Some(path), None, self.folders);
                Watch::open(path, self.games, Tick::ZERO)?.show(shell, &shelves, &mut reel)
            }
            Kind::Calibrate => shell.show(&mut Calibration::new()).map(drop),
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.entries.len() - 1);
        let lowest = (self.chosen + 1).saturating_sub(ROWS_SHOWN);
        self.first_shown = self.first_shown.clamp(lowest, self.chosen);
        let preview = Preview::of(&self.entries[self.chosen].kind, self.games);
        self.preview = preview.map_err(|error| error.message);
    }

    fn pointed_at(&self, stage: &Stage) -> Option<usize> {
        let pointer = stage.pointer(Self::SIZE).position();
        let row = LIST.contains(pointer).then(|| ((pointer.y - LIST.min.y) / ROW).floor() as usize);
        Some(self.first_shown + row?.min(ROWS_SHOWN - 1)).filter(|&it| it < self.entries.len())
    }

    fn draw_list(&self, picture: &mut Picture) {
        let shown = self.entries.iter().enumerate().skip(self.first_shown).take(ROWS_SHOWN);
        for (row, (index, entry)) in (0..).zip(shown) {
            let at = LIST.min + vec2(0, ROW * row);
            if index == self.chosen {
                picture.rounded_rect(Rect { min: at, max: at + vec2(408, ROW - 4) }, fx(9), RAISED);
            }
            let (middle, ink) =
                (at + vec2(16, ROW / 2 - 2), if entry.is_damaged { BAD } else { PALE });
            if matches!(entry.kind, Kind::Game(_)) {
                picture
                    .polygon(&[vec2(0, -7), vec2(11, 0), vec2(0, 7)].map(|it| middle + it), ACCENT);
            } else {
                picture.ring(middle + vec2(5, 0), fx(5), fx(2), DIM);
            }
            picture.text(
                middle + vec2(26, 0),
                TextStyle::left(22),
                ink,
                look::clipped(&entry.title, 20),
            );
            picture.text(middle + vec2(378, 0), TextStyle::right(15).mono(), DIM, entry.detail());
        }
    }
}

impl Screen for Launcher<'_> {
    type Exit = Exit;

    fn handle(&mut self, signal: Signal, stage: &mut Stage) -> Result<Option<Exit>> {
        let key = match signal {
            Signal::Press(key) | Signal::Repeat(key @ (Key::Up | Key::Down)) => Some(key),
            Signal::Scroll(steps) => Some(if steps > 0 { Key::Down } else { Key::Up }),
            _ => None,
        };
        match (key, self.pointed_at(stage)) {
            (Some(Key::Escape), _) => return Ok(Some(Exit::Leave)),
            (Some(Key::Enter | Key::Space), _) => return Ok(Some(Exit::Open)),
            (Some(Key::Click), Some(index)) => {
                self.choose(index);
                return Ok(Some(Exit::Open));
            }
            (Some(Key::Up), _) => self.choose(self.chosen.saturating_sub(1)),
            (Some(Key::Down), _) => self.choose(self.chosen + 1),
            (Some(side @ (Key::Left | Key::Right)), _) => {
                if let Kind::Game(start) = &mut self.entries[self.chosen].kind {
                    start.vary(if side == Key::Left { -1 } else { 1 });
                    self.choose(self.chosen);
                }
            }
            (None, Some(index)) if signal == Signal::Move && index != self.chosen => {
                self.choose(index);
            }
            _ => {}
        }
        Ok(None)
    }

    fn tick(&mut self, stage: &mut Stage) -> Result<()> {
        if let Ok(Some(preview)) = &mut self.preview
            && let Err(error) = preview.tick(stage, self.folders)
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
        self.draw_list(picture);
        match &mut self.preview {
            Ok(Some(preview)) => preview.draw(stage, ROOM, picture)?,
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
        let entry = &self.entries[self.chosen];
        picture.text(vec2(800, 722), TextStyle::center(22), DIM, look::clipped(&entry.summary, 64));
        let mut hints = vec![("Up Down", "choose"), ("Enter", entry.verb()), ("Esc", "leave")];
        if let Kind::Game(start) = &entry.kind {
            hints.splice(1..1, start.varied().map(|option| ("Left Right", option.name)));
        }
        look::hints(picture, vec2(800, 768), &hints, Fx::ONE);
        Ok(())
    }
}
