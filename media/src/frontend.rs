//! `Frontend`: a screen, keys, gamepads, a speaker and a clock. It knows no game and no replay.

use std::path::PathBuf;
use std::time::Duration;

use dacapo_sim::input::{Key, Pad, Rumble};

use crate::{Canvas, Image, Mixer};

/// Where games are shown and played.
pub trait Frontend {
    /// The time since some fixed moment. It never runs backward.
    fn now(&self) -> Duration;

    /// Lets about this much time pass.
    fn sleep(&mut self, duration: Duration);

    /// Adds all that has happened since the last call, in order.
    fn poll(&mut self, events: &mut Vec<Event>);

    /// The width and height that the next canvas should have.
    fn size(&self) -> (u16, u16);

    /// Shows a whole frame at once.
    fn present(&mut self, canvas: &Canvas) -> Result<(), FrontendError>;

    /// Begins to play `mixer`, in place of any other. Without a speaker, games go on in silence,
    /// and a frontend may keep the mixer for one that comes later.
    fn open_speaker(&mut self, mixer: Mixer) -> Result<(), FrontendError> {
        drop(mixer);
        Ok(())
    }

    /// Makes a gamepad shake until this is called again, or for a quarter of a second if it is not.
    fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        let _ = (pad, rumble);
    }

    /// Changes the window's title.
    fn set_title(&mut self, title: &str) {
        let _ = title;
    }

    /// Gives the window an icon.
    fn set_icon(&mut self, icon: &Image) {
        let _ = icon;
    }

    /// Whether [`set_fullscreen`](Self::set_fullscreen) does anything.
    fn can_fill_screen(&self) -> bool {
        false
    }

    /// Fills the screen, or goes back to a window.
    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        let _ = is_fullscreen;
    }

    /// How long the display shows each frame. With `None`, a frame is drawn for each tick.
    fn frame_interval(&self) -> Option<Duration> {
        None
    }

    /// The next file that has been dropped on the window.
    fn take_dropped_file(&mut self) -> Option<PathBuf> {
        None
    }
}

/// Tells one gamepad from the others, for as long as it is plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub u32);

/// A device that cannot be used, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FrontendError(pub String);

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down. If it was down already, this is the keyboard repeating it.
    Down(Key),
    /// A key came up.
    Up(Key),
    /// The pointer is at this pixel, which may be outside the canvas.
    Pointer(i32, i32),
    /// The wheel turned this many steps toward the user.
    Scroll(i32),
    /// Keys now go elsewhere, so none that is down will be seen to come up.
    FocusLost,
    /// The user wants to leave.
    Closed,
    /// The speaker has gone. The mixer plays again if the frontend finds another.
    SpeakerLost,
    /// A control of a gamepad is now pressed this far, from 0 to 255, with no dead zone taken off.
    Pad(PadId, Pad, u8),
    /// A gamepad has been unplugged.
    PadLost(PadId),
    /// A letter has been typed, by the keyboard's own layout. Its key goes down too.
    Typed(char),
}
