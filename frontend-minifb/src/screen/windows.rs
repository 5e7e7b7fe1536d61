//! The screen on Windows.

use dacapo_media::FrontendError;

/// The width and the height inside a window that fills the main screen.
const FULL_WINDOW: [i32; 2] = [16, 17];

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetSystemMetrics(which: i32) -> i32;
}

pub struct Screen {
    /// The largest width and height that a window may have.
    pub room: [usize; 2],
}

impl Screen {
    pub fn find() -> Result<Self, FrontendError> {
        let known = |length| usize::try_from(length).ok().filter(|&length| length > 0);
        Ok(Self { room: FULL_WINDOW.map(|it| known(GetSystemMetrics(it)).unwrap_or(usize::MAX)) })
    }
}
