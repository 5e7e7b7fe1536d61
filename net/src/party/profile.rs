//! `Profile`: who is at this machine. `Ticket`: how they come back after their process has died.

use std::fmt;
use std::time::Duration;

use dacapo_sim::{State, state};

use super::Address;
use super::mesh::{MemberId, Secret};

const TICKET_MAGIC: &[u8] = b"DCPT\x01";

/// Who is at this machine, and what they want.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// What the others see. Only its first 16 letters are used.
    pub name: String,
    /// How many play at this machine. With none, it is a spectator.
    pub seats: u8,
    /// How many ticks later their inputs apply. With `None`, that is chosen from the ping.
    pub input_delay: Option<u8>,
    /// How long a guest waits for the host to answer.
    pub patience: Duration,
    /// Seats to come back to, the likeliest first. One whose process is still playing is passed over.
    pub tickets: Vec<Ticket>,
}

/// The right to a member's seats, and where the others were. Keep it while a match lasts, and give it to
/// nobody: whoever has it is that member.
#[derive(State, Clone, PartialEq, Eq)]
pub struct Ticket {
    pub(super) secret: Secret,
    /// The other players, and where each was.
    pub(super) players: Vec<(MemberId, Option<Address>)>,
}

impl Profile {
    /// One player, who waits ten seconds for the host.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            seats: 1,
            input_delay: None,
            patience: Duration::from_secs(10),
            tickets: Vec::new(),
        }
    }
}

impl Ticket {
    /// It is the same for all tickets of one member, and gives nothing away.
    pub fn id(&self) -> u64 {
        state::hash(&hmac_sha256::Hash::hash(&self.secret))
    }

    /// What to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        [TICKET_MAGIC, &state::encode(self, 1)].concat()
    }

    /// `None` if the bytes are no ticket.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let ticket: Self = state::decode(bytes.strip_prefix(TICKET_MAGIC)?, 1).ok()?;
        (ticket.players.len() <= super::MEMBERS_MAX).then_some(ticket)
    }
}

impl fmt::Debug for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ticket").field("players", &self.players).finish_non_exhaustive()
    }
}
