//! `Roster`: all that the host has decided. Every member has a copy, so any player can take over.

use std::collections::BTreeSet;
use std::ops::Range;

use dacapo_sim::{PLAYERS_MAX, State, TICKS_PER_SECOND, Tick};

use super::mesh::{Machine, MemberId, PublicKey};
use super::text::{self, TITLE_LETTERS_MAX};
use super::{Address, MEMBERS_MAX};

/// Every member keeps all of a match's inputs, so a match ends after ten hours.
pub const MATCH_TICKS_MAX: Tick = Tick(10 * 3600 * TICKS_PER_SECOND);
pub const OFFER_BYTES_MAX: u32 = 16 << 20;

#[derive(State, Clone, Debug, PartialEq, Eq)]
#[state(check = Self::check)]
pub struct Roster {
    pub host: MemberId,
    pub revision: u32,
    /// How many follow this host. When two parts of a party meet again, the larger one has its way.
    pub followers: u8,
    /// In the order in which they came.
    pub members: Vec<Entry>,
    pub offer: OfferId,
    pub terms: Terms,
    /// It counts up with each offer and each match, so that being ready holds for one only.
    pub round: u32,
    /// The latest match.
    pub plan: Option<Plan>,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: PublicKey,
    pub name: String,
    /// How many seats it has in the next match.
    pub seats: u8,
    pub is_ready: bool,
    /// Where the host finds it.
    pub address: Option<Address>,
}

/// Names the bytes of an offer.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OfferId {
    pub hash: [u8; 32],
    pub length: u32,
}

/// What an offer says besides its run.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub title: String,
    pub seats_min: u8,
    pub seats_max: u8,
    pub seed: Option<u64>,
    pub last_tick: Tick,
}

/// A match.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub id: u64,
    pub seed: u64,
    pub last_tick: Tick,
    /// Who has how many seats, in the order of the seats. It never changes.
    pub holders: Vec<(MemberId, u8)>,
    pub leg: Leg,
    pub is_over: bool,
}

/// A stretch of a match that the same machines play, in one session of ggrs.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub id: u32,
    pub machines: Vec<Machine>,
    /// `None` until all of them have stopped, and have come to the same tick.
    pub start: Option<Tick>,
}

impl Roster {
    pub fn entry(&self, member: MemberId) -> Option<&Entry> {
        self.members.iter().find(|entry| entry.id() == member)
    }

    /// The match that is under way.
    pub fn playing(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|plan| !plan.is_over)
    }

    /// Nobody is ready any longer.
    pub fn begin_round(&mut self) {
        self.round = self.round.wrapping_add(1);
        self.members.iter_mut().for_each(|entry| entry.is_ready = false);
    }

    pub fn seats_taken(&self) -> u8 {
        self.members.iter().map(|entry| entry.seats).sum()
    }

    /// A member's seats in the next match.
    pub fn next_seats_of(&self, member: MemberId) -> Range<u8> {
        seats_of(member, self.members.iter().map(|entry| (entry.id(), entry.seats)))
    }

    /// Whether it plays the match that is under way, or between matches has a seat for the next.
    pub fn is_player(&self, member: MemberId) -> bool {
        match self.playing() {
            Some(plan) => plan.has_seat_for(member),
            None => self.entry(member).is_some_and(|entry| entry.seats > 0),
        }
    }

    /// Whether it should give way to the roster of another player of its match, who has gone on as a host too.
    pub fn yields_to(&self, other: &Self) -> bool {
        let plans = self.plan.as_ref().zip(other.plan.as_ref());
        let is_rival = plans
            .is_some_and(|(ours, theirs)| ours.id == theirs.id && ours.has_seat_for(other.host));
        let place = |member| self.members.iter().position(|entry| entry.id() == member);
        let is_senior = place(other.host) < place(self.host);
        is_rival && (other.followers, is_senior) > (self.followers, false)
    }

    pub fn tidied(mut self) -> Self {
        self.members.iter_mut().for_each(|entry| entry.name = text::name(&entry.name));
        self.terms.title = text::plain(&self.terms.title, TITLE_LETTERS_MAX);
        self
    }

    fn check(&self) -> Result<(), &'static str> {
        let Self { members, terms, .. } = self;
        let is_sound = members.len() <= MEMBERS_MAX
            && are_distinct(members.iter().map(Entry::id))
            && self.entry(self.host).is_some()
            && fit_in_a_game(members.iter().map(|entry| entry.seats))
            && terms.seats_max <= PLAYERS_MAX
            && terms.last_tick <= MATCH_TICKS_MAX
            && self.offer.length <= OFFER_BYTES_MAX
            && self.plan.as_ref().is_none_or(Plan::is_sound);
        if is_sound { Ok(()) } else { Err("a roster that cannot be") }
    }
}

impl Entry {
    pub fn id(&self) -> MemberId {
        self.key.id()
    }
}

impl Plan {
    pub fn players(&self) -> u8 {
        self.holders.iter().map(|(_, seats)| seats).sum()
    }

    pub fn seats_of(&self, member: MemberId) -> Range<u8> {
        seats_of(member, self.holders.iter().copied())
    }

    pub fn has_seat_for(&self, member: MemberId) -> bool {
        !self.seats_of(member).is_empty()
    }

    /// Whether the two differ only in what may change while a match lasts.
    pub fn is_same_match(&self, other: &Self) -> bool {
        (self.id, self.seed, self.last_tick, &self.holders)
            == (other.id, other.seed, other.last_tick, &other.holders)
    }

    fn is_sound(&self) -> bool {
        let machines = self.leg.machines.iter().map(|machine| machine.member);
        self.last_tick <= MATCH_TICKS_MAX
            && !self.holders.is_empty()
            && self.holders.iter().all(|&(_, seats)| seats > 0)
            && fit_in_a_game(self.holders.iter().map(|&(_, seats)| seats))
            && are_distinct(self.holders.iter().map(|&(member, _)| member))
            && are_distinct(machines.clone())
            && machines.into_iter().all(|member| self.has_seat_for(member))
    }
}

impl Leg {
    pub fn has(&self, member: MemberId) -> bool {
        self.machines.iter().any(|machine| machine.member == member)
    }
}

fn seats_of(member: MemberId, holders: impl Iterator<Item = (MemberId, u8)>) -> Range<u8> {
    let mut first = 0;
    for (holder, seats) in holders {
        if holder == member && seats > 0 {
            return first..first + seats;
        }
        first += seats;
    }
    0..0
}

fn are_distinct(mut members: impl Iterator<Item = MemberId>) -> bool {
    let mut seen = BTreeSet::new();
    members.all(|member| seen.insert(member))
}

fn fit_in_a_game(seats: impl Iterator<Item = u8>) -> bool {
    seats.map(usize::from).sum::<usize>() <= usize::from(PLAYERS_MAX)
}

#[test]
fn only_a_player_of_its_match_can_make_a_host_give_way() {
    let entry = |_| {
        let key = super::mesh::Keys::new(None).public;
        Entry { key, name: String::new(), seats: 1, is_ready: false, address: None }
    };
    let members: Vec<_> = (0..3).map(entry).collect();
    let [host, player, waiting] = [0, 1, 2].map(|place| members[place].id());
    let leg = Leg { id: 0, machines: Vec::new(), start: None };
    let holders = vec![(host, 1), (player, 1)];
    let ours = Roster {
        host,
        revision: 0,
        followers: 1,
        members,
        offer: OfferId { hash: [0; 32], length: 0 },
        terms: Terms {
            title: String::new(),
            seats_min: 2,
            seats_max: 4,
            seed: None,
            last_tick: Tick(9),
        },
        round: 0,
        plan: Some(Plan { id: 1, seed: 0, last_tick: Tick(9), holders, leg, is_over: false }),
    };
    let yields = |host, followers| ours.yields_to(&Roster { host, followers, ..ours.clone() });
    assert_eq!(
        [yields(player, 2), yields(player, 1), yields(waiting, u8::MAX)],
        [true, false, false]
    );
    assert!(!ours.is_player(waiting));
}
