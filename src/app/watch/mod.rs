//! Watching a replay: the keys, and taking over.

mod panel;
mod timeline;
mod transport;

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use dacapo_media::Key;
use dacapo_replay::{Monitor, Part, Playback, Rerun, VerifyOptions, verify_monitored};
use dacapo_sim::picture::Size;
use dacapo_sim::{AnyGame, Picture, Soundscape, TICKS_PER_SECOND, Tick};
use transport::Transport;

use super::inspector::{Inspector, ROOM, WINDOW};
use super::shell::{Screen, Signal, Stage};
use super::{Play, Reel, Shell};
use crate::error::{Error, InFile, Result};
use crate::machine::Shelves;

/// States that are kept in memory, to step back quickly.
const CACHE_BYTES: usize = 128 << 20;
const WIDTH: i32 = WINDOW.width as i32;
const HEIGHT: i32 = WINDOW.height as i32;

pub struct Watch {
    path: PathBuf,
    transport: Transport,
    verification: Monitor,
    inspector: Inspector,
    is_dragging: bool,
    game_picture: Picture,
}

pub enum Exit {
    Leave,
    TakeOver,
}

impl Watch {
    pub const SIZE: Size = WINDOW;

    /// Opens a replay, and begins to verify it on another thread.
    pub fn open(path: &Path, games: &[AnyGame], at: Tick) -> Result<Self> {
        let playback = Playback::open(open(path)?, games).in_file(path)?.with_cache(CACHE_BYTES);
        let (verification, file, games) = (Monitor::new(), open(path)?, games.to_vec());
        let monitor = verification.clone();
        std::thread::Builder::new()
            .spawn(move || verify_monitored(file, &games, &VerifyOptions::default(), &monitor))?;
        Ok(Self {
            path: path.into(),
            game_picture: Picture::new(playback.run().game().about().size),
            transport: Transport::new(playback, at),
            verification,
            inspector: Inspector::default(),
            is_dragging: false,
        })
    }

    pub fn last_tick(&self) -> Tick {
        self.transport.end()
    }

    /// Watches until the user leaves. Branches are recorded on `reel`.
    pub fn show(mut self, shell: &mut Shell, shelves: &Shelves, reel: &mut Reel) -> Result<()> {
        shell.stage.dress(self.transport.run(), shelves);
        while let Some(Exit::TakeOver) = shell.show(&mut self)? {
            self.branch(reel)?.show(shell)?;
        }
        Ok(())
    }

    /// The branch is recorded from tick 0, so it verifies by itself and trusts no keyframe.
    fn branch<'a>(&self, reel: &'a mut Reel) -> Result<Play<'a>> {
        let (path, watched) = (&self.path, self.transport.run());
        let mut turns = Rerun::open(open(path)?).in_file(path)?;
        let run = turns.start(&[watched.game()]).in_file(path)?;
        let turns = std::iter::from_fn(|| turns.next_turn().in_file(path).transpose());
        Play::new(run, reel, true)?.after(turns.take(watched.tick().0 as usize))
    }

    fn press(&mut self, key: Key, stage: &Stage) -> Option<Exit> {
        let pointer = stage.pointer(Self::SIZE).position();
        match key {
            Key::Escape | Key::Char('q') => return Some(Exit::Leave),
            Key::Char('t') if !self.transport.run().outcome().is_over() => {
                self.transport.pause();
                return Some(Exit::TakeOver);
            }
            Key::Space => self.transport.toggle(),
            Key::Char('i') | Key::Tab => self.inspector.toggle(),
            Key::Home => self.transport.go_to(Tick::ZERO),
            Key::End => self.transport.go_to(self.transport.end()),
            Key::Click if timeline::AREA.contains(pointer) => self.is_dragging = true,
            Key::Click if ROOM.contains(pointer) => {
                self.inspector.pick(pointer, &self.game_picture);
            }
            _ => self.repeat(key),
        }
        None
    }

    /// The keys that go on working while they are held.
    fn repeat(&mut self, key: Key) {
        const LEAP: u32 = 5 * TICKS_PER_SECOND;
        let transport = &mut self.transport;
        match key {
            Key::Left | Key::Char(',') => transport.step_to(transport.goal() - 1),
            Key::Right | Key::Char('.') => transport.step_to(transport.goal() + 1),
            Key::PageUp | Key::Char('[') => transport.go_to(transport.goal() - LEAP),
            Key::PageDown | Key::Char(']') => transport.go_to(transport.goal() + LEAP),
            Key::Up | Key::Char('+') => transport.faster(),
            Key::Down | Key::Char('-') => transport.slower(),
            _ => {}
        }
    }
}

impl Screen for Watch {
    type Exit = Exit;

    fn handle(&mut self, signal: Signal, stage: &mut Stage) -> Result<Option<Exit>> {
        let mut exit = None;
        match signal {
            Signal::Press(Key::Char('t')) => {
                // A seek that came in the same frame counts.
                self.transport.arrive().in_file(&self.path)?;
                exit = self.press(Key::Char('t'), stage);
            }
            Signal::Press(key) => exit = self.press(key, stage),
            Signal::Repeat(key) => self.repeat(key),
            Signal::Release(Key::Click) => self.is_dragging = false,
            Signal::Scroll(steps) => self.inspector.scroll(steps),
            _ => {}
        }
        if self.is_dragging {
            let pointer = stage.pointer(Self::SIZE).position();
            self.transport.go_to(timeline::tick_at(pointer, self.transport.end()));
        }
        Ok(exit)
    }

    fn tick(&mut self, stage: &mut Stage) -> Result<()> {
        self.transport.arrive().in_file(&self.path)?;
        if self.is_dragging {
            Ok(())
        } else {
            self.transport.play(&mut stage.desk).in_file(&self.path)
        }
    }

    fn draw(&mut self, stage: &Stage, picture: &mut Picture) -> Result<()> {
        let (run, view) = (self.transport.run(), stage.view(self.transport.ticks_since_end()));
        Part::Draw.guard(run.tick(), || run.draw(view, &mut self.game_picture))?;
        self.inspector.refresh(run, self.transport.is_playing());

        self.inspector.draw_game(&self.game_picture, picture);
        let report = self.verification.report();
        panel::draw(self, &report, picture);
        timeline::draw(&self.transport, &report, picture);
        Ok(())
    }

    fn soundscape(&self, stage: &Stage) -> Result<Soundscape> {
        let view = stage.view(self.transport.ticks_since_end());
        if self.is_dragging { Ok(Soundscape::default()) } else { self.transport.soundscape(view) }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.verification.cancel();
    }
}

/// The file is read from several places at once, which a pipe cannot be.
fn open(path: &Path) -> Result<BufReader<File>> {
    if !path.metadata().in_file(path)?.is_file() {
        return Err(Error::of_file(path, "it is not a file"));
    }
    File::open(path).map(BufReader::new).in_file(path)
}
