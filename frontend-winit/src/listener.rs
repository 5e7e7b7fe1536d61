//! Opens the window, and turns its events into a frontend's.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use dacapo_media::{Event, FrontendError, Key};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

use crate::failure;
use crate::keys::Keyboard;

/// How far a touchpad scrolls for one step of a wheel.
const PIXELS_PER_STEP: f64 = 40.0;
/// What a new window leaves free of the screen, for its frame and the desktop's bars.
const SCREEN_MARGIN: f64 = 40.0;

pub type Surface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

/// Tells the event loop to end.
pub struct Stop;

pub enum News {
    Event(Event),
    Resized([u32; 2]),
    FrameInterval(Option<Duration>),
    Dropped(PathBuf),
}

pub struct Listener {
    title: String,
    size: [u16; 2],
    /// It is taken when the window is opened.
    opener: Option<Sender<Result<Surface, FrontendError>>>,
    news: Sender<News>,
    window: Option<Arc<Window>>,
    keyboard: Keyboard,
    /// With no window manager, a window has no focus until it is given it.
    has_focus: bool,
    /// What is left over of a step of the wheel.
    scrolled_steps: f64,
}

impl Listener {
    pub fn new(
        title: &str,
        size: [u16; 2],
        opener: Sender<Result<Surface, FrontendError>>,
        news: Sender<News>,
    ) -> Self {
        Self {
            title: title.into(),
            size,
            opener: Some(opener),
            news,
            window: None,
            keyboard: Keyboard::default(),
            has_focus: false,
            scrolled_steps: 0.0,
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Surface, FrontendError> {
        let [width, height] = self.size.map(f64::from);
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|it| it.size().to_logical::<f64>(it.scale_factor()));
        let scale = screen.filter(|it| it.height > SCREEN_MARGIN).map_or(1.0, |screen| {
            (screen.width / width).min((screen.height - SCREEN_MARGIN) / height).min(1.0)
        });
        let size = LogicalSize::new(width * scale, height * scale);
        let attributes = Window::default_attributes().with_title(&self.title).with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).map_err(failure)?);
        self.window = Some(window.clone());
        self.tell_frame_interval();
        let context = softbuffer::Context::new(window.clone()).map_err(failure)?;
        Surface::new(&context, window).map_err(|cause| match cause.to_string() {
            jargon if jargon.contains("pixel format") => failure("the display lacks 24-bit colour"),
            cause => failure(cause),
        })
    }

    fn tell(&self, news: News) {
        // If nobody listens, the event loop is about to end.
        let _ = self.news.send(news);
    }

    fn tell_frame_interval(&self) {
        let millihertz =
            self.window.as_ref().and_then(|it| it.current_monitor()?.refresh_rate_millihertz());
        self.tell(News::FrameInterval(
            millihertz.and_then(|it| Duration::from_secs(1000).checked_div(it)),
        ));
    }

    fn event_of(&mut self, event: WindowEvent) -> Option<Event> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Some(Event::Closed),
            // On gaining the focus, winit makes up presses for the keys that are down.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return None };
                self.keyboard.event(code, event.state.is_pressed())
            }
            WindowEvent::CursorMoved { position, .. } => {
                Some(Event::Pointer(position.x as i32, position.y as i32))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let key = match button {
                    MouseButton::Left => Key::Click,
                    MouseButton::Right => Key::RightClick,
                    MouseButton::Middle => Key::MiddleClick,
                    _ => return None,
                };
                Some(if state.is_pressed() { Event::Down(key) } else { Event::Up(key) })
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled_steps -= match delta {
                    MouseScrollDelta::LineDelta(_, away) => away.into(),
                    MouseScrollDelta::PixelDelta(away) => away.y / PIXELS_PER_STEP,
                };
                let steps = self.scrolled_steps as i32;
                self.scrolled_steps = self.scrolled_steps.fract();
                (steps != 0).then_some(Event::Scroll(steps))
            }
            WindowEvent::Focused(has_focus) => {
                let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
                self.keyboard = Keyboard::default();
                (had_focus && !has_focus).then_some(Event::FocusLost)
            }
            _ => None,
        }
    }
}

impl ApplicationHandler<Stop> for Listener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(opener) = self.opener.take() {
            // Whoever has asked for the window is waiting for it.
            let _ = opener.send(self.open(event_loop));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match &event {
            WindowEvent::Resized(size) => self.tell(News::Resized((*size).into())),
            WindowEvent::Moved(_) => self.tell_frame_interval(),
            WindowEvent::DroppedFile(path) => self.tell(News::Dropped(path.clone())),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                let letters = event.text.iter().flat_map(|text| text.chars());
                letters.for_each(|letter| self.tell(News::Event(Event::Typed(letter))));
            }
            _ => {}
        }
        if let Some(event) = self.event_of(event) {
            self.tell(News::Event(event));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, Stop: Stop) {
        event_loop.exit();
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
        self.tell(News::Event(Event::Closed));
    }
}
