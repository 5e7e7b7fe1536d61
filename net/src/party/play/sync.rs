//! How a match keeps up with the party: it follows the host's legs, and fetches and serves the log.

use std::cmp::Reverse;
use std::time::Duration;

use dacapo_sim::TICKS_PER_SECOND;

use super::Match;
use super::leg::{LiveLeg, copy_of, input_delay_for};
use crate::online::Ending;
use crate::party::PartyError;
use crate::party::download::Download;
use crate::party::host::ends_it_for_all;
use crate::party::mesh::{Machine, MemberId, Mesh};
use crate::party::message::{Mark, Message, Piece, Progress};
use crate::party::peers::Peers;
use crate::party::roster::Plan;

/// When another player has come to an end and the leg does not take us there in this time, the log must.
const END_PATIENCE: Duration = Duration::from_secs(1);
/// A spectator who has got no further for this long gives the match up for the next.
const CATCH_UP_PATIENCE: Duration = Duration::from_secs(3);
/// Near the end of the log, answers are short, and it asks this often however long they take.
const LIVE_ASK_INTERVAL: Duration = Duration::from_millis(20);

impl Match {
    /// `input_delay` is the player's own choice.
    pub(in crate::party) fn poll(
        &mut self,
        plan: &Plan,
        peers: &Peers,
        input_delay: Option<u8>,
        mesh: &mut Mesh,
        now: Duration,
    ) -> Result<(), PartyError> {
        if plan.is_same_match(&self.plan) {
            self.plan.clone_from(plan);
        }
        if let Some(leg) = &mut self.leg {
            leg.session.poll(now);
            leg.send_by(mesh);
        }
        self.notice_own_ending();
        if self.ending.is_some() {
            return Ok(());
        }
        if self.must_leave_leg(peers, now) {
            self.leave_leg()?;
        }
        if self.leg.is_none() {
            self.fetch(peers, mesh, now)?;
            self.ending = self.ending_of_others(peers).filter(|_| self.has_told_of_start);
            self.begin_leg(peers, input_delay, now)?;
        }
        Ok(())
    }

    pub(in crate::party) fn deliver(&mut self, from: Machine, packet: Vec<u8>) {
        self.leg.iter_mut().for_each(|leg| leg.deliver(from, packet.clone()));
    }

    /// The answer to one who wants the turns after a `mark`.
    pub(in crate::party) fn serve(&self, mark: Mark) -> Vec<Message> {
        let confirmed = self.confirmed().tick();
        if mark.tick > confirmed {
            return Vec::new();
        } else if !self.has_passed(mark) {
            return vec![Message::Forked(self.plan.id, mark)];
        }
        let pieces = self.log.burst(mark.tick, confirmed).into_iter();
        pieces.map(|piece| Message::Turns(self.plan.id, piece)).collect()
    }

    pub(in crate::party) fn add_turns(&mut self, from: MemberId, piece: Piece) {
        if self.is_fetching_from(from) {
            self.download.add(piece);
            while let Some(piece) = self.download.take(self.log.end().0) {
                self.log.extend(&piece, self.plan.last_tick);
            }
        }
    }

    /// A player says that the match has not gone through this `mark`.
    pub(in crate::party) fn hear_of_fork(
        &mut self,
        from: MemberId,
        mark: Mark,
        now: Duration,
    ) -> Result<(), PartyError> {
        if self.is_fetching_from(from) && self.log.last_mark() == mark {
            self.start_over(now)?;
        }
        Ok(())
    }

    /// Whether nobody who is here still needs this machine for the match.
    pub(in crate::party) fn is_settled(&self, members: &[MemberId], peers: &Peers) -> bool {
        let needs_more = |&member: &MemberId| {
            let is_short = |it: Progress| it.ending.is_none() && it.fetched < self.log.end();
            peers.is_here(member) && peers.progress(member, self.plan.id).is_some_and(is_short)
        };
        let is_saying_goodbye = self.leg.as_ref().is_some_and(|leg| !leg.session.is_closed());
        self.ending.is_none() || !(is_saying_goodbye || members.iter().any(needs_more))
    }

    /// Whether it is still on its way to the end, and getting on.
    pub(in crate::party) fn is_catching_up(&self, now: Duration) -> bool {
        self.ending.is_none() && now < self.progress_at + CATCH_UP_PATIENCE
    }

    fn is_fetching_from(&self, member: MemberId) -> bool {
        self.leg.is_none() && self.ending.is_none() && self.source.is_some_and(|it| it.0 == member)
    }

    /// The other machines of the leg, with how far each has come.
    fn players<'a>(&'a self, peers: &'a Peers) -> impl Iterator<Item = (MemberId, Progress)> + 'a {
        let others = self.plan.leg.machines.iter().filter(|it| it.member != self.own.member);
        others.filter_map(|it| Some((it.member, peers.progress(it.member, self.plan.id)?)))
    }

    fn must_leave_leg(&self, peers: &Peers, now: Duration) -> bool {
        let Some(leg) = &self.leg else { return false };
        let has_ended = |(_, it): (_, Progress)| it.ending.is_some_and(ends_it_for_all);
        let is_left_behind = now >= self.progress_at + END_PATIENCE
            && (self.plan.is_over || self.players(peers).any(has_ended));
        leg.id != self.plan.leg.id || leg.session.is_closed() || is_left_behind
    }

    fn leave_leg(&mut self) -> Result<(), PartyError> {
        self.run = copy_of(self.confirmed()).ok_or_else(refused_state)?;
        self.run.save(&mut self.state);
        self.leg = None;
        Ok(())
    }

    fn begin_leg(
        &mut self,
        peers: &Peers,
        input_delay: Option<u8>,
        now: Duration,
    ) -> Result<(), PartyError> {
        let leg = &self.plan.leg;
        let can_begin = self.ending.is_none()
            && leg.machines.contains(&self.own)
            && self.spent_leg != Some(leg.id)
            && leg.start == Some(self.run.tick())
            && leg.start == Some(self.log.end());
        if can_begin {
            let trips = leg.machines.iter().filter_map(|it| peers.round_trip_to(it.member));
            let input_delay =
                input_delay.unwrap_or(input_delay_for(trips.max().unwrap_or_default()));
            let begun = LiveLeg::begin(&self.plan, self.own, &*self.run, input_delay, now);
            let mut begun = begun.ok_or_else(refused_state)?;
            begun.session.stop_at(self.last_tick());
            self.spent_leg = Some(begun.id);
            self.leg = Some(begun);
            self.progress_at = now;
        }
        Ok(())
    }

    fn fetch(&mut self, peers: &Peers, mesh: &mut Mesh, now: Duration) -> Result<(), PartyError> {
        let Some((source, theirs)) = self.choose_source(peers) else {
            // Players who have begun the next match still serve the end of this one.
            if let Some((source, _)) = self.source
                && self.download.is_due(now, peers.round_trip_to(source))
            {
                mesh.send(source, &Message::WantTurns(self.plan.id, self.log.last_mark()));
            }
            return Ok(());
        };
        if self.source.replace((source, theirs.tick)).is_some_and(|(before, _)| before != source) {
            self.download = Download::default();
        }
        if self.has_strayed_from(source, theirs) {
            return self.start_over(now);
        }
        let is_near = self.log.end() + 2 * TICKS_PER_SECOND >= theirs.tick;
        let wait = if is_near { Some(LIVE_ASK_INTERVAL) } else { peers.round_trip_to(source) };
        if self.download.is_due(now, wait) {
            mesh.send(source, &Message::WantTurns(self.plan.id, self.log.last_mark()));
        }
        Ok(())
    }

    /// The player who has come furthest. While a leg runs they are all alike, so it keeps to one.
    fn choose_source(&self, peers: &Peers) -> Option<(MemberId, Mark)> {
        let rank = |&(member, mark): &(MemberId, Mark)| {
            let is_enough = self.is_fetching_from(member)
                && (mark.tick > self.log.end()
                    || (self.plan.leg.start.is_some() && !self.plan.is_over));
            (is_enough, mark.tick, Reverse(member))
        };
        let here = self.players(peers).filter(|&(member, _)| peers.is_here(member));
        here.map(|(member, progress)| (member, progress.confirmed)).max_by_key(rank)
    }

    /// Whether our log is not the match's, as far as the source's own mark shows that.
    fn has_strayed_from(&self, source: MemberId, theirs: Mark) -> bool {
        // Of two players who differ, only one may give way.
        let is_ours_the_match = self.plan.leg.machines.contains(&self.own)
            && (self.log.end(), Reverse(self.own.member)) > (theirs.tick, Reverse(source));
        !is_ours_the_match && self.log.mark_at(theirs.tick).is_some_and(|ours| ours != theirs)
    }

    fn start_over(&mut self, now: Duration) -> Result<(), PartyError> {
        let fresh = Self::new(self.plan.clone(), self.own, &*self.run, now)?;
        *self = Self { own_last_tick: self.own_last_tick, spent_leg: self.spent_leg, ..fresh };
        Ok(())
    }

    /// An end that this machine does not come to by stepping: another's fault, or everybody's leaving.
    fn ending_of_others(&self, peers: &Peers) -> Option<Ending> {
        let tick = self.run.tick();
        if tick < self.log.end() {
            return None;
        }
        let has_more =
            |(member, it): (MemberId, Progress)| it.confirmed.tick > tick && !peers.is_gone(member);
        if self.players(peers).any(has_more) {
            return None;
        }
        let mut ended = self.players(peers).filter_map(|(member, it)| Some((member, it.ending?)));
        match ended.find(|&(_, ending)| ends_it_for_all(ending)) {
            // The last ticks have gone with them.
            Some((member, Ending::Finished)) => {
                Some(Ending::Left(self.plan.seats_of(member).start))
            }
            Some((_, fault)) => Some(fault),
            None => {
                let machines = &self.plan.leg.machines;
                let is_out = |member| {
                    let has_stopped =
                        peers.progress(member, self.plan.id).is_some_and(|it| it.ending.is_some());
                    let is_forgotten = self.plan.is_over && peers.get(member).is_none();
                    peers.is_gone(member) || has_stopped || is_forgotten
                };
                let is_deserted =
                    machines.iter().all(|it| it.member == self.own.member || is_out(it.member));
                let last = machines.last().map_or(0, |it| self.plan.seats_of(it.member).start);
                (is_deserted && (self.plan.is_over || self.seats().is_empty()))
                    .then_some(Ending::Left(last))
            }
        }
    }
}

fn refused_state() -> PartyError {
    PartyError::Unplayable("the game has refused a state that it had saved itself".into())
}
