//! Long work that is done in slices, between the frames of a game or on a thread.
//!
//! The work is an ordinary `async` function that calls [`Progress::pause`] every few milliseconds.
//! Nothing ever waits for anything, so there is no runtime: a slice is one poll.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

/// Work that has been begun.
pub struct Task<T> {
    future: Pin<Box<dyn Future<Output = T> + Send>>,
    progress: Progress,
}

/// What a task is doing, and how much of that is done. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<(&'static str, f32)>>);

impl<T> Task<T> {
    /// Does nothing until it is told to [`work`](Self::work).
    pub fn new<F>(work: impl FnOnce(Progress) -> F) -> Self
    where
        F: Future<Output = T> + Send + 'static,
    {
        let progress = Progress::default();
        Self { future: Box::pin(work(progress.clone())), progress }
    }

    /// A task that does this one, and then goes on with its result.
    pub fn then<F>(self, next: impl FnOnce(T, Progress) -> F + Send + 'static) -> Task<F::Output>
    where
        T: Send + 'static,
        F: Future + Send + 'static,
    {
        let Self { future, progress } = self;
        let shared = progress.clone();
        Task { future: Box::pin(async move { next(future.await, shared).await }), progress }
    }

    /// Does one slice. After it has returned the result, it must not be called again.
    pub fn work(&mut self) -> Option<T> {
        poll(self.future.as_mut())
    }

    /// How far it has come.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl Progress {
    /// What is being done, in words, and how much of it is done, from 0 to 1.
    pub fn get(&self) -> (&'static str, f32) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends a slice, with `done` of `total` parts behind it.
    pub async fn pause(&self, doing: &'static str, done: u64, total: u64) {
        let share = (done as f32 / total.max(1) as f32).min(1.0);
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (doing, share);
        let mut polls = [Poll::Pending, Poll::Ready(())].into_iter();
        std::future::poll_fn(|_| polls.next().unwrap_or(Poll::Ready(()))).await;
    }
}

/// Does all the slices of some work at once.
pub fn finish<T>(work: impl AsyncFnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let mut future = pin!(work(&progress));
    loop {
        if let Some(result) = poll(future.as_mut()) {
            return result;
        }
    }
}

/// `None` if the work panics.
pub(crate) async fn catching<T>(work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    std::future::poll_fn(|context| {
        let polled = catch_unwind(AssertUnwindSafe(|| work.as_mut().poll(context)));
        polled.map_or(Poll::Ready(None), |polled| polled.map(Some))
    })
    .await
}

fn poll<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}
