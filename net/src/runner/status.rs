//! What a runner is doing, and why it may have stopped.

use dacapo_replay::Fault;
use dacapo_sim::Tick;

#[cfg(feature = "online")]
use crate::online::JoinError;
#[cfg(feature = "online")]
use crate::party::PartyError;

/// What a [`Runner`](super::Runner) is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// It is waiting for the other players to join.
    Joining,
    /// It takes each tick as that falls due.
    Playing,
    /// It is [paused](super::Runner::set_paused).
    Paused,
    /// It has guessed as far ahead as it may, and is waiting for another player's inputs.
    Stalled,
    /// The game has stopped, and the peers are saying goodbye. Go on calling `advance`.
    Closing,
    /// The run is over, has been left, has failed, or has come to the end of its replay. Any
    /// recording is complete.
    Ended,
}

/// Why a [`Runner`](super::Runner) has stopped. Its state is still sound, and can be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunnerError {
    /// The game has crashed, or the replay is damaged.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// From this tick on, this build does not compute what the replay says.
    #[error("the replay's state at tick {0} does not follow from its inputs on this build")]
    Diverged(Tick),
    /// The online game could not begin.
    #[cfg(feature = "online")]
    #[error(transparent)]
    Join(#[from] JoinError),
    /// The party has failed.
    #[cfg(feature = "online")]
    #[error(transparent)]
    Party(#[from] PartyError),
}
