//! A [`Frontend`] for shipping a game: a winit window, with gamepads and a cpal speaker.
//!
//! Keys are named by their places on a US keyboard, whatever the layout. The canvas has a pixel for
//! each of the display's, and frames come at the display's own rate.

#[cfg_attr(target_os = "macos", path = "event_loop/pumped.rs")]
#[cfg_attr(not(target_os = "macos"), path = "event_loop/threaded.rs")]
mod event_loop;
mod keys;
mod listener;

use std::collections::VecDeque;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use dacapo_devices::Devices;
use dacapo_media::{Canvas, Event, Frontend, FrontendError, Image, Mixer, PadId, Rumble};
use event_loop::Running;
use listener::{Listener, News, Surface};
use winit::window::{Fullscreen, Icon, Window};

/// A window that can be resized or fill the screen, with the default sound device.
pub struct Native {
    /// It must go before the event loop does.
    surface: Surface,
    window: Arc<Window>,
    event_loop: Running,
    news: Receiver<News>,
    devices: Devices,
    size: (u16, u16),
    frame_interval: Option<Duration>,
    dropped_files: VecDeque<PathBuf>,
}

impl Native {
    /// Opens a window that looks this large, or smaller if the screen is. A process can do so only once.
    pub fn open(title: &str, width: u16, height: u16) -> Result<Self, FrontendError> {
        let (sender, news) = mpsc::channel();
        let (opener, opened) = mpsc::channel();
        let event_loop = Running::start(Listener::new(title, [width, height], opener, sender))?;
        let surface: Surface = opened.recv().map_err(failure)??;
        let window = surface.window().clone();
        let mut native = Self {
            surface,
            window,
            event_loop,
            news,
            devices: Devices::open(),
            size: (width, height),
            frame_interval: None,
            dropped_files: VecDeque::new(),
        };
        native.resize(native.window.inner_size().into());
        Ok(native)
    }

    fn resize(&mut self, size: [u32; 2]) {
        self.size = size.map(|side| u16::try_from(side.max(1)).unwrap_or(u16::MAX)).into();
    }
}

impl Frontend for Native {
    fn now(&self) -> Duration {
        self.devices.now()
    }

    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        self.event_loop.pump();
        while let Ok(news) = self.news.try_recv() {
            match news {
                News::Event(event) => events.push(event),
                News::Resized(size) => self.resize(size),
                News::FrameInterval(interval) => self.frame_interval = interval,
                News::Dropped(path) => self.dropped_files.push_back(path),
            }
        }
        self.devices.poll(events);
    }

    fn size(&self) -> (u16, u16) {
        self.size
    }

    fn present(&mut self, canvas: &Canvas) -> Result<(), FrontendError> {
        let (width, height) = canvas.size();
        let [Some(width), Some(height)] = [width, height].map(|it| NonZeroU32::new(it.into()))
        else {
            return Ok(());
        };
        self.surface.resize(width, height).map_err(failure)?;
        let mut buffer = self.surface.buffer_mut().map_err(failure)?;
        buffer.copy_from_slice(canvas.pixels());
        buffer.present().map_err(failure)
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

    fn set_icon(&mut self, icon: &Image) {
        let size = icon.size();
        let icon = Icon::from_rgba(icon.pixels().concat(), size.width.into(), size.height.into());
        self.window.set_window_icon(icon.ok());
    }

    fn can_fill_screen(&self) -> bool {
        true
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    fn frame_interval(&self) -> Option<Duration> {
        self.frame_interval
    }

    fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.dropped_files.pop_front()
    }
}

fn failure(cause: impl Display) -> FrontendError {
    FrontendError(cause.to_string())
}
