//! A runner's way into a party's match, and back.

use std::time::Duration;

use dacapo_sim::Game;

use super::source::Source;
use super::{Phase, Runner, RunnerError};
use crate::party::{Match, Party};

impl<G: Game> Runner<G> {
    /// Plays or watches the match that a `party` has begun. The runner polls the party from then on,
    /// until you [take it back](Self::into_party) for the next.
    ///
    /// The party is given back at once if it has no match of `G`.
    pub fn in_party(party: Party) -> Result<Self, Box<Party>> {
        let party = Box::new(party);
        let game = party.current().filter(|game| game.shown().downcast::<G>().is_some());
        match game.map(Match::id) {
            Some(id) => Ok(Self::of(Source::Party(party, id))),
            None => Err(party),
        }
    }
}

impl<G: Game, E: Clone + PartialEq> Runner<G, E> {
    /// Its party, for who is missing, the ping and the ending.
    pub fn party(&self) -> Option<&Party> {
        if let Source::Party(party, _) = &self.source { Some(party) } else { None }
    }

    /// The same, for a spectator's seeking.
    pub fn party_mut(&mut self) -> Option<&mut Party> {
        if let Source::Party(party, _) = &mut self.source { Some(party) } else { None }
    }

    /// Ends any recording, and gives its party back.
    pub fn into_party(self) -> Option<Party> {
        if let Source::Party(party, _) = self.source { Some(*party) } else { None }
    }

    pub(super) fn poll_party(&mut self, now: Duration) -> Result<(), RunnerError> {
        let Source::Party(party, _) = &mut self.source else { return Ok(()) };
        let was_in_leg = party.current().and_then(Match::input_delay).is_some();
        party.poll(now)?;
        if was_in_leg && party.current().and_then(Match::input_delay).is_none() {
            // What it had guessed is taken back.
            self.history.settle_at(self.source.run());
        }
        if self.source.is_exhausted() && self.phase != Phase::Ended {
            self.stop();
        }
        Ok(())
    }
}
