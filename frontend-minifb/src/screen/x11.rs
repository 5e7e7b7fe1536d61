//! The screen under X11.
//!
//! When minifb gives up on a display that it has opened, it frees memory twice and the process dies.
//! It gives up if the colours are too few or the input method is missing, so neither may reach it.

use dacapo_media::FrontendError;
use x11_dl::xlib::{Display, Xlib};

/// For a title bar.
const MARGIN: usize = 40;

/// Keep it until the window is open: a server that loses its last client starts afresh.
pub struct Screen {
    /// The largest width and height that a window may have.
    pub room: [usize; 2],
    xlib: Xlib,
    display: *mut Display,
}

impl Screen {
    pub fn find() -> Result<Self, FrontendError> {
        let xlib = Xlib::open().map_err(|_| FrontendError("libX11 is not installed".into()))?;
        // SAFETY: Neither needs anything done before it, and no name means the user's display.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(std::ptr::null())
        };
        if display.is_null() {
            return Err(FrontendError("XOpenDisplay failed".into()));
        }
        // SAFETY: The display is open, and the number is that of one of its screens.
        let [width, height, depth] = unsafe {
            let number = (xlib.XDefaultScreen)(display);
            [xlib.XDisplayWidth, xlib.XDisplayHeight, xlib.XDefaultDepth]
                .map(|ask| ask(display, number) as usize)
        };
        let screen = Self { room: [width, height.saturating_sub(MARGIN)], xlib, display };
        if depth < 24 {
            return Err(FrontendError(format!(
                "the display has {depth}-bit colour, and 24 are needed"
            )));
        }
        do_without_input_method();
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // SAFETY: It is open, and nothing else has this connection.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

/// Games take keys and no text. minifb has Xlib read the choice from the environment, and only there.
fn do_without_input_method() {
    if std::env::var_os("XMODIFIERS").is_some_and(|modifiers| modifiers != "@im=none") {
        // SAFETY: The danger is to C code that reads the environment on another thread just now. The
        // variable exists, so the C library swaps one pointer, and frees no text that it was started with.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}
