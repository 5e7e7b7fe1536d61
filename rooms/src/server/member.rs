//! Talks to one client over its WebSocket, from its hello until it goes.

use std::time::Instant;

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::sync::mpsc;
use tokio::time::{interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::limits::{Allowance, Source};
use super::rooms::Stay;
use super::{Shared, lock};
use crate::protocol::{Notice, REQUEST_BYTES_MAX, Refusal, Request};

type Socket = WebSocketStream<TokioIo<Upgraded>>;

/// Serves a client. One that comes with a `refusal` is only told of that.
pub(super) async fn serve(
    shared: &Shared,
    stream: Upgraded,
    source: Source,
    refusal: Option<Refusal>,
) {
    let limits = WebSocketConfig::default()
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_write_buffer_size(16 * 1024)
        .max_frame_size(Some(REQUEST_BYTES_MAX))
        .max_message_size(Some(REQUEST_BYTES_MAX));
    let mut socket =
        Socket::from_raw_socket(TokioIo::new(stream), Role::Server, Some(limits)).await;
    let patience = shared.config.patience();
    let Ok(Some(Ok(Message::Text(first)))) = timeout(patience, socket.next()).await else { return };
    let entered = match (Request::read(&first), refusal) {
        (Some(Request::OtherVersion(_)), _) => Err(Refusal::Version),
        (Some(Request::Hello(_)), Some(refusal)) => Err(refusal),
        (Some(Request::Hello(hello)), None) => {
            lock(&shared.rooms).enter(hello, source, &shared.config, Instant::now())
        }
        _ => return,
    };
    match entered {
        Ok((stay, notices)) => {
            converse(shared, &mut socket, stay, notices).await;
            lock(&shared.rooms).leave(stay, Instant::now());
        }
        Err(refusal) => drop(say(shared, &mut socket, Notice::Refused(refusal).to_string()).await),
    }
    let _ = timeout(patience, socket.close(None)).await;
}

/// Ends when the member goes, falls silent, breaks a rule, or is put out of its room.
async fn converse(
    shared: &Shared,
    socket: &mut Socket,
    stay: Stay,
    mut notices: mpsc::Receiver<String>,
) -> Option<()> {
    let config = &shared.config;
    let mut heard_at = Instant::now();
    let mut allowance = Allowance::new(heard_at);
    let mut pings = interval_at((heard_at + config.patience()).into(), config.patience());
    loop {
        tokio::select! {
            notice = notices.recv() => say(shared, socket, notice?).await?,
            _ = pings.tick() => {
                if heard_at.elapsed() >= config.silence_max {
                    return None;
                }
                say(shared, socket, Notice::Ping.to_string()).await?;
            }
            message = socket.next() => {
                heard_at = Instant::now();
                if !allowance.has_one(config.messages_per_minute_max, heard_at) {
                    return None;
                }
                allowance.spend(config.messages_per_minute_max, heard_at);
                match message?.ok()? {
                    Message::Text(text) => match Request::read(&text)? {
                        Request::To(id, signal) => {
                            lock(&shared.rooms).relay(stay, id, signal, heard_at);
                        }
                        Request::Pong => {}
                        Request::Hello(_) | Request::OtherVersion(_) => return None,
                    },
                    Message::Ping(_) | Message::Pong(_) => {}
                    _ => return None,
                }
                // The receiver gets its turn to write, so that a burst does not fill its queue.
                tokio::task::yield_now().await;
            }
        }
    }
}

async fn say(shared: &Shared, socket: &mut Socket, text: String) -> Option<()> {
    timeout(shared.config.patience(), socket.send(Message::text(text))).await.ok()?.ok()
}
