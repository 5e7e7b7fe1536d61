//! `Screen`: one thing that an app can show.

use std::path::{Path, PathBuf};

use dacapo_sim::{Soundscape, Tick};

use crate::context::Context;
use crate::error::Result;
use crate::input::{Signal, TouchControl};
use crate::screens::Opening;
use crate::widgets::Ui;

/// What an [`App`](crate::App) is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScreenKind {
    /// The games, songs and levels, replays, scores and settings, each on a tab.
    Launcher,
    /// A folder, from which to pick a song or a level.
    FileBrowser,
    /// A progress bar.
    Loading,
    /// Outside the launcher, the choice of hosting or joining.
    Online,
    /// An online game that waits for the other players.
    Lobby,
    /// A game that waits for the players at this machine to join.
    Join,
    /// Live play.
    Play,
    /// The pause menu.
    Pause,
    /// The moment between that and play.
    Countdown,
    /// A run that is over.
    Results,
    /// A replay, with its timeline.
    Watch,
    /// The test of the sound's latency.
    Calibration,
    /// The settings, opened from a game.
    Settings,
    /// The choice of keys for a game.
    Controls,
    /// What has ended a game that has no launcher to go back to.
    Error,
    /// In a web page, what such a game waits behind until the player begins it.
    Title,
}

/// Only the screen on top of the stack is called.
pub trait Screen {
    fn kind(&self) -> ScreenKind;

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next>;

    /// The game that it shows, for the window's title.
    fn game(&self) -> Option<&'static str> {
        None
    }

    /// The replay that it is about, and the tick that a link to that should open at.
    fn replay(&self) -> Option<(&Path, Tick)> {
        None
    }

    /// What a touch screen should show now.
    fn touch_controls(&self) -> &[TouchControl] {
        &[]
    }

    /// A file has been dropped on the window, or a link has been followed.
    fn open(&mut self, _: &Opening, context: &mut Context) -> Result<Next> {
        context.platform.warn("only the launcher opens a file that is dropped on it");
        Ok(Next::Stay)
    }

    /// It is asked first about files that have been dropped or picked. Returns whether it has taken them.
    fn take_files(&mut self, _: &[PathBuf], _: &mut Context) -> bool {
        false
    }

    /// Whether other machines depend on its being updated, also while nobody looks at it.
    fn is_online(&self) -> bool {
        false
    }

    /// What others join its lobby with.
    fn invitation(&self) -> Option<String> {
        None
    }

    /// While it is not, it is not drawn, and the last picture stays.
    fn is_visible(&self) -> bool {
        true
    }

    /// While it does not, input waits for it, or for the screen that follows it.
    fn takes_input(&self) -> bool {
        self.is_visible()
    }

    /// Called 60 times a second, whatever the frame rate.
    fn tick(&mut self, _: &mut Context) -> Result<Next> {
        Ok(Next::Stay)
    }

    /// Called on every update, to do one slice of any work and to look at the network.
    fn work(&mut self, _: &mut Context) -> Result<Next> {
        Ok(Next::Stay)
    }

    /// Whether it has slices of work left.
    fn is_busy(&self) -> bool {
        false
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()>;

    fn soundscape(&self, _: &Context) -> Result<Soundscape> {
        Ok(Soundscape::default())
    }

    /// The screen above it has closed with this result. Unless it is dealt with, an error closes this
    /// screen too.
    fn resume(&mut self, above: Result<()>, _: &mut Context) -> Result<()> {
        above
    }

    /// It is to close. This is called on each update until it returns true, or fails.
    fn close(&mut self, _: Closing, _: &mut Context) -> Result<bool> {
        Ok(true)
    }
}

/// What a screen asks of the stack.
pub enum Next {
    Stay,
    /// Shows another screen, and comes back when that has closed.
    Push(Box<dyn Screen>),
    /// Gives its place to another screen.
    Replace(Box<dyn Screen>),
    Close,
}

/// Why a screen closes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    Left,
    Failed,
}
