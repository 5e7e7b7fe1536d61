//! What a native program does in its own way: the WebSocket, the thread, and surviving a panic.

use std::io::ErrorKind;
use std::panic::AssertUnwindSafe;
use std::pin::Pin;

use async_tungstenite::smol::connect_async_with_config;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{Error, Message};
use futures_util::future::ready;
use futures_util::{FutureExt, Sink, SinkExt, Stream, StreamExt};
use matchbox_socket::MessageLoopFuture;

use super::error::Failure;
use crate::protocol::NOTICE_BYTES_MAX;

pub(super) type Task<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Opens a WebSocket for text. Its stream ends at the first error.
pub(super) async fn connect(
    url: String,
) -> Result<impl Stream<Item = String> + Sink<String>, Failure> {
    let limits = WebSocketConfig::default()
        .read_buffer_size(NOTICE_BYTES_MAX)
        .max_frame_size(Some(NOTICE_BYTES_MAX))
        .max_message_size(Some(NOTICE_BYTES_MAX));
    let connected = connect_async_with_config(url, Some(limits)).await;
    let (socket, _) = connected.map_err(|error| match error {
        // That is how rustls reports a handshake that it has refused.
        Error::Io(error) if error.kind() == ErrorKind::InvalidData => Failure::Certificate,
        // A proxy answers so when the server behind it is down.
        Error::Http(response) if response.status().is_server_error() => Failure::Unreachable,
        Error::Http(_) | Error::HttpFormat(_) => Failure::NotARoomServer,
        _ => Failure::Unreachable,
    })?;
    Ok(socket
        .with(|text: String| ready(Ok::<_, Error>(Message::text(text))))
        .take_while(|message| ready(message.is_ok()))
        .filter_map(|message| match message {
            Ok(Message::Text(text)) => ready(Some(text.as_str().to_owned())),
            _ => ready(None),
        }))
}

pub(super) fn spawn(task: super::RoomTask) {
    // If there is no thread to be had, the task is dropped, which its room reports.
    let _ = std::thread::Builder::new().name("room".into()).spawn(|| task.run());
}

/// The work of one link. A panic in it ends that link alone.
pub(super) fn guard(work: MessageLoopFuture) -> Task<()> {
    Box::pin(AssertUnwindSafe(work).catch_unwind().map(drop))
}

/// Dropping a link's work closes its connection, at any stage.
pub(super) fn abandon_handshake(work: Task<()>) {
    drop(work);
}

/// A closed link leaves nothing behind, so there may always be another.
pub(super) fn may_open_link() -> bool {
    true
}
