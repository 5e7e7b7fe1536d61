//! A [`Frontend`] for the desktop: a minifb window, with gamepads and a cpal speaker.

mod keys;
mod screen;

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use dacapo_devices::Devices;
use dacapo_media::{Canvas, Event, Frontend, FrontendError, Key, Mixer, PadId, Rumble};
use keys::{Keyboard, Stroke};
use minifb::{MouseButton, MouseMode, ScaleMode, Window, WindowOptions};
use screen::Screen;

const CLICKS: [(MouseButton, Key); 3] = [
    (MouseButton::Left, Key::Click),
    (MouseButton::Right, Key::RightClick),
    (MouseButton::Middle, Key::MiddleClick),
];

/// A window that can be resized, with the default sound device.
pub struct Desktop {
    window: Window,
    devices: Devices,
    /// Keys come by callback, since polling misses a tap that is shorter than a frame.
    keys: Receiver<Stroke>,
    keyboard: Keyboard,
    /// The rest can only be polled, and compared with this.
    seen: Polled,
    /// What was seen while a frame was presented.
    waiting: Vec<Event>,
}

#[derive(Default)]
struct Polled {
    pointer: Option<(i32, i32)>,
    clicked: [bool; CLICKS.len()],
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
            devices: Devices::open(),
            keys,
            keyboard: Keyboard::default(),
            seen: Polled::default(),
            waiting: Vec::new(),
        })
    }

    /// Notes what the window's last update brought.
    fn gather(&mut self) {
        let (window, events) = (&mut self.window, &mut self.waiting);
        events.extend(self.keys.try_iter().filter_map(|stroke| match stroke {
            Stroke::Key(raw, is_down) => self.keyboard.event(raw, is_down),
            Stroke::Letter(letter) => Some(Event::Typed(letter)),
        }));
        let now = Polled {
            pointer: window.get_mouse_pos(MouseMode::Pass).map(|(x, y)| (x as i32, y as i32)),
            clicked: CLICKS.map(|(button, _)| window.get_mouse_down(button)),
            // On macOS, minifb says that the focus is lost when it is first gained, and never again.
            has_focus: cfg!(target_os = "macos") || window.is_active(),
        };
        if let Some((x, y)) = now.pointer.filter(|_| now.pointer != self.seen.pointer) {
            events.push(Event::Pointer(x, y));
        }
        for (index, (_, key)) in CLICKS.into_iter().enumerate() {
            match (self.seen.clicked[index], now.clicked[index]) {
                (false, true) => events.push(Event::Down(key)),
                (true, false) => events.push(Event::Up(key)),
                _ => {}
            }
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
        self.devices.now()
    }

    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        self.window.update();
        self.gather();
        events.append(&mut self.waiting);
        self.devices.poll(events);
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

    fn open_speaker(&mut self, mixer: Mixer) -> Result<(), FrontendError> {
        self.devices.open_speaker(mixer)
    }

    fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        self.devices.rumble(pad, rumble);
    }

    fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }
}

/// minifb keeps the cause out of its errors' `Display`.
fn failure(error: minifb::Error) -> FrontendError {
    FrontendError(match error {
        minifb::Error::WindowCreate(cause) | minifb::Error::UpdateFailed(cause) => cause,
        other => other.to_string(),
    })
}
