//! Before tick 0: the peers find each other, and make sure that they mean the same run.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use dacapo_replay::{ContentHash, guarded};
use dacapo_sim::text::Printable;
use dacapo_sim::{Run, Tick};

use super::exchange::{Exchange, Seating};
use super::link::PACKETS_PER_POLL_MAX;
use super::packet::{Body, Hello, Packet, Unreadable, named};
use super::peer::Peer;
use super::session::Identity;
use super::timeline::Timeline;
use super::{INPUT_DELAY_TICKS_MAX, Link, Session};

const CALL_INTERVAL: Duration = Duration::from_millis(100);
/// After a mismatch it goes on answering for this long, so that the others find it too.
const MISMATCH_LINGER: Duration = Duration::from_millis(700);

/// One peer's place in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// Who plays here, from 0.
    pub player: u8,
    /// How many ticks later this player's inputs apply. More makes for shorter rollbacks. Peers may
    /// differ in it.
    pub input_delay: u8,
    /// Whether the run's seed must be the one. If nobody insists, it is the first player's.
    pub insists_on_seed: bool,
    /// How long to wait for the others.
    pub patience: Duration,
}

/// Why an online game cannot begin. Players count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// The seat or the run cannot be played online.
    #[error("{0}")]
    Unplayable(String),
    /// A peer means another run.
    #[error("{} differs in {what}: {} there, {} here", named(*.player), Printable(.theirs), Printable(.ours))]
    Mismatch {
        /// Who.
        player: u8,
        /// In what, such as "the rules version".
        what: String,
        /// What they have.
        theirs: String,
        /// What we have.
        ours: String,
    },
    /// A peer says that it is this player too.
    #[error("both this peer and another are {}; each needs a number of its own", named(*.0))]
    SameSeat(u8),
    /// Nothing has come from this player.
    #[error("timed out waiting for {}", named(*.0))]
    TimedOut(u8),
}

/// Waits for the other players.
pub struct Lobby<L: ?Sized = dyn Link> {
    link: Box<L>,
    run: Box<dyn Run>,
    seat: Seat,
    token: u32,
    /// By player, with their tokens. Our own is among them.
    hellos: Vec<Option<(u32, Hello)>>,
    opened_at: Option<Duration>,
    next_call_at: Duration,
    mismatch: Option<(JoinError, Duration)>,
}

impl Seat {
    /// With no input delay, no claim on the seed, and half a minute of patience.
    pub fn new(player: u8) -> Self {
        Self { player, input_delay: 0, insists_on_seed: false, patience: Duration::from_secs(30) }
    }
}

impl Lobby {
    /// Offers to play `run`'s content and setup, which has a player for each peer.
    pub fn new(
        link: impl Link + 'static,
        run: Box<dyn Run>,
        seat: Seat,
    ) -> Result<Self, JoinError> {
        Self::open(Box::new(link), run, seat)
    }
}

impl Lobby<dyn Link + Send> {
    /// As [`new`](Lobby::new), for a link that can be sent to another thread. Then so can the lobby,
    /// and its session.
    pub fn sendable(
        link: impl Link + Send + 'static,
        run: Box<dyn Run>,
        seat: Seat,
    ) -> Result<Self, JoinError> {
        Self::open(Box::new(link), run, seat)
    }
}

impl<L: Link + ?Sized> Lobby<L> {
    fn open(link: Box<L>, run: Box<dyn Run>, seat: Seat) -> Result<Self, JoinError> {
        let Seat { player, insists_on_seed, .. } = seat;
        let setup = run.setup().clone();
        if setup.players() < 2 || player >= setup.players() {
            let cause = format!("{} of {} is no seat online", named(player), setup.players());
            return Err(JoinError::Unplayable(cause));
        } else if seat.input_delay > INPUT_DELAY_TICKS_MAX {
            let cause = format!("the input delay is at most {INPUT_DELAY_TICKS_MAX} ticks");
            return Err(JoinError::Unplayable(cause));
        }
        let token = RandomState::new().hash_one(()) as u32;
        let mut hellos = vec![None; setup.players().into()];
        let game = run.game().about().name.into();
        let content_hash = ContentHash::of(&*run);
        hellos[usize::from(player)] =
            Some((token, Hello { player, game, setup, insists_on_seed, content_hash }));
        Ok(Self {
            link,
            run,
            seat,
            token,
            hellos,
            opened_at: None,
            next_call_at: Duration::ZERO,
            mismatch: None,
        })
    }

    /// Calls and answers. Returns whether all are here, and it is time to [`start`](Self::start).
    pub fn poll(&mut self, now: Duration) -> Result<bool, JoinError> {
        for _ in 0..PACKETS_PER_POLL_MAX {
            let Some((player, bytes)) = self.link.receive() else { break };
            if let Err(mismatch) = self.hear(player, &bytes) {
                self.mismatch.get_or_insert((mismatch, now));
            }
        }
        if now >= self.next_call_at {
            self.next_call_at = now + CALL_INTERVAL;
            let call = self.greeting(true);
            let own = self.seat.player;
            let others = (0..self.hellos.len() as u8).filter(|&player| player != own);
            others.for_each(|player| self.link.send(player, &call));
        }
        let waited = now.saturating_sub(*self.opened_at.get_or_insert(now));
        match (&self.mismatch, self.missing().next()) {
            (Some((mismatch, since)), _) if now >= *since + MISMATCH_LINGER => {
                Err(mismatch.clone())
            }
            (None, Some(player)) if waited >= self.seat.patience => {
                Err(JoinError::TimedOut(player))
            }
            (mismatch, missing) => Ok(mismatch.is_none() && missing.is_none()),
        }
    }

    /// The players who have not been heard from.
    pub fn missing(&self) -> impl Iterator<Item = u8> {
        (0..).zip(&self.hellos).filter(|(_, hello)| hello.is_none()).map(|(player, _)| player)
    }

    /// This peer's place.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The run that is on offer. Its seed may yet change.
    pub fn run(&self) -> &dyn Run {
        &*self.run
    }

    /// Begins the run, with the seed that all have come to.
    pub fn start(self, now: Duration) -> Result<Session<L>, JoinError> {
        if let Some(player) = self.missing().next() {
            return Err(JoinError::TimedOut(player));
        } else if let Some((mismatch, _)) = self.mismatch {
            return Err(mismatch);
        }
        let unplayable = |cause: &dyn std::fmt::Display| JoinError::Unplayable(cause.to_string());
        let seed =
            self.present().min_by_key(|it| !it.insists_on_seed).map_or(0, |it| it.setup.seed());
        let setup = self.run.setup().clone().with_seed(seed);
        let begin = || {
            let started = guarded(Tick::ZERO, || self.run.restart(setup.clone()));
            started.map_err(|it| unplayable(&it))?.map_err(|it| unplayable(&it))
        };
        let timeline = Timeline::new(begin()?, begin()?);
        let seating = Seating::one_each(setup.players(), self.seat.player);
        let exchange = Exchange::new(seating, self.seat.input_delay, Tick::ZERO);
        let exchange = exchange.map_err(|it| unplayable(&it))?;
        let others = self.hellos.iter().flatten().filter(|it| it.1.player != self.seat.player);
        let peers =
            others.map(|(token, hello)| Peer::new(hello.player, *token, Tick::ZERO, now)).collect();
        let own = Identity {
            player: self.seat.player,
            token: self.token,
            greeting: self.greeting(false),
        };
        Ok(Session::new(self.link, own, peers, exchange, timeline, now))
    }

    fn present(&self) -> impl Iterator<Item = &Hello> {
        self.hellos.iter().flatten().map(|(_, hello)| hello)
    }

    fn own(&self) -> &Hello {
        self.present().find(|it| it.player == self.seat.player).expect("it is there from the start")
    }

    fn greeting(&self, wants_answer: bool) -> Vec<u8> {
        let body = Body::Hello { hello: self.own().clone(), wants_answer };
        Packet { token: self.token, body }.encode()
    }

    fn hear(&mut self, player: u8, bytes: &[u8]) -> Result<(), JoinError> {
        let (token, hello, wants_answer) = match Packet::decode(bytes) {
            Ok(Packet { token, body: Body::Hello { hello, wants_answer } }) => {
                (token, hello, wants_answer)
            }
            Err(Unreadable::OtherVersion) => {
                return same(player, "the version of the protocol", "another", "1");
            }
            _ => return Ok(()),
        };
        if wants_answer {
            self.link.send(player, &self.greeting(false));
        }
        self.own().agrees(player, &hello)?;
        // Two others may insist on seeds that differ, where we do not.
        let mut others = self.present().filter(|it| it.player != player && it.insists_on_seed);
        if let Some(other) = others.next().filter(|_| hello.insists_on_seed) {
            same(player, "the seed", hello.setup.seed(), other.setup.seed())?;
        }
        drop(others);
        let slot = self.hellos.get_mut(usize::from(player)).filter(|_| player != self.seat.player);
        slot.into_iter().for_each(|slot| *slot = Some((token, hello.clone())));
        Ok(())
    }
}

impl Hello {
    /// `theirs` has come from the address of `player`.
    fn agrees(&self, player: u8, theirs: &Self) -> Result<(), JoinError> {
        let (their_setup, setup) = (&theirs.setup, &self.setup);
        same(player, "the game", &theirs.game, &self.game)?;
        same(player, "the rules version", their_setup.rules(), setup.rules())?;
        same(player, "the number of players", their_setup.players(), setup.players())?;
        if theirs.player == self.player {
            return Err(JoinError::SameSeat(self.player));
        }
        same(player, "its own number", u16::from(theirs.player) + 1, u16::from(player) + 1)?;
        for (name, _) in setup.options().chain(their_setup.options()) {
            let [theirs, ours] = [their_setup, setup]
                .map(|setup| setup.options().find(|it| it.0 == name).map_or("none", |it| it.1));
            same(player, &format!("the option `{}`", Printable(name)), theirs, ours)?;
        }
        same(player, "the content", theirs.content_hash, self.content_hash)
    }
}

fn same<T: PartialEq + ToString>(
    player: u8,
    what: &str,
    theirs: T,
    ours: T,
) -> Result<(), JoinError> {
    if theirs == ours {
        return Ok(());
    }
    let what = what.into();
    let theirs = theirs.to_string();
    let ours = ours.to_string();
    Err(JoinError::Mismatch { player, what, theirs, ours })
}
