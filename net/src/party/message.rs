//! What members say to each other. Any message may be lost, so each is said again until it has had
//! its effect.

use dacapo_sim::{State, Tick};

use super::Address;
use super::mesh::MemberId;
use super::roster::{OfferId, Roster};
use crate::online::Ending;

#[derive(State)]
pub enum Message {
    /// From each member to each other, ten times a second. The host adds its roster for one who lacks it.
    Status(Status, Clocks, Option<Box<Roster>>),
    /// The host's answer to one whom it does not admit.
    Refusal(Refusal),
    /// A guest's answer to one who asks to join: where the host is.
    Referral(Address),
    Farewell,
    /// Asks for the offer's bytes, from this one on.
    WantOffer(OfferId, u32),
    Offer(OfferId, Piece),
    /// Asks for the turns of a match that follow this mark.
    WantTurns(u64, Mark),
    Turns(u64, Piece),
    /// The match did not pass through this mark.
    Forked(u64, Mark),
    /// A packet of a leg's session.
    Session(Vec<u8>),
}

/// What a member wants, and how far it has come.
#[derive(State, Clone, Debug)]
pub struct Status {
    /// It counts up, so that one which has been overtaken is known.
    pub serial: u32,
    pub name: String,
    pub seats: u8,
    /// Whose roster it has, and which revision.
    pub following: Option<(MemberId, u32)>,
    /// The offer that it has loaded.
    pub offer: Option<OfferId>,
    /// The round that it is ready for.
    pub ready_for: Option<u32>,
    pub progress: Option<Progress>,
}

#[derive(State, Clone, Copy, Debug)]
pub struct Progress {
    /// Which match.
    pub plan: u64,
    /// The last leg that it has heard of. It has stopped playing any before that.
    pub leg: u32,
    /// As far as it has simulated.
    pub confirmed: Mark,
    /// As far as it has the inputs.
    pub fetched: Tick,
    pub ending: Option<Ending>,
    /// Whether that leg has broken down.
    pub needs_new_leg: bool,
}

/// A tick, and a check of every state up to it.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: Tick,
    pub check: u32,
}

/// Times the round trip. Each side counts milliseconds from a moment of its own.
#[derive(State, Clone, Copy)]
pub struct Clocks {
    pub sent_ms: u32,
    /// The receiver's last `sent_ms`, plus how long ago that came.
    pub echo_ms: Option<u32>,
}

/// A part of something long, and where in that it begins.
#[derive(State)]
pub struct Piece {
    pub start: u32,
    pub bytes: Vec<u8>,
}

#[derive(State, Clone, Copy)]
pub enum Refusal {
    Full,
    NoSeat,
}
