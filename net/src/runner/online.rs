//! A runner's way from the lobby into an online game.

use std::time::Duration;

use dacapo_sim::{Game, Run, Simulation};

use super::source::Source;
use super::{Phase, Runner, RunnerError};
use crate::online::{JoinError, Link, Lobby, Seat, Session};

impl<G: Game> Runner<G> {
    /// Plays online from a `seat`, once the other players have joined with the same content and setup.
    pub fn online(
        run: Simulation<G>,
        link: impl Link + Send + 'static,
        seat: Seat,
    ) -> Result<Self, RunnerError> {
        let offered = run.restart(run.setup().clone());
        let offered = offered.map_err(|cause| JoinError::Unplayable(cause.to_string()))?;
        let lobby = Lobby::sendable(link, offered, seat)?;
        Ok(Self { lobby: Some(lobby), phase: Phase::Joining, ..Self::new(run) })
    }
}

impl<G: Game, E: Clone + PartialEq> Runner<G, E> {
    /// The online game once it has begun, for its ping, its ending and a desync's trace.
    pub fn session(&self) -> Option<&Session<dyn Link + Send>> {
        if let Source::Online(session) = &self.source { Some(session) } else { None }
    }

    pub(super) fn poll_peers(&mut self, now: Duration) -> Result<(), RunnerError> {
        let is_full = self.lobby.as_mut().map_or(Ok(false), |lobby| lobby.poll(now))?;
        if let Some(lobby) = self.lobby.take_if(|_| is_full) {
            let session = lobby.start(now)?;
            self.recording.begin(session.confirmed());
            self.history.settle_at(session.predicted());
            self.source = Source::Online(Box::new(session));
            self.phase = Phase::Playing;
        }
        if let Source::Online(session) = &mut self.source {
            session.poll(now);
            if session.ending().is_some() && self.phase != Phase::Ended {
                self.stop();
            }
        }
        Ok(())
    }
}
