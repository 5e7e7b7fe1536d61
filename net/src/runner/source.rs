//! Where a runner's ticks come from: the players here, a replay, or a game online.

use std::time::Duration;

use dacapo_replay::{FullTurn, Playback, ReadSeek};
use dacapo_sim::sound::Sample;
use dacapo_sim::{Cue, PLAYERS_MAX, Run};

use super::RunnerError;
use super::recording::Recording;
use crate::events::Observer;
use crate::latch::InputLatch;
#[cfg(feature = "online")]
use crate::online::{Link, Lobby, Session};
#[cfg(feature = "online")]
use crate::party::{Confirmed, Match, Party};

pub type Latches = [InputLatch; PLAYERS_MAX as usize];

pub enum Source {
    /// A run that is played here. It also stands for one online that has not begun, or never will.
    Local(Box<dyn Run>),
    Replay(Box<Playback<Box<dyn ReadSeek>>>),
    #[cfg(feature = "online")]
    Online(Box<Session<dyn Link + Send>>),
    /// With the id of the match that is played.
    #[cfg(feature = "online")]
    Party(Box<Party>, u64),
}

/// What a tick reads and writes, besides the run.
pub struct TickContext<'a> {
    #[cfg_attr(not(feature = "online"), expect(dead_code))]
    pub now: Duration,
    pub latches: &'a mut Latches,
    pub recording: &'a mut Recording,
    pub observer: &'a mut dyn Observer,
}

/// What has come of a tick that was due.
pub enum Stepped<'a> {
    /// The run has moved on, and has set off these sounds.
    Yes(&'a [Cue], &'a [Sample]),
    /// It is waiting for a peer. A rollback may still have set off sounds.
    #[cfg(feature = "online")]
    Stalled(&'a [Cue], &'a [Sample]),
    /// The tick is left out, or there are no more.
    No,
}

#[cfg(feature = "online")]
pub type SendableLobby = Lobby<dyn Link + Send>;

impl Source {
    /// The run to show.
    pub fn run(&self) -> &dyn Run {
        match self {
            Self::Local(run) => &**run,
            Self::Replay(playback) => playback.run(),
            #[cfg(feature = "online")]
            Self::Online(session) => session.predicted(),
            #[cfg(feature = "online")]
            Self::Party(party, _) => match_of(party).shown(),
        }
    }

    /// Whether it has no more ticks to give.
    pub fn is_exhausted(&self) -> bool {
        match self {
            Self::Local(run) => run.outcome().is_over(),
            Self::Replay(playback) => playback.run().tick() >= playback.end(),
            #[cfg(feature = "online")]
            Self::Online(session) => session.ending().is_some(),
            #[cfg(feature = "online")]
            Self::Party(party, id) => {
                let game = match_of(party);
                let is_seen_to_its_end =
                    game.ending().is_some() && game.shown().tick() >= game.confirmed().tick();
                is_seen_to_its_end || game.id() != *id || party.is_closed()
            }
        }
    }

    /// A party says when its replay begins.
    pub fn begins_its_recording(&self) -> bool {
        #[cfg(feature = "online")]
        return matches!(self, Self::Party(..));
        #[cfg(not(feature = "online"))]
        false
    }

    pub fn tick(&mut self, context: TickContext<'_>) -> Result<Stepped<'_>, RunnerError> {
        let TickContext { latches, recording, observer, .. } = context;
        let (turn, run) = match self {
            Self::Local(run) => {
                let turn = FullTurn::from(latches.each_mut().map(InputLatch::take));
                observer.before_step(&**run);
                turn.apply(&mut **run).inspect_err(|_| recording.record(&turn, None))?;
                (turn, &**run)
            }
            Self::Replay(playback) => {
                observer.before_step(playback.run());
                let Some(turn) = playback.step_forward()? else { return Ok(Stepped::No) };
                if let Some(tick) = playback.mismatch() {
                    return Err(RunnerError::Diverged(tick));
                }
                (turn, playback.run())
            }
            #[cfg(feature = "online")]
            Self::Online(session) => {
                if session.skips_tick() {
                    return Ok(Stepped::No);
                }
                let choose = |_: &dyn Run, _, _: &[_]| latches[0].take();
                let record =
                    |turn: &FullTurn, after: Option<&dyn Run>| recording.record(turn, after);
                let has_stepped =
                    session.advance_observed(context.now, choose, record, observer)?;
                let stepped = if has_stepped { Stepped::Yes } else { Stepped::Stalled };
                return Ok(stepped(session.cues(), session.samples()));
            }
            #[cfg(feature = "online")]
            Self::Party(party, _) => {
                if party.current_mut().is_some_and(Match::skips_tick) {
                    return Ok(Stepped::No);
                }
                let first_seat = match_of(party).seats().start;
                let choose =
                    |_: &dyn Run, seat: u8, _: &[_]| latches[usize::from(seat - first_seat)].take();
                let record = |confirmed: Confirmed<'_>| match confirmed {
                    Confirmed::Start(run) => recording.begin_once(run),
                    Confirmed::Turn(turn, after) => recording.record(turn, after),
                };
                let has_stepped = party.advance_observed(choose, record, observer)?;
                let stepped = if has_stepped { Stepped::Yes } else { Stepped::Stalled };
                return Ok(stepped(match_of(party).cues(), match_of(party).samples()));
            }
        };
        recording.record(&turn, Some(run));
        observer.after_step(run);
        observer.confirm(run.tick());
        Ok(Stepped::Yes(run.cues(), run.samples_played()))
    }

    /// After a fault, goes back to the `state` before the step, since a crash leaves one half made.
    pub fn recover(&mut self, state: &[u8]) {
        // The game took this state a moment ago. If it now refuses it, there is no better one.
        match self {
            Self::Local(run) => _ = run.restore(state),
            Self::Replay(playback) => _ = playback.seek(playback.run().tick()),
            #[cfg(feature = "online")]
            Self::Online(_) | Self::Party(..) => {}
        }
    }
}

#[cfg(feature = "online")]
fn match_of(party: &Party) -> &Match {
    party.current().expect("a runner takes only a party that has a match")
}
