//! What peers say to each other: `DCPO`, a version, the sender's token and a [`Body`], in the codec of
//! all state.

use std::fmt;

use dacapo_replay::ContentHash;
use dacapo_sim::{Setup, State, Tick, state};

const MAGIC: &[u8; 4] = b"DCPO";
const VERSION: u16 = 1;

#[derive(State)]
pub struct Packet {
    /// Chosen afresh for each game, so that no packet of an earlier one is taken for this one's.
    pub token: u32,
    pub body: Body,
}

#[derive(State)]
pub enum Body {
    Hello {
        hello: Hello,
        wants_answer: bool,
    },
    /// A message of ggrs's, which must pass the guard.
    Inputs(Vec<u8>),
    Report(Report),
}

/// What a peer means to play.
#[derive(State, Clone)]
pub struct Hello {
    pub player: u8,
    pub game: String,
    pub setup: Setup,
    pub insists_on_seed: bool,
    pub content_hash: ContentHash,
}

/// The state hashes that the receiver has yet to compare, and how the sender stands.
#[derive(State)]
pub struct Report {
    pub first: Tick,
    pub hashes: Vec<u64>,
    /// The first of the receiver's hashes that the sender has not found equal to its own.
    pub wanted: Tick,
    /// Why the sender has stopped, and at which tick.
    pub farewell: Option<(Ending, Tick)>,
    /// Whether it needs nothing more from the receiver.
    pub is_settled: bool,
}

/// Why an online game has stopped. Players count from 0.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The run was won or lost, or came to its [last tick](super::Session::stop_at).
    Finished,
    /// This player left.
    Left(u8),
    /// This player's inputs stopped coming.
    Silent(u8),
    /// This player's state was not ours, from this tick on.
    Desync(u8, Tick),
    /// The game panicked, or broke an invariant, for this player.
    Crashed(u8),
}

pub enum Unreadable {
    Noise,
    OtherVersion,
}

impl Packet {
    pub fn encode(&self) -> Vec<u8> {
        [&MAGIC[..], &VERSION.to_le_bytes(), &state::encode(self, VERSION)].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk) {
            Some((&version, rest)) if version == VERSION.to_le_bytes() => {
                state::decode(rest, VERSION).map_err(|_| Unreadable::Noise)
            }
            Some(_) => Err(Unreadable::OtherVersion),
            None => Err(Unreadable::Noise),
        }
    }
}

/// A player as people count them.
pub fn named(player: u8) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "player {}", u16::from(player) + 1))
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Finished => f.write_str("the game is over"),
            Self::Left(player) => write!(f, "{} has left", named(player)),
            Self::Silent(player) => write!(f, "{} has fallen silent", named(player)),
            Self::Desync(player, tick) => {
                write!(f, "desync: {} has another state at tick {tick}", named(player))
            }
            Self::Crashed(player) => write!(f, "the game has crashed for {}", named(player)),
        }
    }
}
