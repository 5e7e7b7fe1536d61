//! The event loop on macOS, which allows it only on the main thread. A title bar is dragged there
//! without holding that thread.

use std::time::Duration;

use dacapo_media::FrontendError;
use winit::event_loop::EventLoop;
use winit::platform::pump_events::EventLoopExtPumpEvents;

use crate::failure;
use crate::listener::{Listener, Stop};

pub struct Running {
    event_loop: EventLoop<Stop>,
    listener: Listener,
}

impl Running {
    pub fn start(listener: Listener) -> Result<Self, FrontendError> {
        let event_loop = EventLoop::with_user_event().build().map_err(failure)?;
        let mut running = Self { event_loop, listener };
        // The first pump opens the window.
        running.pump();
        Ok(running)
    }

    pub fn pump(&mut self) {
        self.event_loop.pump_app_events(Some(Duration::ZERO), &mut self.listener);
    }
}
