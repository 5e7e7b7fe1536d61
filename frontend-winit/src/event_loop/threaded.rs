//! The event loop, on a thread of its own. Windows holds that thread for as long as a title bar is
//! dragged, and the game goes on meanwhile.

use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use dacapo_media::FrontendError;
use winit::error::EventLoopError;
use winit::event_loop::{EventLoop, EventLoopProxy};
#[cfg(windows)]
use winit::platform::windows::EventLoopBuilderExtWindows;
#[cfg(not(windows))]
use winit::platform::x11::EventLoopBuilderExtX11;

use crate::failure;
use crate::listener::{Listener, Stop};

pub struct Running {
    proxy: EventLoopProxy<Stop>,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    pub fn start(mut listener: Listener) -> Result<Self, FrontendError> {
        let (sender, started) = mpsc::channel();
        let run = move || match EventLoop::with_user_event().with_any_thread(true).build() {
            Ok(event_loop) => {
                let _ = sender.send(Ok(event_loop.create_proxy()));
                // Whatever has ended it, the listener says that the window is closed.
                let _ = event_loop.run_app(&mut listener);
            }
            Err(error) => _ = sender.send(Err(cause_of(&error))),
        };
        let thread = thread::Builder::new().name("window".into()).spawn(run).map_err(failure)?;
        Ok(Self { proxy: started.recv().map_err(failure)??, thread: Some(thread) })
    }

    /// Events come by themselves.
    pub fn pump(&mut self) {}
}

impl Drop for Running {
    fn drop(&mut self) {
        // Neither can fail, unless the thread has ended already.
        let _ = self.proxy.send_event(Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// winit puts the path of its own source in front of the cause.
fn cause_of(error: &EventLoopError) -> FrontendError {
    let message = error.to_string();
    failure(message.split_once(": ").map_or(&*message, |(_, cause)| cause))
}
