//! All of Dacapo's screens, driven a frame at a time: the launcher, play, pause, online play, `watch`
//! and developer mode, with the player's settings, replays and high scores.
//!
//! A host makes an [`App`], gives it events and the time, and shows the picture that it hands back.
//! Nothing here blocks, sleeps, reads a clock or opens a file: a [`Platform`] lends it [`Storage`], and
//! threads if there are any.

mod app;
#[expect(missing_docs, reason = "`internal` names items that are not for users")]
mod content;
mod context;
#[expect(missing_docs, reason = "`internal` names items that are not for users")]
mod error;
mod fallback_fonts;
mod frame_clock;
mod input;
mod job;
mod link;
mod look;
#[cfg(feature = "online")]
mod network;
mod platform;
#[expect(missing_docs, reason = "`internal` names items that are not for users")]
mod profile;
mod screen;
mod screens;
mod stack;
#[expect(missing_docs, reason = "`internal` names items that are not for users")]
mod storage;
mod widgets;
mod words;

pub use app::App;
pub use error::Error;
pub use look::{Hint, Look, Menu, Theme};
#[cfg(feature = "online")]
pub use network::{Network, Place};
pub use platform::{Notice, Platform};
pub use profile::SaveFile;
pub use screen::ScreenKind;
#[cfg(feature = "online")]
pub use screens::PartyRequest;
pub use screens::PlayRequest;
pub use storage::{FileInfo, MemoryStorage, NewReplay, Storage};

/// What the command line of `dacapo` and its web page share with the screens. It may change in any version.
#[doc(hidden)]
pub mod internal {
    pub use crate::content::{
        AssetList, AssetPaths, Graphics, ListedSamples, Loaded, RulesFrom, Sounds, load,
        read_soundfont,
    };
    pub use crate::error::{Error, InFile, Result};
    pub use crate::input::{TouchControl, TouchKind};
    pub use crate::link::link_of;
    #[cfg(feature = "online")]
    pub use crate::network::{TicketKeeper, conclude, conclude_match};
    pub use crate::profile::{ReplayFile, Settings};
    pub use crate::screens::{CALIBRATION_SIZE, INSPECTOR_SIZE, LAUNCHER_SIZE, Opening};
    pub use crate::storage::{Folders, numbered};
    pub use crate::words::{NAME_MAX, brief, clock, describe, options, shown};
}
