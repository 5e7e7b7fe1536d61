//! `Joining`: the time before this machine is in a party.

use std::collections::VecDeque;
use std::time::Duration;

use super::Party;
use crate::party::mesh::{Keys, Mesh};
use crate::party::offer::HeldOffer;
use crate::party::roster::{Entry, Roster};
use crate::party::{PartyError, Ticket, text};

/// A process that has just died still counts as alive for a moment, so a ticket is tried for this long.
const TICKET_PATIENCE: Duration = Duration::from_secs(3);

pub struct Joining {
    /// Those that have not been tried yet.
    tickets: VecDeque<Ticket>,
    is_trying_ticket: bool,
    /// What to host, if there is no match to come back to.
    own_offer: Option<HeldOffer>,
    /// When the present key was first tried.
    since: Option<Duration>,
    /// When the others last said that another process has that key.
    pub refused_at: Option<Duration>,
}

impl Joining {
    pub fn new(tickets: Vec<Ticket>, own_offer: Option<HeldOffer>, mesh: &mut Mesh) -> Self {
        let mut joining = Self {
            tickets: tickets.into(),
            is_trying_ticket: false,
            own_offer,
            since: None,
            refused_at: None,
        };
        joining.try_next_key(mesh);
        joining
    }

    /// After the last ticket comes a key that nobody knows.
    fn try_next_key(&mut self, mesh: &mut Mesh) {
        let ticket = self.tickets.pop_front();
        self.is_trying_ticket = ticket.is_some();
        self.since = None;
        self.refused_at = None;
        mesh.change_keys(Keys::new(ticket.as_ref().map(|ticket| ticket.secret)));
        mesh.leads = ticket.into_iter().flat_map(|ticket| ticket.addresses).collect();
    }
}

impl Party {
    pub(super) fn go_on_joining(&mut self) -> Result<(), PartyError> {
        let Some(joining) = &mut self.joining else { return Ok(()) };
        let waited = self.now.saturating_sub(*joining.since.get_or_insert(self.now));
        let is_refused = joining.refused_at.is_some_and(|at| self.now < at + TICKET_PATIENCE / 4);
        let is_unanswered = joining.own_offer.is_some() && self.mesh.contacts().is_empty();
        if joining.is_trying_ticket && waited >= TICKET_PATIENCE && (is_refused || is_unanswered) {
            joining.try_next_key(&mut self.mesh);
        } else if let Some(offer) = joining.own_offer.take_if(|_| !joining.is_trying_ticket) {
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
