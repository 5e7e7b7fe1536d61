//! A [`Frontend`] for the desktop: a minifb window and a cpal speaker.

mod keys;
#[cfg(feature = "audio")]
mod speaker;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use dacapo_media::{Canvas, Event, Frontend, FrontendError, Key};
use minifb::{MouseButton, MouseMode, ScaleMode, Window, WindowOptions};

/// A window that can be resized, with the default sound device.
pub struct Desktop {
    window: Window,
    opened: Instant,
    /// Keys come by callback, since polling misses a tap that is shorter than a frame.
    keys: Receiver<Event>,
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
    /// Opens a window.
    pub fn open(title: &str, width: u16, height: u16) -> Result<Self, FrontendError> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window =
            Window::new(title, width.into(), height.into(), options).map_err(failure)?;
        // The caller keeps time.
        window.set_target_fps(0);
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(keys::Forwarder(sender)));
        Ok(Self {
            window,
            opened: Instant::now(),
            keys,
            seen: Polled::default(),
            waiting: Vec::new(),
            #[cfg(feature = "audio")]
            speaker: None,
        })
    }

    /// Notes what the window's last update brought.
    fn gather(&mut self) {
        let (window, events) = (&mut self.window, &mut self.waiting);
        events.extend(self.keys.try_iter());
        let now = Polled {
            pointer: window.get_mouse_pos(MouseMode::Pass).map(|(x, y)| (x as i32, y as i32)),
            is_clicked: window.get_mouse_down(MouseButton::Left),
            has_focus: window.is_active(),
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
        if self.speaker.take_if(|speaker| speaker.is_lost()).is_some() {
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
        self.speaker = Some(speaker::Speaker::open(mixer, self.opened)?);
        Ok(())
    }
}

/// minifb keeps the cause out of its errors' `Display`.
fn failure(error: minifb::Error) -> FrontendError {
    FrontendError(match error {
        minifb::Error::WindowCreate(cause) | minifb::Error::UpdateFailed(cause) => cause,
        other => other.to_string(),
    })
}
