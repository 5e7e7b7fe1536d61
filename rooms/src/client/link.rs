//! The WebRTC connection to one peer.
//!
//! Each link is a matchbox socket of its own, with that one peer in it. So a link can be closed
//! alone, starts with the newest TURN credentials, and outlives the connection to the server.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use futures_channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures_util::StreamExt;
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    Packet, PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig,
    SignalingError, Signaller, SignallerBuilder, WebRtcSocket,
};
use web_time::Instant;

use super::lock;
use super::platform::{self, Task};
use crate::protocol::{IceServers, Signal};

/// No more candidates than this are sent to a peer, or taken from one.
const CANDIDATES_MAX: usize = 24;
/// What matchbox calls the peer, since it is the only one.
const PEER: PeerId = PeerId(uuid::Uuid::nil());

pub(super) struct Link {
    socket: WebRtcSocket,
    /// It is gone once the link has closed.
    work: Option<Task<()>>,
    /// They are unbounded, but get only what [`Link::hear`] lets through.
    events: UnboundedSender<PeerEvent>,
    requests: UnboundedReceiver<PeerRequest>,
    stage: Stage,
    candidates_heard: usize,
    said: Vec<Signal>,
    pub(super) opened_at: Instant,
    pub(super) connected_at: Option<Instant>,
    /// When the offer and the answer had both been given, and the search for a route began.
    pub(super) searching_at: Option<Instant>,
    /// When a packet last came.
    pub(super) heard_at: Instant,
}

/// What the peer may signal next.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Offer,
    Answer,
    Candidates,
}

impl Link {
    /// Opens a link, which makes an offer unless it is given the peer's.
    pub(super) fn open(ice: &IceServers, offer: Option<Signal>, now: Instant) -> Self {
        let (events, events_out) = mpsc::unbounded();
        let (requests_in, requests) = mpsc::unbounded();
        let queues = Queues { events: events_out, requests: requests_in };
        let (username, credential) = ice.login.clone().unzip();
        let (socket, work) = WebRtcSocket::builder("")
            // Without this, matchbox would call Google's STUN servers.
            .ice_server(RtcIceServerConfig { urls: ice.urls.clone(), username, credential })
            .signaller_builder(Arc::new(Handover(Mutex::new(Some(queues)))))
            .signaling_keep_alive_interval(None)
            .add_unreliable_channel()
            .build();
        let mut link = Self {
            socket,
            work: Some(platform::guard(work)),
            events,
            requests,
            stage: if offer.is_some() { Stage::Offer } else { Stage::Answer },
            candidates_heard: 0,
            said: Vec::new(),
            opened_at: now,
            connected_at: None,
            searching_at: None,
            heard_at: now,
        };
        match offer {
            Some(offer) => link.hear(&offer),
            None => drop(link.events.unbounded_send(PeerEvent::NewPeer(PEER))),
        }
        link
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connected_at.is_some() && !self.is_closed()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.work.is_none()
    }

    /// Takes a signal from the peer, unless it comes out of turn.
    pub(super) fn hear(&mut self, signal: &Signal) {
        let data = match (self.stage, signal) {
            (Stage::Offer, Signal::Offer(_)) => PeerSignal::Offer(signal.webrtc_text()),
            (Stage::Answer, Signal::Answer { .. }) => PeerSignal::Answer(signal.webrtc_text()),
            (Stage::Candidates, Signal::Candidate(_)) if self.candidates_heard < CANDIDATES_MAX => {
                self.candidates_heard += 1;
                PeerSignal::IceCandidate(signal.webrtc_text())
            }
            _ => return,
        };
        self.stage = Stage::Candidates;
        let _ = self.events.unbounded_send(PeerEvent::Signal { sender: PEER, data });
    }

    pub(super) fn send(&mut self, packet: Vec<u8>) {
        if self.is_connected() {
            let _ = self.socket.channel_mut(0).try_send(packet.into(), PEER);
        }
    }

    /// Does the link's work, and hands over its signals for the peer and its packets from the peer.
    pub(super) fn poll(
        &mut self,
        context: &mut Context,
        now: Instant,
        mut signal: impl FnMut(Signal),
        mut packet: impl FnMut(Packet),
    ) {
        if self.work.as_mut().is_some_and(|work| work.as_mut().poll(context).is_ready()) {
            self.work = None;
        }
        while let Poll::Ready(Some(request)) = self.requests.poll_next_unpin(context) {
            for new in signals_in(request) {
                // A browser names a candidate both in its description and on its own.
                if self.said.len() <= CANDIDATES_MAX && !self.said.contains(&new) {
                    self.said.push(new.clone());
                    signal(new);
                }
            }
        }
        if self.stage == Stage::Candidates && !self.said.is_empty() {
            self.searching_at.get_or_insert(now);
        }
        while let Poll::Ready(Some((_, state))) = self.socket.poll_next_unpin(context) {
            match state {
                PeerState::Connected => self.connected_at = Some(now),
                PeerState::Disconnected => self.work = None,
            }
        }
        while let Poll::Ready(Some((_, bytes))) =
            self.socket.channel_mut(0).poll_next_unpin(context)
        {
            self.heard_at = now;
            packet(bytes);
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(work) = self.work.take().filter(|_| self.connected_at.is_none()) {
            platform::abandon_handshake(work);
        }
    }
}

fn signals_in(request: PeerRequest) -> Vec<Signal> {
    match request {
        PeerRequest::Signal { data: PeerSignal::Offer(sdp) | PeerSignal::Answer(sdp), .. } => {
            Signal::all_in_sdp(&sdp).unwrap_or_default()
        }
        PeerRequest::Signal { data: PeerSignal::IceCandidate(json), .. } => {
            Signal::of_candidate_json(&json).into_iter().collect()
        }
        PeerRequest::KeepAlive => Vec::new(),
    }
}

/// What matchbox takes for its signalling server.
#[derive(Debug)]
struct Queues {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerRequest>,
}

/// Hands the queues to matchbox, which asks once.
#[derive(Debug)]
struct Handover(Mutex<Option<Queues>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for Handover {
    async fn new_signaller(
        &self,
        _attempts: Option<u16>,
        _url: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        match lock(&self.0).take() {
            Some(queues) => Ok(Box::new(queues)),
            None => Err(SignalingError::UserImplementationError("the queues are in use".into())),
        }
    }
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for Queues {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        self.requests.unbounded_send(request).map_err(|_| SignalingError::StreamExhausted)
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.events.next().await.ok_or(SignalingError::StreamExhausted)
    }
}
