//! The host's decisions: who is admitted, who sits where, when a match begins, and who plays each leg.

use dacapo_sim::{TICKS_PER_SECOND, Tick};

use super::MEMBERS_MAX;
use super::mesh::{Machine, MemberId, Mesh, PublicKey, random};
use super::message::{Progress, Refusal, Status};
use super::peers::Peers;
use super::play::Match;
use super::roster::{Entry, Leg, Plan, Roster};
use crate::online::Ending;

/// One who comes back is taken into the game when they are no further behind than this.
const CAUGHT_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// Who should be the host. When one has gone, it is the player who has been there the longest.
pub fn rightful(roster: &Roster, peers: &Peers) -> Option<MemberId> {
    if !peers.is_gone(roster.host) {
        // It may have given way to another, or have come back from a new process with no roster.
        match peers.get(roster.host).map(|peer| peer.host()) {
            None => return Some(roster.host),
            Some(Some(followed)) if followed == roster.host || roster.is_player(followed) => {
                return Some(followed);
            }
            Some(_) => {}
        }
    }
    let can_host = |&member: &MemberId| {
        let has_offer = peers.get(member).is_some_and(|it| it.status.offer == Some(roster.offer));
        member != roster.host && roster.is_player(member) && has_offer && !peers.is_gone(member)
    };
    roster.members.iter().map(Entry::id).find(can_host)
}

pub fn admit(roster: &mut Roster, key: PublicKey, status: &Status) -> Result<(), Refusal> {
    if roster.members.len() >= MEMBERS_MAX {
        return Err(Refusal::Full);
    }
    let free = roster.terms.seats_max.saturating_sub(roster.seats_taken());
    if status.seats > 0 && free == 0 {
        return Err(Refusal::NoSeat);
    }
    let name = status.name.clone();
    let seats = status.seats.min(free);
    roster.members.push(Entry { key, name, seats, is_ready: false, address: None });
    roster.revision = roster.revision.wrapping_add(1);
    Ok(())
}

/// Brings the roster up to date with what the members have said. `own` is the host's match.
pub fn revise(roster: &mut Roster, peers: &Peers, mesh: &Mesh, own: Option<&Match>) {
    let before = roster.clone();
    revise_members(roster, peers, mesh);
    match roster.plan.as_mut().filter(|plan| !plan.is_over) {
        Some(plan) => {
            let own = own.filter(|own| own.id() == plan.id);
            own.into_iter().for_each(|own| revise_plan(plan, peers, own));
        }
        None => begin_if_all_are_ready(roster, peers),
    }
    if *roster != before {
        roster.revision = roster.revision.wrapping_add(1);
    }
}

fn revise_members(roster: &mut Roster, peers: &Peers, mesh: &Mesh) {
    let Roster { host, round, offer, .. } = *roster;
    let playing = roster.playing().cloned();
    let holds_seat = |member| playing.as_ref().is_some_and(|it| it.has_seat_for(member));
    roster.members.retain(|it| it.id() == host || holds_seat(it.id()) || !peers.is_gone(it.id()));

    let mut free = roster.terms.seats_max;
    for entry in &mut roster.members {
        let wanted = peers.get(entry.id()).map_or(entry.seats, |peer| peer.status.seats);
        entry.seats = entry.seats.min(wanted).min(free);
        free -= entry.seats;
    }
    // Those who ask for more get only what the others have left.
    for entry in &mut roster.members {
        let Some(peer) = peers.get(entry.id()) else { continue };
        let more = peer.status.seats.saturating_sub(entry.seats).min(free);
        free -= more;
        entry.seats += more;
        entry.name.clone_from(&peer.status.name);
        entry.is_ready = peer.status.ready_for == Some(round) && peer.status.offer == Some(offer);
        entry.address = mesh.address_of(entry.id());
    }
    let follows =
        |member| peers.is_here(member) && peers.get(member).and_then(|it| it.host()) == Some(host);
    let players = roster.members.iter().map(Entry::id).filter(|&it| roster.is_player(it));
    roster.followers = players.filter(|&member| follows(member)).count() as u8;
}

fn begin_if_all_are_ready(roster: &mut Roster, peers: &Peers) {
    let seated: Vec<_> = roster.members.iter().filter(|entry| entry.seats > 0).collect();
    let machine_of = |entry: &&Entry| {
        let is_ready = entry.is_ready && peers.is_here(entry.id());
        peers.get(entry.id()).filter(|_| is_ready).map(|peer| peer.machine)
    };
    let Some(machines) = seated.iter().map(machine_of).collect::<Option<Vec<_>>>() else { return };
    if machines.is_empty() || roster.seats_taken() < roster.terms.seats_min {
        return;
    }
    // A seed is short enough to tell a friend.
    let seed = roster.terms.seed.unwrap_or_else(|| u64::from_le_bytes(random()) % 1_000_000_000);
    roster.plan = Some(Plan {
        id: u64::from_le_bytes(random()),
        seed,
        last_tick: roster.terms.last_tick,
        holders: seated.iter().map(|entry| (entry.id(), entry.seats)).collect(),
        leg: Leg { start: Some(Tick::ZERO), ..new_leg(machines) },
        is_over: false,
    });
    roster.begin_round();
}

/// A new leg begins whenever other machines should be playing. It starts once all have one history.
fn revise_plan(plan: &mut Plan, peers: &Peers, own: &Match) {
    let holders = plan.holders.iter().map(|&(member, _)| member);
    let machines: Vec<_> =
        holders.clone().filter_map(|it| machine_to_play(it, plan, peers, own)).collect();
    let progress: Vec<_> = machines
        .iter()
        .filter_map(|machine| peers.progress(machine.member, plan.id))
        .filter(|progress| progress.leg == plan.leg.id)
        .collect();
    let mut endings = progress.iter().filter_map(|it| it.ending).chain(own.ending());
    if endings.any(ends_it_for_all) {
        plan.is_over = true;
    } else if machines.is_empty() {
        let is_catching_up = |member| {
            peers.is_here(member)
                && peers.progress(member, plan.id).is_some_and(|it| it.ending.is_none())
        };
        plan.is_over = !holders.into_iter().any(is_catching_up);
    } else if machines != plan.leg.machines || progress.iter().any(|it| it.needs_new_leg) {
        plan.leg = new_leg(machines);
    } else if plan.leg.start.is_none() && progress.len() == machines.len() {
        let mark = progress[0].confirmed;
        let is_there = |it: &Progress| it.confirmed == mark && it.fetched == mark.tick;
        plan.leg.start = progress.iter().all(is_there).then_some(mark.tick);
    }
}

/// The machine that should play for a holder of seats. With none, those seats are idle.
fn machine_to_play(member: MemberId, plan: &Plan, peers: &Peers, own: &Match) -> Option<Machine> {
    let progress = peers.progress(member, plan.id);
    let has_stopped = progress.and_then(|it| it.ending).is_some_and(|it| !ends_it_for_all(it));
    if peers.is_gone(member) || has_stopped {
        return None;
    }
    let latest = peers.get(member).map(|peer| peer.machine);
    match plan.leg.machines.iter().find(|machine| machine.member == member) {
        Some(&playing) => latest.or(Some(playing)),
        None => {
            // It may have played on by itself meanwhile, so it must first have taken up our history.
            let mark = progress.filter(|it| it.ending.is_none())?.confirmed;
            let is_caught_up = own.has_passed(mark)
                && progress?.fetched <= own.confirmed().tick()
                && mark.tick + CAUGHT_UP_TICKS >= own.confirmed().tick();
            latest.filter(|_| is_caught_up && peers.is_here(member))
        }
    }
}

/// One machine's leaving is no end for the others.
pub fn ends_it_for_all(ending: Ending) -> bool {
    !matches!(ending, Ending::Left(_) | Ending::Silent(_))
}

fn new_leg(machines: Vec<Machine>) -> Leg {
    Leg { id: u32::from_le_bytes(random()), machines, start: None }
}
