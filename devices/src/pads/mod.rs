//! Gamepads, as they are plugged in and out.

#[cfg(target_os = "linux")]
mod layout;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "gilrs.rs")]
#[cfg_attr(not(any(target_os = "linux", windows, target_os = "macos")), path = "none.rs")]
mod system;

use dacapo_media::Pad;
pub use system::Pads;

const RUMBLE_MS: u16 = 250;

/// How far a control is pressed, from a number between 0 and 1.
fn level(pressed: f32) -> u8 {
    (pressed * 255.0).round() as u8
}

/// The two controls that an axis stands for, each with its level. The axis runs from -1 to 1.
fn halves(less: Pad, more: Pad, position: f32) -> [(Pad, u8); 2] {
    [(less, level(-position)), (more, level(position))]
}
