//! `Joining`: the time before this machine is in a party.

use std::collections::VecDeque;
use std::time::Duration;

use super::Party;
use crate::party::mesh::{Keys, MemberId, Mesh};
use crate::party::offer::HeldOffer;
use crate::party::roster::{Entry, Roster};
use crate::party::{PartyError, Ticket, text};

/// A process that has just died still counts as alive for a moment, so a ticket is tried for this long.
const TICKET_PATIENCE: Duration = Duration::from_secs(3);

pub struct Joining {
    /// Those that have not been tried yet.
    tickets: VecDeque<Ticket>,
    /// While a ticket is being tried: the players of its match, who alone are asked and believed.
    players: Option<Vec<MemberId>>,
    /// What to host, if there is no match to come back to.
    own_offer: Option<HeldOffer>,
    /// When the present key was first tried.
    since: Option<Duration>,
    /// When the others last said that another process has that key.
    pub refused_at: Option<Duration>,
    /// Since when somebody has been reached, and nobody has treated that key as a member's.
    pub ignored_since: Option<Duration>,
}

impl Joining {
    pub fn new(tickets: Vec<Ticket>, own_offer: Option<HeldOffer>, mesh: &mut Mesh) -> Self {
        let mut joining = Self {
            tickets: tickets.into(),
            players: None,
            ignored_since: None,
            own_offer,
            since: None,
            refused_at: None,
        };
        joining.try_next_key(mesh);
        joining
    }

    pub fn trusts(&self, member: MemberId) -> bool {
        self.players.as_ref().is_none_or(|players| players.contains(&member))
    }

    /// After the last ticket comes a key that nobody knows.
    fn try_next_key(&mut self, mesh: &mut Mesh) {
        let ticket = self.tickets.pop_front();
        self.players =
            ticket.as_ref().map(|it| it.players.iter().map(|(player, _)| *player).collect());
        self.ignored_since = None;
        self.since = None;
        self.refused_at = None;
        mesh.change_keys(Keys::new(ticket.as_ref().map(|ticket| ticket.secret)));
        mesh.leads =
            ticket.into_iter().flat_map(|ticket| ticket.players).filter_map(|(_, at)| at).collect();
    }
}

impl Party {
    pub(super) fn go_on_joining(&mut self) -> Result<(), PartyError> {
        let Some(joining) = &mut self.joining else { return Ok(()) };
        let waited = self.now.saturating_sub(*joining.since.get_or_insert(self.now));
        let is_refused = joining.refused_at.is_some_and(|at| self.now < at + TICKET_PATIENCE / 4);
        // A host cannot tell a match that has gone from a line that is down. A guest has somebody to wait for.
        if joining.own_offer.is_some() || !self.mesh.contacts().is_empty() {
            joining.ignored_since.get_or_insert(self.now);
        }
        let is_ignored =
            joining.ignored_since.is_some_and(|since| self.now >= since + TICKET_PATIENCE);
        let is_trying_ticket = joining.players.is_some();
        if is_trying_ticket && (is_ignored || (is_refused && waited >= TICKET_PATIENCE)) {
            joining.try_next_key(&mut self.mesh);
        } else if let Some(offer) = joining.own_offer.take_if(|_| !is_trying_ticket) {
            self.found_party(offer);
        } else if waited >= self.profile.patience {
            if joining.own_offer.is_none() {
                return Err(PartyError::NoAnswer);
            }
            joining.try_next_key(&mut self.mesh);
        }
        Ok(())
    }

    fn found_party(&mut self, offer: HeldOffer) {
        let own = Entry {
            key: self.mesh.keys.public,
            name: text::name(&self.profile.name),
            seats: 0,
            is_ready: false,
            address: None,
        };
        self.roster = Some(Roster {
            host: self.id(),
            revision: 0,
            followers: 1,
            members: vec![own],
            offer: offer.id,
            terms: offer.offer.terms.clone(),
            round: 0,
            plan: None,
        });
        self.offer = Some(offer);
        self.joining = None;
    }
}
