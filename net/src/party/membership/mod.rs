//! `Party`: this machine's place in a party, and all that its host can ask of that.

mod hearing;
mod joining;
mod upkeep;

use std::collections::BTreeMap;
use std::time::Duration;

use dacapo_replay::Fault;
use dacapo_sim::input::FullInput;
use dacapo_sim::{AnyGame, PLAYERS_MAX, Run};
use joining::Joining;

use super::mesh::{Keys, MemberId, Mesh};
use super::offer::{HeldOffer, IncomingOffer};
use super::peers::Peers;
use super::roster::Roster;
use super::timer::Timer;
use super::{Confirmed, Invitation, Match, Member, Offer, PartyError, Profile, Ticket, Transport};
use crate::events::Observer;

/// The machines that play and watch together, from this one's point of view. See [the module](super).
pub struct Party {
    mesh: Mesh,
    profile: Profile,
    games: Vec<AnyGame>,
    peers: Peers,
    /// It is there until the host has admitted this machine, and the roster is from then on.
    joining: Option<Joining>,
    roster: Option<Roster>,
    offer: Option<HeldOffer>,
    incoming_offer: Option<IncomingOffer>,
    ready_for: Option<u32>,
    current: Option<Match>,
    /// The match before, whose end a slow spectator may still ask for.
    previous: Option<Match>,
    departure: Departure,
    /// The time of the last poll.
    now: Duration,
    statuses_sent: u32,
    telling: Timer,
    reconnecting: Timer,
    /// Spaces the bursts that each member is sent.
    serving: BTreeMap<MemberId, Timer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Departure {
    Staying,
    /// Since this time, it has been staying only for those who lack the end of the match.
    Settling(Duration),
    SayingGoodbye(Duration),
    Gone,
}

impl Party {
    /// Opens a party. It fails if the `offer` cannot be played online.
    ///
    /// With tickets in the `profile`, it first tries for some seconds to come back to their match.
    pub fn host(
        transport: impl Transport + 'static,
        profile: Profile,
        offer: Offer,
    ) -> Result<Self, PartyError> {
        let game = offer.run().game();
        let offer = HeldOffer::pack(offer)?;
        Ok(Self::new(Box::new(transport), profile, &[game], Some(offer)))
    }

    /// Asks to join the party at the transport's contacts, which must be playing one of `games`.
    pub fn join(transport: impl Transport + 'static, profile: Profile, games: &[AnyGame]) -> Self {
        Self::new(Box::new(transport), profile, games, None)
    }

    fn new(
        transport: Box<dyn Transport>,
        mut profile: Profile,
        games: &[AnyGame],
        own_offer: Option<HeldOffer>,
    ) -> Self {
        let mut mesh = Mesh::new(transport, Keys::new(None));
        let joining = Joining::new(std::mem::take(&mut profile.tickets), own_offer, &mut mesh);
        Self {
            mesh,
            profile,
            games: games.to_vec(),
            peers: Peers::default(),
            joining: Some(joining),
            roster: None,
            offer: None,
            incoming_offer: None,
            ready_for: None,
            current: None,
            previous: None,
            departure: Departure::Staying,
            now: Duration::ZERO,
            statuses_sent: 0,
            telling: Timer::default(),
            reconnecting: Timer::default(),
            serving: BTreeMap::new(),
        }
    }

    /// Reads and answers packets. `now` is the time since any fixed moment. After an error, the party
    /// [is closed](Self::is_closed).
    pub fn poll(&mut self, now: Duration) -> Result<(), PartyError> {
        self.now = now;
        match self.departure {
            Departure::Gone => Ok(()),
            Departure::SayingGoodbye(since) => {
                self.go_on_saying_goodbye(since);
                Ok(())
            }
            Departure::Staying | Departure::Settling(_) => {
                self.hear_all().and_then(|()| self.keep_up()).inspect_err(|_| self.close())
            }
        }
    }

    /// Takes one tick of the match, and returns whether the run that is [shown](Match::shown) has.
    /// A machine that is behind the others catches up by many ticks instead.
    ///
    /// `choose` gives the input for each seat at this machine. It is shown the run, the seat, and that
    /// seat's inputs which the delay still holds back. `record` is told all that belongs in the replay.
    pub fn advance(
        &mut self,
        choose: impl FnMut(&dyn Run, u8, &[FullInput]) -> FullInput,
        record: impl FnMut(Confirmed<'_>),
    ) -> Result<bool, Fault> {
        self.advance_observed(choose, record, &mut ())
    }

    pub(crate) fn advance_observed(
        &mut self,
        choose: impl FnMut(&dyn Run, u8, &[FullInput]) -> FullInput,
        record: impl FnMut(Confirmed<'_>),
        observer: &mut dyn Observer,
    ) -> Result<bool, Fault> {
        let Some(current) = &mut self.current else { return Ok(false) };
        current.advance(self.now, choose, record, observer, &mut self.mesh)
    }

    /// The match that is under way, or the last one. It stays until the next begins.
    pub fn current(&self) -> Option<&Match> {
        self.current.as_ref()
    }

    /// The same, to pace it, leave it or seek in it.
    pub fn current_mut(&mut self) -> Option<&mut Match> {
        self.current.as_mut()
    }

    /// Whether a match is under way, be it without this machine.
    pub fn is_playing(&self) -> bool {
        self.roster.as_ref().and_then(Roster::playing).is_some()
    }

    /// Its machines, in the order in which they came. There are none until this one is admitted.
    pub fn members(&self) -> Vec<Member> {
        let Some(roster) = &self.roster else { return Vec::new() };
        roster
            .members
            .iter()
            .map(|entry| Member::of(entry, roster, &self.peers, self.id()))
            .collect()
    }

    /// Whether this machine is the host. When a host leaves, the player who came next takes over.
    pub fn is_host(&self) -> bool {
        self.roster.as_ref().is_some_and(|roster| roster.host == self.id())
    }

    /// What others need in order to join.
    pub fn invitation(&self) -> Option<Invitation> {
        self.mesh.transport.invitation()
    }

    /// What the host proposes to play, once it has all come and has been checked.
    pub fn offer(&self) -> Option<&Offer> {
        self.held_offer().map(|held| &held.offer)
    }

    /// It counts up with each new offer and each match. Being ready holds for one round.
    pub fn round(&self) -> u32 {
        self.roster.as_ref().map_or(0, |roster| roster.round)
    }

    /// Proposes something else. Only the host can, and only between matches.
    pub fn set_offer(&mut self, offer: Offer) -> Result<(), PartyError> {
        let can_choose = self.is_host() && !self.is_playing();
        let Some(roster) = self.roster.as_mut().filter(|_| can_choose) else {
            return Err(PartyError::unplayable("only the host chooses, and only between matches"));
        };
        let held = HeldOffer::pack(offer)?;
        roster.offer = held.id;
        roster.terms = held.offer.terms.clone();
        roster.revision = roster.revision.wrapping_add(1);
        roster.begin_round();
        self.offer = Some(held);
        Ok(())
    }

    /// Says whether the players at this machine are ready for the next match.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.ready_for = (is_ready && self.offer().is_some()).then(|| self.round());
    }

    /// Whether they have said so in this round.
    pub fn is_ready(&self) -> bool {
        self.ready_for == Some(self.round())
    }

    /// Who is at this machine, and what they want.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The same, to change the name, the seats or the input delay. The host grants the seats that are free.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.profile
    }

    /// What another process would need to take this machine's seats, while it has some in a match.
    pub fn ticket(&self) -> Option<Ticket> {
        self.current.as_ref().filter(|it| it.ending().is_none() && !it.seats().is_empty())?;
        let players = self.other_players().into_iter().map(|it| (it, self.mesh.address_of(it)));
        Some(Ticket { secret: self.mesh.keys.secret, players: players.collect() })
    }

    /// Leaves the party, and the others play on. Go on polling until it [is closed](Self::is_closed):
    /// that takes a moment, or some seconds if another member still lacks the end of the match.
    pub fn leave(&mut self) {
        if self.departure == Departure::Staying {
            self.departure = Departure::Settling(self.now);
            self.ready_for = None;
        }
    }

    /// Whether this machine has left, or has failed.
    pub fn is_closed(&self) -> bool {
        self.departure == Departure::Gone
    }

    fn id(&self) -> MemberId {
        self.mesh.keys.machine.member
    }

    fn others(&self) -> Vec<MemberId> {
        let members = self.roster.iter().flat_map(|roster| &roster.members);
        members.map(|entry| entry.id()).filter(|&member| member != self.id()).collect()
    }

    fn other_players(&self) -> Vec<MemberId> {
        let is_player =
            |&member: &MemberId| self.roster.as_ref().is_some_and(|it| it.is_player(member));
        self.others().into_iter().filter(is_player).collect()
    }

    fn held_offer(&self) -> Option<&HeldOffer> {
        self.offer
            .as_ref()
            .filter(|held| self.roster.as_ref().is_some_and(|it| it.offer == held.id))
    }

    /// A host always plays.
    fn seats_wanted(&self) -> u8 {
        self.profile.seats.clamp(self.is_host().into(), PLAYERS_MAX)
    }
}
