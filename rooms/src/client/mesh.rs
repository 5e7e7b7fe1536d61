//! The links to all the other members of a room.

use std::task::Context;
use std::time::Duration;

use web_time::Instant;

use super::error::Failure;
use super::link::Link;
use super::platform;
use crate::protocol::{IceServers, Id, MEMBERS_MAX, Signal};

/// There is space for every member, and for as many again who have lost the server.
const LINKS_MAX: usize = 2 * MEMBERS_MAX;
/// A link that has not connected by then never will. In a page, matchbox holds back an offer or an
/// answer until every STUN server has replied, for which Chromium waits up to 40 seconds.
pub(super) const HANDSHAKE_MAX: Duration = Duration::from_secs(100);
/// A peer that has left the server is kept for as long as it is not silent for this long.
const STRAY_SILENCE_MAX: Duration = Duration::from_secs(10);
/// A handshake of this age may still succeed, and is spared by a reconnect.
const HANDSHAKE_YOUNG: Duration = Duration::from_secs(15);
/// A link that connected so lately has had no time to be heard, and is spared too.
const CONNECTION_YOUNG: Duration = Duration::from_secs(1);
/// A member may start over no sooner than this, since each link costs keys and sockets.
const REOPENING_GAP_MIN: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Mesh {
    pub(super) ice: IceServers,
    /// The other members, as the server last had them.
    pub(super) members: Vec<Id>,
    links: Vec<(Id, Link)>,
}

impl Mesh {
    /// Makes an offer to a member who has arrived, unless its link has outlived its absence.
    pub(super) fn meet(&mut self, id: Id, now: Instant) -> Result<(), Failure> {
        if self.members.contains(&id) || self.members.len() >= MEMBERS_MAX - 1 {
            return Ok(());
        }
        self.members.push(id);
        if self.connected().any(|it| it == id) { Ok(()) } else { self.open(id, None, now) }
    }

    /// Notes that a member has left the server. A link that works is kept.
    pub(super) fn part(&mut self, id: Id) {
        self.members.retain(|&it| it != id);
        self.links.retain(|(it, link)| *it != id || link.is_connected());
    }

    pub(super) fn hear(&mut self, from: Id, signal: Signal, now: Instant) -> Result<(), Failure> {
        if !self.members.contains(&from) {
            return Ok(());
        }
        match (self.link(from), &signal) {
            (Some(link), Signal::Offer(_)) if now - link.opened_at < REOPENING_GAP_MIN => {}
            // One who makes an offer has no link to us, whatever we have to it.
            (_, Signal::Offer(_)) => return self.open(from, Some(signal), now),
            (Some(link), _) => link.hear(&signal),
            (None, _) => {}
        }
        Ok(())
    }

    pub(super) fn send(&mut self, to: Id, packet: Vec<u8>) {
        if let Some(link) = self.link(to) {
            link.send(packet);
        }
    }

    pub(super) fn connected(&self) -> impl Iterator<Item = Id> {
        self.links.iter().filter(|(_, link)| link.is_connected()).map(|(id, _)| *id)
    }

    /// When the latest search for a route began.
    pub(super) fn searching_at(&self) -> Option<Instant> {
        self.links.iter().filter_map(|(_, link)| link.searching_at).max()
    }

    /// Whether some link is too new to be judged by its silence.
    pub(super) fn has_young_link(&self, now: Instant) -> bool {
        self.links.iter().any(|(_, link)| match link.connected_at {
            Some(connected_at) => now - connected_at < CONNECTION_YOUNG,
            None => now - link.opened_at < HANDSHAKE_YOUNG,
        })
    }

    /// Forgets the handshakes that are under way, whose signals may have been lost.
    pub(super) fn drop_handshakes(&mut self) {
        self.links.retain(|(_, link)| link.is_connected());
    }

    /// Does every link's work, and drops those that are of no more use.
    pub(super) fn poll(
        &mut self,
        context: &mut Context,
        now: Instant,
        mut signal: impl FnMut(Id, Signal),
        mut packet: impl FnMut(Id, &[u8]),
    ) {
        self.links.retain_mut(|(id, link)| {
            link.poll(context, now, |it| signal(*id, it), |it| packet(*id, &it));
            match link.is_connected() {
                true => self.members.contains(id) || now - link.heard_at < STRAY_SILENCE_MAX,
                false => !link.is_closed() && now - link.opened_at < HANDSHAKE_MAX,
            }
        });
    }

    fn link(&mut self, id: Id) -> Option<&mut Link> {
        self.links.iter_mut().find(|(it, _)| *it == id).map(|(_, link)| link)
    }

    fn open(&mut self, id: Id, offer: Option<Signal>, now: Instant) -> Result<(), Failure> {
        if !platform::may_open_link() {
            // The links that it has are still good.
            return self.connected().next().map(drop).ok_or(Failure::TooManyLinks);
        }
        self.links.retain(|(it, _)| *it != id);
        // Of those who have left the server, the last to come makes way.
        if self.links.len() >= LINKS_MAX
            && let Some(stray) = self.links.iter().rposition(|(it, _)| !self.members.contains(it))
        {
            self.links.remove(stray);
        }
        self.links.push((id, Link::open(&self.ice, offer, now)));
        Ok(())
    }
}
