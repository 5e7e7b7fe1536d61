//! `Speaker`: keeps a mixer playing on the default sound device, as devices come and go.

mod output;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dacapo_media::{FrontendError, Mixer};
use output::Output;

/// How often the device is looked at.
const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// With no device, one is looked for after this many of those.
const LOOKS_PER_TRY: u32 = 20;

/// Opening a device can take long, so a thread of its own does that.
pub struct Speaker {
    /// Whether each new device could be opened. Of tries that fail in a row, only the first is told.
    news: Receiver<Result<(), FrontendError>>,
    /// The thread ends when the sender is dropped.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

struct DeviceThread {
    mixer: Arc<Mutex<Mixer>>,
    opened: Instant,
    news: Sender<Result<(), FrontendError>>,
    stop: Receiver<()>,
}

impl Speaker {
    /// Also says whether there is a device now. `opened` is the zero of the frontend's clock.
    pub fn open(mixer: Mixer, opened: Instant) -> (Self, Result<(), FrontendError>) {
        let ((tell, news), (stopper, stop)) = (mpsc::channel(), mpsc::channel());
        let device_thread =
            DeviceThread { mixer: Arc::new(Mutex::new(mixer)), opened, news: tell, stop };
        let thread = thread::Builder::new().name("speaker".into()).spawn(|| device_thread.run());
        let first_try =
            news.recv().unwrap_or_else(|_| Err(FrontendError("its thread has failed".into())));
        (Self { news, thread: thread.ok().map(|thread| (stopper, thread)) }, first_try)
    }

    /// Whether the device has gone since this was last asked, with no other to take its place.
    pub fn take_loss(&self) -> bool {
        self.news.try_recv().is_ok_and(|opened| opened.is_err())
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some((stopper, thread)) = self.thread.take() {
            drop(stopper);
            // Its panic, if it had one, has been printed.
            let _ = thread.join();
        }
    }
}

impl DeviceThread {
    fn run(self) {
        let mut is_silent = false;
        loop {
            let output = Output::open(Arc::clone(&self.mixer), self.opened);
            let was_silent = std::mem::replace(&mut is_silent, output.is_err());
            if !(was_silent && is_silent) {
                // The receiver goes only after this thread.
                let _ = self.news.send(output.as_ref().map(drop).map_err(Clone::clone));
            }
            let goes_on = match output {
                Ok(output) => self.watch(output),
                Err(_) => (0..LOOKS_PER_TRY).all(|_| self.play_to_nobody()),
            };
            if !goes_on {
                return;
            }
        }
    }

    /// Waits until the device is lost. Like the two below, it returns false once it is time to stop.
    fn watch(&self, mut output: Output) -> bool {
        while self.wait() {
            if output.is_lost() {
                return true;
            }
        }
        false
    }

    /// The mixer's time goes on, or else all that it has missed would sound when a device comes.
    fn play_to_nobody(&self) -> bool {
        const RATE: u32 = 48_000;
        let mut frames = [[0.0; 2]; RATE as usize * LOOK_INTERVAL.as_millis() as usize / 1000];
        if let Ok(mut mixer) = self.mixer.lock() {
            mixer.render(&mut frames, RATE);
        }
        self.wait()
    }

    fn wait(&self) -> bool {
        self.stop.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout)
    }
}
