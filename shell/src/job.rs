//! `Job`: a task that is under way, on a thread if the host lends one and else in slices.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use dacapo_media::task::{Progress, Task};
use dacapo_replay::guarded;
use dacapo_sim::Tick;

use crate::error::{Error, Result};
use crate::platform::Platform;

/// Dropping it ends the work after its present slice.
pub struct Job<T> {
    worker: Worker<T>,
    pub progress: Progress,
}

enum Worker<T> {
    Here(Task<Result<T>>),
    Thread {
        result: Receiver<Result<T>>,
        /// The thread stops when this has gone.
        _is_wanted: Arc<()>,
    },
    Done,
}

impl<T: Send + 'static> Job<T> {
    pub fn new(mut task: Task<Result<T>>, platform: &Platform) -> Self {
        let Some(spawn) = &platform.spawn else { return Self::here(task) };
        let progress = task.progress().clone();
        let (sender, result) = mpsc::channel();
        let is_wanted = Arc::new(());
        let owner = Arc::downgrade(&is_wanted);
        spawn(Box::new(move || {
            while owner.strong_count() > 0 {
                if let Some(result) = work(&mut task) {
                    // If this fails, nobody wants the result any more.
                    return drop(sender.send(result));
                }
            }
        }));
        Self { worker: Worker::Thread { result, _is_wanted: is_wanted }, progress }
    }

    /// A job that is done in slices even if there are threads.
    pub fn here(task: Task<Result<T>>) -> Self {
        Self { progress: task.progress().clone(), worker: Worker::Here(task) }
    }

    /// Does a slice, or looks whether the thread has finished. It gives the result once.
    pub fn poll(&mut self) -> Option<Result<T>> {
        let result = match &mut self.worker {
            Worker::Here(task) => work(task)?,
            Worker::Thread { result, .. } => match result.try_recv() {
                Ok(result) => result,
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => Err(Error::new("no thread could do the work")),
            },
            Worker::Done => return None,
        };
        self.worker = Worker::Done;
        Some(result)
    }

    /// Whether it gets on only when it is polled.
    pub fn is_busy(&self) -> bool {
        matches!(self.worker, Worker::Here(_))
    }
}

/// The guard keeps a decoder's panic on a damaged file from being printed.
fn work<T>(task: &mut Task<Result<T>>) -> Option<Result<T>> {
    guarded(Tick::ZERO, || task.work()).unwrap_or_else(|crash| Some(Err(crash.into())))
}
