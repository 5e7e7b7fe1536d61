//! All that happens in a window. A [`Shell`] keeps time and shows one screen after another.

mod calibrate;
mod controls;
mod hints;
mod inspector;
mod launcher;
mod look;
#[cfg(feature = "online")]
mod online;
mod pacer;
mod pause;
mod play;
mod reel;
mod shell;
mod watch;
mod workbench;

pub use calibrate::Calibration;
pub use launcher::Launcher;
#[cfg(feature = "online")]
pub use online::play_online;
pub use play::Play;
pub use reel::Reel;
pub use shell::Shell;
pub use watch::Watch;
pub use workbench::Workbench;
