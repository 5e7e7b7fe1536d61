//! The screen on macOS.

use dacapo_media::FrontendError;

/// For the menu bar, a title bar and the Dock.
const MARGIN: usize = 140;

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayPixelsWide(display: u32) -> usize;
    safe fn CGDisplayPixelsHigh(display: u32) -> usize;
}

pub struct Screen {
    /// The largest width and height that a window may have.
    pub room: [usize; 2],
}

impl Screen {
    pub fn find() -> Result<Self, FrontendError> {
        let display = CGMainDisplayID();
        let height = CGDisplayPixelsHigh(display).checked_sub(MARGIN);
        let room = height.map_or([usize::MAX; 2], |height| [CGDisplayPixelsWide(display), height]);
        Ok(Self { room })
    }
}
