//! What a party does on each poll, once it has heard the others.

use std::time::Duration;

use super::{Departure, Party};
use crate::party::message::{Message, Status};
use crate::party::offer::IncomingOffer;
use crate::party::{Match, PartyError, host, text};

const STATUS_INTERVAL: Duration = Duration::from_millis(100);
/// One who is no member is forgotten after this much silence.
const STRANGER_SILENCE_MAX: Duration = Duration::from_secs(3);
/// With nobody heard for this long, the fault may be this machine's own connection.
const RECONNECT_AFTER: Duration = Duration::from_secs(5);
const RECONNECT_INTERVAL: Duration = Duration::from_secs(10);
/// One who leaves stays at most this long for those who lack the end of the match.
const SETTLING_MAX: Duration = Duration::from_secs(5);
/// Nobody answers a farewell, so it is repeated for this long.
const GOODBYE: Duration = Duration::from_millis(150);
const FAREWELL_INTERVAL: Duration = Duration::from_millis(25);

impl Party {
    pub(super) fn keep_up(&mut self) -> Result<(), PartyError> {
        // A match can be played out without a room's server, or alone.
        if let Some(failure) = self.mesh.transport.failure().filter(|_| !self.is_in_match()) {
            return Err(PartyError::Transport(failure));
        }
        self.go_on_joining()?;
        self.take_stock();
        self.replace_host_if_gone()?;
        if self.is_host()
            && let Some(roster) = &mut self.roster
        {
            host::revise(roster, &self.peers, &self.mesh, self.current.as_ref());
        }
        self.fetch_offer()?;
        self.follow_plan()?;
        if self.telling.is_due(self.now, STATUS_INTERVAL) {
            self.tell_others();
        }
        self.reconnect_if_cut_off();
        self.depart_when_settled();
        Ok(())
    }

    pub(super) fn go_on_saying_goodbye(&mut self, since: Duration) {
        if self.now >= since + GOODBYE {
            self.close();
        } else if self.telling.is_due(self.now, FAREWELL_INTERVAL) {
            self.say_farewell();
        }
    }

    pub(super) fn close(&mut self) {
        self.say_farewell();
        self.say_farewell();
        self.departure = Departure::Gone;
    }

    fn is_in_match(&self) -> bool {
        self.current.as_ref().is_some_and(|it| it.ending().is_none())
    }

    fn say_farewell(&mut self) {
        self.mesh.contacts().into_iter().for_each(|it| self.mesh.send(it, &Message::Farewell));
    }

    /// Forgets strangers who have gone, and notes how everybody stands, this machine included.
    fn take_stock(&mut self) {
        let others = self.others();
        self.mesh.retain(|id, silence| others.contains(&id) || silence < STRANGER_SILENCE_MAX);
        let host = self.roster.iter().map(|roster| roster.host);
        self.mesh.go_betweens = host.chain(self.other_players()).collect();
        self.serving.retain(|member, _| others.contains(member));
        let contacts = self.mesh.contacts().into_iter();
        let silences = contacts.filter_map(|id| Some((id, self.mesh.silence_of(id)?)));
        self.peers.set_silences(silences.chain([(self.id(), Duration::ZERO)]).collect());
        self.peers.is_playing = self.is_playing();
        self.peers.note(self.mesh.keys.machine, self.status());
    }

    fn status(&self) -> Status {
        Status {
            serial: self.statuses_sent,
            name: text::name(&self.profile.name),
            seats: self.seats_wanted(),
            following: self.roster.as_ref().map(|roster| (roster.host, roster.revision)),
            offer: self.offer.as_ref().map(|held| held.id),
            ready_for: self.ready_for,
            progress: self.current.as_ref().map(Match::progress),
        }
    }

    fn replace_host_if_gone(&mut self) -> Result<(), PartyError> {
        let own = self.id();
        let has_offer = self.offer().is_some();
        let is_in_match = self.is_in_match();
        let Some(roster) = self.roster.as_mut().filter(|roster| roster.host != own) else {
            return Ok(());
        };
        match host::rightful(roster, &self.peers) {
            // Those who have not played together yet came for the host's sake.
            _ if roster.plan.is_none() && self.peers.is_gone(roster.host) => {
                return Err(PartyError::HostGone);
            }
            None if !is_in_match && self.peers.is_gone(roster.host) => {
                return Err(PartyError::HostGone);
            }
            Some(heir) if heir == own && has_offer && roster.entry(own).is_some() => {
                roster.host = own;
                roster.revision = roster.revision.wrapping_add(1);
            }
            _ => {}
        }
        Ok(())
    }

    fn fetch_offer(&mut self) -> Result<(), PartyError> {
        let Some(roster) = &self.roster else { return Ok(()) };
        if let Some(held) = self.offer.as_mut().filter(|held| held.id == roster.offer) {
            held.offer.terms.clone_from(&roster.terms);
            self.incoming_offer = None;
            return Ok(());
        }
        let begun = self.incoming_offer.take().filter(|incoming| incoming.id == roster.offer);
        let mut incoming = begun.unwrap_or_else(|| IncomingOffer::new(roster.offer));
        if incoming.is_whole() {
            self.offer = Some(incoming.open(roster.terms.clone(), &self.games)?);
            return Ok(());
        }
        if incoming.download.is_due(self.now, self.peers.round_trip_to(roster.host)) {
            self.mesh.send(roster.host, &Message::WantOffer(incoming.id, incoming.length()));
        }
        self.incoming_offer = Some(incoming);
        Ok(())
    }

    fn follow_plan(&mut self) -> Result<(), PartyError> {
        let Some(plan) = self.roster.as_ref().and_then(|it| it.plan.as_ref()) else {
            return Ok(());
        };
        // A spectator first gets to the end of the last match.
        let can_wait = !plan.has_seat_for(self.id());
        let is_done_with =
            |last: &Match| last.id() != plan.id && !(can_wait && last.is_catching_up(self.now));
        let is_new = !plan.is_over && self.current.as_ref().is_none_or(is_done_with);
        if let Some(held) =
            self.held_offer().filter(|_| is_new && self.departure == Departure::Staying)
        {
            let begun =
                Match::new(plan.clone(), self.mesh.keys.machine, held.offer.run(), self.now)?;
            // Those who have come back keep all their seats for the next match too.
            if self.current.is_none() && !begun.seats().is_empty() {
                self.profile.seats = self.profile.seats.max(begun.seats().len() as u8);
            }
            self.previous = self.current.replace(begun);
        }
        let Some(current) = &mut self.current else { return Ok(()) };
        current.poll(plan, &self.peers, self.profile.input_delay, &mut self.mesh, self.now)
    }

    fn tell_others(&mut self) {
        self.statuses_sent = self.statuses_sent.wrapping_add(1);
        let status = self.status();
        let listeners = match &self.joining {
            Some(joining) => {
                self.mesh.contacts().into_iter().filter(|&it| joining.trusts(it)).collect()
            }
            None => self.others(),
        };
        for member in listeners {
            let theirs = self.peers.get(member).and_then(|peer| peer.status.following);
            let lacks_roster = theirs != status.following && self.peers.is_here(member);
            let roster = self.roster.as_ref().filter(|_| self.is_host() && lacks_roster);
            let clocks = self.peers.clocks_for(member, self.now);
            self.mesh.send(
                member,
                &Message::Status(status.clone(), clocks, roster.cloned().map(Box::new)),
            );
        }
    }

    fn reconnect_if_cut_off(&mut self) {
        let expected = self.others().into_iter().filter(|&member| !self.peers.has_left(member));
        let silence = expected.map(|member| self.peers.silence_of(member)).min();
        if silence >= Some(RECONNECT_AFTER)
            && self.reconnecting.is_due(self.now, RECONNECT_INTERVAL)
        {
            self.mesh.transport.reconnect();
        }
    }

    fn depart_when_settled(&mut self) {
        let Departure::Settling(since) = self.departure else { return };
        let is_settled =
            self.current.as_ref().is_none_or(|it| it.is_settled(&self.others(), &self.peers));
        if is_settled || self.now >= since + SETTLING_MAX {
            self.tell_others();
            self.departure = Departure::SayingGoodbye(self.now);
        }
    }
}
