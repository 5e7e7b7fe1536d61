//! A [`Frontend`] for the desktop: a minifb window and a cpal speaker.

mod keys;
mod screen;
#[cfg(feature = "audio")]
mod speaker;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use dacapo_media::{Canvas, Event, Frontend, FrontendError, Key};
use keys::Keyboard;
use minifb::{MouseButton, MouseMode, ScaleMode, Window, WindowOptions};
use screen::Screen;

/// A window that can be resized, with the default sound device.
pub struct Desktop {
    window: Window,
    opened: Instant,
    /// Keys come by callback, since polling misses a tap that is shorter than a frame.
    keys: Receiver<(minifb::Key, bool)>,
    keyboard: Keyboard,
    /// The rest can only be polled, and compared with this.
    seen: Polled,
    /// What was seen while a frame was presented.
    waiting: Vec<Event>,
    #[cfg(feature = "audio")]
    speaker: Option<speaker::Speaker>,
}

#[derive(Default)]
struct Polled {
    pointer: Option<(i32, i32)>,
    is_clicked: bool,
    /// With no window manager, a window has no focus until it is given it.
    has_focus: bool,
}

impl Desktop {
    /// Opens a window, smaller than this if the screen is.
    ///
    /// Under X11 it sets `XMODIFIERS`, if the process has that variable, to ask for no input method.
    pub fn open(title: &str, width: u16, height: u16) -> Result<Self, FrontendError> {
        let screen = Screen::find()?;
        let [width, height] = screen::fitted([width.into(), height.into()], screen.room);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = Window::new(title, width, height, options).map_err(failure)?;
        // The caller keeps time.
        window.set_target_fps(0);
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(keys::KeySender(sender)));
        Ok(Self {
            window,
            opened: Instant::now(),
            keys,
            keyboard: Keyboard::default(),
            seen: Polled::default(),
            waiting: Vec::new(),
            #[cfg(feature = "audio")]
            speaker: None,
        })
    }

    /// Notes what the window's last update brought.
    fn gather(&mut self) {
        let (window, events) = (&mut self.window, &mut self.waiting);
        events.extend(
            self.keys.try_iter().filter_map(|(raw, is_down)| self.keyboard.event(raw, is_down)),
        );
        let now = Polled {
            pointer: window.get_mouse_pos(MouseMode::Pass).map(|(x, y)| (x as i32, y as i32)),
            is_clicked: window.get_mouse_down(MouseButton::Left),
            // On macOS, minifb says that the focus is lost when it is first gained, and never again.
            has_focus: cfg!(target_os = "macos") || window.is_active(),
        };
        if let Some((x, y)) = now.pointer.filter(|_| now.pointer != self.seen.pointer) {
            events.push(Event::Pointer(x, y));
        }
        if now.is_clicked != self.seen.is_clicked {
            events.push(if now.is_clicked {
                Event::Down(Key::Click)
            } else {
                Event::Up(Key::Click)
            });
        }
        if let Some((_, away)) = window.get_scroll_wheel().filter(|&(_, away)| away != 0.0) {
            events.push(Event::Scroll(-away.signum() as i32));
        }
        if self.seen.has_focus && !now.has_focus {
            events.push(Event::FocusLost);
            self.keyboard = Keyboard::default();
        }
        if !window.is_open() {
            events.push(Event::Closed);
        }
        self.seen = now;
    }
}

impl Frontend for Desktop {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        self.window.update();
        self.gather();
        events.append(&mut self.waiting);
        #[cfg(feature = "audio")]
        if self.speaker.as_ref().is_some_and(speaker::Speaker::take_loss) {
            events.push(Event::SpeakerLost);
        }
    }

    fn size(&self) -> (u16, u16) {
        let (width, height) = self.window.get_size();
        let side = |length: usize| u16::try_from(length.max(1)).unwrap_or(u16::MAX);
        (side(width), side(height))
    }

    fn present(&mut self, canvas: &Canvas) -> Result<(), FrontendError> {
        let (width, height) = canvas.size();
        let shown = self.window.update_with_buffer(canvas.pixels(), width.into(), height.into());
        self.gather();
        shown.map_err(failure)
    }

    #[cfg(feature = "audio")]
    fn open_speaker(&mut self, mixer: dacapo_media::Mixer) -> Result<(), FrontendError> {
        self.speaker = None;
        let (speaker, first_try) = speaker::Speaker::open(mixer, self.opened);
        self.speaker = Some(speaker);
        first_try
    }
}

/// minifb keeps the cause out of its errors' `Display`.
fn failure(error: minifb::Error) -> FrontendError {
    FrontendError(match error {
        minifb::Error::WindowCreate(cause) | minifb::Error::UpdateFailed(cause) => cause,
        other => other.to_string(),
    })
}
