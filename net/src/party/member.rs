//! `Member`: one machine of a party, as a lobby lists it.

use std::ops::Range;
use std::time::Duration;

use dacapo_sim::TICKS_PER_SECOND;

use super::mesh::MemberId;
use super::peers::Peers;
use super::roster::{Entry, Plan, Roster};

/// One machine of a party.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// It is short, and safe to print.
    pub name: String,
    /// Its seats in the match that is under way, or else in the next. A spectator has none.
    pub seats: Range<u8>,
    /// Whether it is this machine.
    pub is_own: bool,
    /// Whether it is the host.
    pub is_host: bool,
    /// Whether it is ready for the next match.
    pub is_ready: bool,
    /// The round trip from this machine to it.
    pub ping: Option<Duration>,
    /// Whether it is there.
    pub presence: Presence,
}

/// Whether a member is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// It is being heard.
    Here,
    /// It is fetching the offer, or the ticks that it has missed.
    CatchingUp,
    /// It has fallen silent, and is waited for this much longer.
    Missing(Duration),
    /// The match goes on without it, and its seats are idle. It may still come back.
    Away,
}

impl Member {
    pub(super) fn of(entry: &Entry, roster: &Roster, peers: &Peers, own: MemberId) -> Self {
        let id = entry.id();
        let seats = roster.playing().map_or(roster.next_seats_of(id), |plan| plan.seats_of(id));
        Self {
            name: match entry.name.as_str() {
                super::text::UNNAMED if seats.is_empty() => "Spectator".into(),
                super::text::UNNAMED => format!("Player {}", seats.start + 1),
                name => name.into(),
            },
            seats,
            is_own: id == own,
            is_host: id == roster.host,
            is_ready: entry.is_ready,
            ping: peers.round_trip_to(id),
            presence: presence(id, roster, peers),
        }
    }
}

fn presence(member: MemberId, roster: &Roster, peers: &Peers) -> Presence {
    let is_idle = roster.playing().is_some_and(|plan| {
        let has_stopped = peers.progress(member, plan.id).is_some_and(|it| it.ending.is_some());
        let is_left_out = plan.has_seat_for(member) && !plan.leg.has(member);
        is_left_out && (has_stopped || !peers.is_here(member))
    });
    let lacks_offer = peers.get(member).is_some_and(|it| it.status.offer != Some(roster.offer));
    if is_idle || peers.is_gone(member) {
        Presence::Away
    } else if peers.is_missing(member) {
        Presence::Missing(peers.wait_left_for(member))
    } else if lacks_offer || roster.playing().is_some_and(|plan| is_behind(member, plan, peers)) {
        Presence::CatchingUp
    } else {
        Presence::Here
    }
}

fn is_behind(member: MemberId, plan: &Plan, peers: &Peers) -> bool {
    let tick_of = |member| peers.progress(member, plan.id).map_or(0, |it| it.confirmed.tick.0);
    let furthest = plan.leg.machines.iter().map(|it| tick_of(it.member)).max().unwrap_or(0);
    furthest.saturating_sub(tick_of(member)) > 2 * TICKS_PER_SECOND
}
