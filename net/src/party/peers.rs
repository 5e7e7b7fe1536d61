//! `Peers`: what each member has last said of itself, and who is still there.

use std::collections::BTreeMap;
use std::time::Duration;

use super::mesh::{Machine, MemberId};
use super::message::{Clocks, Progress, Status};
use super::{ABSENCE_MAX, text};

/// One who has been silent for this long is shown as missing.
const MISSING_AFTER: Duration = Duration::from_secs(1);
/// Between matches, one who has been silent for this long has gone.
const LOBBY_ABSENCE_MAX: Duration = Duration::from_secs(15);
const ROUND_TRIP_MAX: Duration = Duration::from_secs(5);

/// This machine is among them, so that the host treats itself as it does the others.
#[derive(Default)]
pub struct Peers {
    known: BTreeMap<MemberId, Peer>,
    silences: BTreeMap<MemberId, Duration>,
    pub is_playing: bool,
}

pub struct Peer {
    pub machine: Machine,
    pub status: Status,
    pub round_trip: Option<Duration>,
    has_left: bool,
    /// Its clock less ours, as its last status arrived.
    clock_offset_ms: Option<u32>,
}

impl Peers {
    pub fn get(&self, member: MemberId) -> Option<&Peer> {
        self.known.get(&member)
    }

    /// A member's progress, if that is in this match.
    pub fn progress(&self, member: MemberId, plan: u64) -> Option<Progress> {
        self.get(member)?.status.progress.filter(|progress| progress.plan == plan)
    }

    /// Takes up a status, unless a later one has come before it.
    pub fn note(&mut self, machine: Machine, mut status: Status) -> Option<&mut Peer> {
        status.name = text::name(&status.name);
        let before = self.known.get(&machine.member).filter(|peer| peer.machine == machine);
        if before.is_some_and(|peer| peer.status.serial > status.serial) {
            return None;
        }
        let peer = Peer {
            machine,
            status,
            round_trip: before.and_then(|peer| peer.round_trip),
            has_left: before.is_some_and(|peer| peer.has_left),
            clock_offset_ms: None,
        };
        self.known.insert(machine.member, peer);
        self.known.get_mut(&machine.member)
    }

    pub fn note_farewell(&mut self, machine: Machine) {
        let peer = self.known.get_mut(&machine.member).filter(|peer| peer.machine == machine);
        peer.into_iter().for_each(|peer| peer.has_left = true);
    }

    /// Says how long each member has been silent. All others are forgotten.
    pub fn set_silences(&mut self, silences: BTreeMap<MemberId, Duration>) {
        self.known.retain(|member, _| silences.contains_key(member));
        self.silences = silences;
    }

    pub fn silence_of(&self, member: MemberId) -> Duration {
        self.silences.get(&member).copied().unwrap_or_default()
    }

    pub fn has_left(&self, member: MemberId) -> bool {
        self.get(member).is_some_and(|peer| peer.has_left)
    }

    pub fn is_here(&self, member: MemberId) -> bool {
        self.get(member).is_some_and(|peer| !peer.has_left) && !self.is_missing(member)
    }

    pub fn is_missing(&self, member: MemberId) -> bool {
        self.silence_of(member) >= MISSING_AFTER
    }

    /// Whether it has said goodbye, or has been waited for long enough.
    pub fn is_gone(&self, member: MemberId) -> bool {
        self.has_left(member) || self.wait_left_for(member).is_zero()
    }

    pub fn wait_left_for(&self, member: MemberId) -> Duration {
        let patience = if self.is_playing { ABSENCE_MAX } else { LOBBY_ABSENCE_MAX };
        patience.saturating_sub(self.silence_of(member))
    }

    pub fn round_trip_to(&self, member: MemberId) -> Option<Duration> {
        self.get(member)?.round_trip
    }

    pub fn clocks_for(&self, member: MemberId, now: Duration) -> Clocks {
        let sent_ms = clock_ms(now);
        let offset_ms = self.get(member).and_then(|peer| peer.clock_offset_ms);
        Clocks { sent_ms, echo_ms: offset_ms.map(|offset_ms| sent_ms.wrapping_add(offset_ms)) }
    }
}

impl Peer {
    pub fn time(&mut self, clocks: Clocks, now: Duration) {
        let now_ms = clock_ms(now);
        self.clock_offset_ms = Some(clocks.sent_ms.wrapping_sub(now_ms));
        let trip = clocks.echo_ms.map(|it| Duration::from_millis(now_ms.wrapping_sub(it).into()));
        if let Some(trip) = trip.filter(|&trip| trip <= ROUND_TRIP_MAX) {
            self.round_trip = Some(self.round_trip.map_or(trip, |mean| (mean * 7 + trip) / 8));
        }
    }

    /// The host whose roster it has.
    pub fn host(&self) -> Option<MemberId> {
        self.status.following.map(|(host, _)| host)
    }
}

/// It wraps round after 49 days, which does no harm to a difference.
fn clock_ms(now: Duration) -> u32 {
    now.as_millis() as u32
}
