//! `Offer`: what the host proposes to play.
//!
//! It travels as a replay with no ticks, so a guest reads it within the limits of any stranger's file.

use std::io::Cursor;

use dacapo_replay::{Fault, Playback, Recorder, guarded};
use dacapo_sim::{AnyGame, Run, Setup, Tick};

use super::PartyError;
use super::download::{BURST_PIECES, Download, PIECE_BYTES_MAX};
use super::message::Piece;
use super::roster::{MATCH_TICKS_MAX, OFFER_BYTES_MAX, OfferId, Terms};
use super::text::{TITLE_LETTERS_MAX, plain};

/// A game with its content, rules and options, and the terms on which a match of it begins.
pub struct Offer {
    run: Box<dyn Run>,
    pub(super) terms: Terms,
}

/// An offer that this machine has whole, and can pass on.
pub struct HeldOffer {
    pub id: OfferId,
    pub offer: Offer,
    bytes: Vec<u8>,
}

/// One that is on its way.
pub struct IncomingOffer {
    pub id: OfferId,
    pub download: Download,
    bytes: Vec<u8>,
}

impl Offer {
    /// That of a run's content, rules and options. A match begins when at least two seats are taken and
    /// all who sit in them are ready. Each has a new seed.
    pub fn new(run: Box<dyn Run>) -> Self {
        let seats_max = run.game().about().players_max;
        let terms = Terms {
            title: String::new(),
            seats_min: 2,
            seats_max,
            seed: None,
            last_tick: MATCH_TICKS_MAX,
        };
        Self { run, terms }
    }

    /// The same, with a name for its content.
    pub fn with_title(mut self, title: &str) -> Self {
        self.terms.title = plain(title, TITLE_LETTERS_MAX);
        self
    }

    /// The same, for exactly this many players.
    pub fn with_players(mut self, players: u8) -> Self {
        self.terms.seats_min = players;
        self.terms.seats_max = players;
        self
    }

    /// The same, with one seed for every match.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.terms.seed = Some(seed);
        self
    }

    /// The same, with a match finishing at this tick. None lasts more than ten hours.
    pub fn with_last_tick(mut self, tick: Tick) -> Self {
        self.terms.last_tick = tick.min(MATCH_TICKS_MAX);
        self
    }

    /// A run of its content and options. A match has its own seed and number of players.
    pub fn run(&self) -> &dyn Run {
        &*self.run
    }

    /// The name of its content, which may be empty. It is safe to print.
    pub fn title(&self) -> &str {
        &self.terms.title
    }

    /// How many seats must be taken.
    pub fn seats_min(&self) -> u8 {
        self.terms.seats_min
    }

    /// How many seats there are.
    pub fn seats_max(&self) -> u8 {
        self.terms.seats_max
    }

    /// The same terms with other content or options.
    pub fn with_run(&self, run: Box<dyn Run>) -> Self {
        Self { run, terms: self.terms.clone() }
    }
}

impl HeldOffer {
    pub fn pack(offer: Offer) -> Result<Self, PartyError> {
        let game = *offer.run.game().about();
        let Terms { seats_min, seats_max, .. } = offer.terms;
        if game.players_max < 2 {
            return Err(PartyError::Unplayable(format!("{} is a game for one player", game.name)));
        } else if seats_min < 2 || seats_max > game.players_max {
            let cause = format!("{} takes 2 to {} players online", game.name, game.players_max);
            return Err(PartyError::Unplayable(cause));
        }
        let start = restart(&*offer.run, offer.run.setup().clone())?;
        let mut bytes = Vec::new();
        Recorder::new(&mut bytes, &*start).finish().map_err(PartyError::unplayable)?;
        if bytes.len() > OFFER_BYTES_MAX as usize {
            let limit = OFFER_BYTES_MAX >> 20;
            return Err(PartyError::Unplayable(format!("content is sent only up to {limit} MiB")));
        }
        Ok(Self { id: id_of(&bytes), offer, bytes })
    }

    pub fn burst_from(&self, start: u32) -> impl Iterator<Item = Piece> {
        let pieces = self.bytes.get(start as usize..).unwrap_or_default().chunks(PIECE_BYTES_MAX);
        let starts = (start..).step_by(PIECE_BYTES_MAX);
        pieces
            .zip(starts)
            .take(BURST_PIECES)
            .map(|(bytes, start)| Piece { start, bytes: bytes.into() })
    }
}

impl IncomingOffer {
    pub fn new(id: OfferId) -> Self {
        Self { id, download: Download::default(), bytes: Vec::new() }
    }

    pub fn length(&self) -> u32 {
        self.bytes.len() as u32
    }

    pub fn add(&mut self, piece: Piece) {
        self.download.add(piece);
        while !self.is_whole()
            && let Some(Piece { start, bytes }) = self.download.take(self.length())
        {
            let known = (self.length() - start) as usize;
            self.bytes.extend(bytes.get(known..).unwrap_or_default());
        }
    }

    pub fn is_whole(&self) -> bool {
        self.length() >= self.id.length
    }

    pub fn open(self, terms: Terms, games: &[AnyGame]) -> Result<HeldOffer, PartyError> {
        let damaged = |cause: &dyn std::fmt::Display| {
            PartyError::Unplayable(format!("what the host has sent cannot be played: {cause}"))
        };
        if id_of(&self.bytes) != self.id {
            return Err(damaged(&"it is not what was announced"));
        }
        let playback =
            Playback::open(Cursor::new(&self.bytes), games).map_err(|fault| match fault {
                Fault::Unsupported(_) => PartyError::OtherVersion(fault.to_string()),
                _ => damaged(&fault),
            })?;
        if playback.mismatch().is_some() {
            return Err(PartyError::OtherVersion("the game begins differently there".into()));
        }
        let run = restart(playback.run(), playback.run().setup().clone())?;
        Ok(HeldOffer { id: self.id, offer: Offer { run, terms }, bytes: self.bytes })
    }
}

/// A new run of the same content. The game may refuse the setup, or panic on it.
pub fn restart(model: &dyn Run, setup: Setup) -> Result<Box<dyn Run>, PartyError> {
    let started = guarded(Tick::ZERO, || model.restart(setup).inspect(|run| _ = run.outcome()));
    started.map_err(PartyError::unplayable)?.map_err(PartyError::unplayable)
}

fn id_of(bytes: &[u8]) -> OfferId {
    OfferId { hash: hmac_sha256::Hash::hash(bytes), length: bytes.len() as u32 }
}
