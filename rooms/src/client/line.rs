//! One connection to the room server, from dialling until it is lost.

use std::pin::pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_channel::mpsc;
use futures_util::future::poll_fn;
use futures_util::{Sink, Stream, StreamExt};
use web_time::Instant;

use super::error::Failure;
use super::platform::{self, Task};
use crate::protocol::{Hello, Notice, Request};

/// A server that takes nothing is not sent more than this.
const QUEUED_REQUESTS_MAX: usize = 512;
/// A server that floods is read no faster than these are dealt with.
const QUEUED_NOTICES_MAX: usize = 16;

pub(super) struct Line {
    /// It ends with what a loss means, if the server has not let us in.
    work: Option<Task<Failure>>,
    loss: Failure,
    requests: mpsc::Sender<String>,
    notices: mpsc::Receiver<Option<Notice>>,
    heard_at: Instant,
}

/// What has happened on a line.
pub(super) enum Event {
    Said(Notice),
    /// The server said something that is no notice of this version.
    Garbled,
    Lost(Failure),
}

impl Line {
    pub(super) fn dial(url: String, hello: Hello, now: Instant) -> Self {
        let (requests, to_send) = mpsc::channel(QUEUED_REQUESTS_MAX);
        let (received, notices) = mpsc::channel(QUEUED_NOTICES_MAX);
        let work = Box::pin(async move {
            match platform::connect(url).await {
                Ok(socket) => carry(socket, to_send, received).await,
                Err(failure) => return failure,
            };
            Failure::Unreachable
        });
        let loss = Failure::Unreachable;
        let mut line = Self { work: Some(work), loss, requests, notices, heard_at: now };
        line.send(&Request::Hello(hello));
        line
    }

    pub(super) fn send(&mut self, request: &Request) {
        // A line whose queue is full is as good as lost, and will soon be seen to be.
        let _ = self.requests.try_send(request.to_string());
    }

    pub(super) fn silence(&self, now: Instant) -> Duration {
        now - self.heard_at
    }

    pub(super) fn poll(&mut self, context: &mut Context, now: Instant) -> Poll<Event> {
        if let Some(Poll::Ready(loss)) = self.work.as_mut().map(|it| it.as_mut().poll(context)) {
            self.work = None;
            self.loss = loss;
        }
        self.notices.poll_next_unpin(context).map(|notice| {
            self.heard_at = now;
            match notice {
                Some(Some(notice)) => Event::Said(notice),
                Some(None) => Event::Garbled,
                None => Event::Lost(self.loss.clone()),
            }
        })
    }
}

/// Moves messages between the socket and the queues, until the socket ends.
async fn carry(
    socket: impl Stream<Item = String> + Sink<String>,
    mut to_send: mpsc::Receiver<String>,
    mut received: mpsc::Sender<Option<Notice>>,
) {
    let mut socket = pin!(socket);
    poll_fn(|context| {
        // A write that fails is not the end, since the server's last words may still be unread.
        while let Poll::Ready(Ok(())) = socket.as_mut().poll_ready(context)
            && let Poll::Ready(Some(text)) = to_send.poll_next_unpin(context)
        {
            let _ = socket.as_mut().start_send(text);
        }
        let _ = socket.as_mut().poll_flush(context);
        while let Poll::Ready(Ok(())) = received.poll_ready(context)
            && let Poll::Ready(text) = socket.as_mut().poll_next(context)
        {
            let Some(text) = text else { return Poll::Ready(()) };
            let _ = received.start_send(Notice::read(&text));
        }
        Poll::Pending
    })
    .await;
}
