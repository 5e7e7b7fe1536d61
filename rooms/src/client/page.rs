//! What a page does in its own way: the WebSocket, the task, and keeping clear of panics.

use std::pin::Pin;
use std::sync::atomic::{AtomicU32, Ordering};

use futures_util::future::ready;
use futures_util::{FutureExt, Sink, SinkExt, Stream, StreamExt};
use matchbox_socket::MessageLoopFuture;
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

use super::error::Failure;

/// matchbox never closes a page's `RTCPeerConnection`, and panics when Chromium refuses the 501st.
const LINKS_EVER_MAX: u32 = 400;

pub(super) type Task<T> = Pin<Box<dyn Future<Output = T>>>;

/// Opens a WebSocket for text.
pub(super) async fn connect(
    url: String,
) -> Result<impl Stream<Item = String> + Sink<String>, Failure> {
    let (_, socket) = WsMeta::connect(url, None).await.map_err(|_| Failure::Unreachable)?;
    let socket = socket.with(|text| ready(Ok::<_, WsErr>(WsMessage::Text(text))));
    Ok(socket.filter_map(|message| match message {
        WsMessage::Text(text) => ready(Some(text)),
        WsMessage::Binary(_) => ready(None),
    }))
}

pub(super) fn spawn(task: super::RoomTask) {
    wasm_bindgen_futures::spawn_local(task);
}

/// The work of one link. A page cannot catch a panic.
pub(super) fn guard(work: MessageLoopFuture) -> Task<()> {
    Box::pin(work.map(drop))
}

/// The browser goes on with a handshake, and matchbox's callbacks throw or panic if their work has
/// been dropped. So it is leaked, no more than [`LINKS_EVER_MAX`] times.
pub(super) fn abandon_handshake(work: Task<()>) {
    std::mem::forget(work);
}

/// Counts a new link, unless the page has had too many.
pub(super) fn may_open_link() -> bool {
    static LINKS: AtomicU32 = AtomicU32::new(0);
    let one_more = |count| (count < LINKS_EVER_MAX).then_some(count + 1);
    LINKS.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).is_ok()
}
