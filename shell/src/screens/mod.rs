//! The screens.

mod backstop;
mod calibrate;
mod developer;
mod join;
mod launcher;
mod loading;
#[cfg(feature = "online")]
mod online;
#[cfg(feature = "online")]
mod party;
mod play;
mod rebind;
mod request;
mod settings;
mod watch;

pub use backstop::Backstop;
pub use calibrate::{CALIBRATION_SIZE, Calibration};
pub use launcher::{LAUNCHER_SIZE, Launcher, Opening, Title};
#[cfg(feature = "online")]
pub use party::PartyRequest;
pub use request::PlayRequest;
pub use watch::Watch;

pub use crate::widgets::inspector::WINDOW as INSPECTOR_SIZE;
