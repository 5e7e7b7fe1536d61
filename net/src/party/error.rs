//! Why a party cannot go on.

use dacapo_sim::text::Printable;

/// Why this machine is not, or no longer, in a party. Each message says what a player can do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartyError {
    /// No host has answered.
    #[error(
        "nobody answers: check the address or the code, that the host is waiting, and that its firewall and router let its UDP port through"
    )]
    NoAnswer,
    /// The host's program is not this one. It holds how they differ.
    #[error("the host has another version ({}): all must have the same one", Printable(.0))]
    OtherVersion(String),
    /// The party has all the members that it can have.
    #[error("the room is full, for spectators too: try again when somebody has left")]
    Full,
    /// This machine wants to play, and all seats are taken.
    #[error("the room is full: join as a spectator, or wait for a seat")]
    NoSeat,
    /// The host has gone, and nobody has taken over.
    #[error("the host has left: join another game, or host one")]
    HostGone,
    /// The offer cannot be made, or cannot be played. It holds the cause.
    #[error("{}", Printable(.0))]
    Unplayable(String),
    /// The [transport has failed](super::Transport::failure).
    #[error("{}", Printable(.0))]
    Transport(String),
}

impl PartyError {
    pub(super) fn unplayable(cause: impl ToString) -> Self {
        Self::Unplayable(cause.to_string())
    }
}
