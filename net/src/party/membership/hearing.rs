//! What a party does with each thing that arrives.

use super::Party;
use crate::party::download::BURST_INTERVAL;
use crate::party::mesh::{Arrival, Machine, MemberId, Packet};
use crate::party::message::{Clocks, Message, Refusal, Status};
use crate::party::roster::Roster;
use crate::party::search::{self, Advert};
use crate::party::{Address, MEMBERS_MAX, PartyError, host};

impl Party {
    pub(super) fn hear_all(&mut self) -> Result<(), PartyError> {
        for arrival in self.mesh.poll(self.now) {
            match (arrival, &mut self.joining) {
                (Arrival::Message(from, message), _) => self.hear(from, message)?,
                (Arrival::Search(asker), _) => self.advertise(asker),
                (Arrival::KeyInUse, Some(joining)) => joining.refused_at = Some(self.now),
                (Arrival::OtherVersion, Some(_)) => {
                    return Err(PartyError::OtherVersion("it speaks another protocol".into()));
                }
                (Arrival::KeyInUse | Arrival::OtherVersion, None) => {}
            }
        }
        Ok(())
    }

    fn hear(&mut self, from: Machine, message: Message) -> Result<(), PartyError> {
        if let Some(joining) = &mut self.joining {
            joining.ignored_since.take_if(|_| matches!(message, Message::Status(..)));
            if !joining.trusts(from.member) {
                return Ok(());
            }
        }
        let is_joining = self.joining.is_some();
        let is_member = self.roster.as_ref().is_some_and(|it| it.entry(from.member).is_some());
        // A host that has given this machine up may have no room for it again.
        let may_refuse = self.roster.as_ref().is_none_or(|roster| roster.host == from.member);
        match message {
            Message::Status(status, clocks, roster) => {
                self.hear_status(from, status, clocks, roster);
            }
            Message::Farewell => self.peers.note_farewell(from),
            Message::Refusal(Refusal::Full) if may_refuse => return Err(PartyError::Full),
            Message::Refusal(Refusal::NoSeat) if may_refuse => return Err(PartyError::NoSeat),
            Message::Referral(host) if is_joining && self.mesh.leads.len() < 2 * MEMBERS_MAX => {
                self.mesh.leads.insert(host);
            }
            message if is_member => return self.hear_from_member(from, message),
            _ => {}
        }
        Ok(())
    }

    fn hear_from_member(&mut self, from: Machine, message: Message) -> Result<(), PartyError> {
        let sender = from.member;
        let is_request = matches!(message, Message::WantOffer(..) | Message::WantTurns(..));
        if is_request && !self.serving.entry(sender).or_default().is_due(self.now, BURST_INTERVAL) {
            return Ok(());
        }
        let is_from_host = self.roster.as_ref().is_some_and(|roster| roster.host == sender);
        let mut answers = Vec::new();
        match (message, &mut self.current) {
            (Message::WantOffer(id, start), _) => {
                let held = self.offer.iter().filter(|held| held.id == id);
                answers.extend(
                    held.flat_map(|it| it.burst_from(start)).map(|it| Message::Offer(id, it)),
                );
            }
            (Message::Offer(id, piece), _) if is_from_host => {
                if let Some(incoming) = self.incoming_offer.as_mut().filter(|it| it.id == id) {
                    incoming.add(piece);
                }
            }
            (Message::WantTurns(id, mark), current) => {
                let wanted = current.iter().chain(&self.previous).filter(|it| it.id() == id);
                answers.extend(wanted.flat_map(|it| it.serve(mark)));
            }
            (Message::Turns(id, piece), Some(current)) if id == current.id() => {
                current.add_turns(sender, piece);
            }
            (Message::Forked(id, mark), Some(current)) if id == current.id() => {
                current.hear_of_fork(sender, mark, self.now)?;
            }
            (Message::Session(packet), Some(current)) => current.deliver(from, packet),
            _ => {}
        }
        answers.iter().for_each(|answer| self.mesh.send(sender, answer));
        Ok(())
    }

    fn hear_status(
        &mut self,
        from: Machine,
        status: Status,
        clocks: Clocks,
        roster: Option<Box<Roster>>,
    ) {
        let Some(peer) = self.peers.note(from, status) else { return };
        peer.time(clocks, self.now);
        let is_asking = peer.host().is_none_or(|host| host == self.mesh.keys.machine.member);
        let is_stranger = self.roster.as_ref().is_some_and(|it| it.entry(from.member).is_none());
        if is_asking && is_stranger && !self.peers.has_left(from.member) {
            self.answer_stranger(from.member);
        } else if let Some(roster) = roster.filter(|roster| roster.host == from.member) {
            self.hear_roster(*roster);
        }
    }

    fn answer_stranger(&mut self, stranger: MemberId) -> Option<()> {
        let is_host = self.is_host();
        let roster = self.roster.as_mut()?;
        let answer = if is_host {
            let status = &self.peers.get(stranger)?.status;
            Message::Refusal(host::admit(roster, self.mesh.key_of(stranger)?, status).err()?)
        } else {
            Message::Referral(self.mesh.address_of(roster.host)?)
        };
        self.mesh.send(stranger, &answer);
        Some(())
    }

    fn hear_roster(&mut self, theirs: Roster) {
        let is_taken_up = match &self.roster {
            None => theirs.entry(self.id()).is_some(),
            Some(ours) if ours.host == theirs.host => theirs.revision > ours.revision,
            Some(ours) => {
                host::rightful(ours, &self.peers) == Some(theirs.host) || ours.yields_to(&theirs)
            }
        };
        if is_taken_up {
            theirs.members.iter().for_each(|entry| self.mesh.introduce(entry.key, entry.address));
            self.mesh.leads.clear();
            self.roster = Some(theirs.tidied());
            self.joining = None;
        }
    }

    fn advertise(&mut self, asker: Address) {
        let Some((roster, offer)) = self.roster.as_ref().zip(self.offer()) else { return };
        if self.is_host() && search::is_local(asker.socket()) {
            let advert = Advert {
                name: self.profile.name.clone(),
                game: offer.run().game().about().name.into(),
                seats_taken: roster.seats_taken(),
                seats_max: roster.terms.seats_max,
                is_playing: self.is_playing(),
            };
            self.mesh.transport.send(asker, &Packet::Advert(advert.tidied()).encode());
        }
    }
}
