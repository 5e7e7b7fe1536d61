//! Where turns come from when nobody is at the keys.

use std::io::Read;
use std::vec;

use dacapo_sim::input::{Action, ActionValue, Actions, FullInput, FullInputs};
use dacapo_sim::picture::Size;
use dacapo_sim::{AnyBot, AnyGame, Button, Input, Pointer, Rng, Run, Stick};

use crate::file::{Entry, Reader, Record};
use crate::{Fault, FullTurn, Header, Part, Turn};

/// A source of turns.
pub trait Driver {
    /// The turn for the run's next step, or `None` if it has no more.
    fn turn(&mut self, run: &dyn Run) -> Result<Option<Turn>, Fault>;

    /// The same with the game's named actions. Dacapo's own tools call only this.
    fn full_turn(&mut self, run: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        Ok(self.turn(run)?.map(FullTurn::from))
    }
}

/// Nobody touches anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Idle;

impl Driver for Idle {
    fn turn(&mut self, _: &dyn Run) -> Result<Option<Turn>, Fault> {
        Ok(Some(Turn::default()))
    }
}

/// Every player mashes buttons, stick, pointer and named actions, holding each choice for up to a third of a second.
#[derive(Clone, Debug)]
pub struct RandomInput {
    rng: Rng,
    held: FullInputs,
    ticks_left: [u32; 4],
}

impl RandomInput {
    /// The same seed gives the same input.
    pub fn new(seed: u64) -> Self {
        // A stream that a game is unlikely to be drawing from with the same seed.
        Self { rng: Rng::stream(seed, u32::MAX), held: FullInputs::default(), ticks_left: [0; 4] }
    }

    fn choose(rng: &mut Rng, before: Input, size: Size) -> Input {
        let buttons = Button::ALL.into_iter().filter(|_| rng.below(4) == 0).collect();
        let mut axis = || rng.int(-127..=127) as i8;
        let stick = Stick { x: axis(), y: axis() };
        let mut along = |length: u16| rng.below(length.into()).min(i16::MAX as u32) as i16;
        let pointer = Pointer { x: along(size.width), y: along(size.height) };
        Input {
            buttons,
            stick: if rng.below(4) == 0 { stick } else { Stick::default() },
            pointer: if rng.below(2) == 0 { pointer } else { before.pointer },
        }
    }

    fn choose_actions(rng: &mut Rng, declared: &[Action]) -> Actions {
        let mut actions = Actions::NONE;
        for (value, action) in actions.values_mut().iter_mut().zip(declared) {
            let mut part = || rng.int(-127..=127) as i8;
            let any = ActionValue { x: part(), y: part() };
            *value = if rng.below(2) == 0 { any.fitted(action.kind) } else { ActionValue::REST };
        }
        actions
    }
}

impl Driver for RandomInput {
    fn turn(&mut self, run: &dyn Run) -> Result<Option<Turn>, Fault> {
        Ok(self.full_turn(run)?.map(FullTurn::without_actions))
    }

    fn full_turn(&mut self, run: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        let players = self.held.iter_mut().zip(&mut self.ticks_left);
        for (held, ticks_left) in players.take(run.setup().players().into()) {
            if *ticks_left == 0 {
                let game = run.game();
                held.input = Self::choose(&mut self.rng, held.input, game.about().size);
                held.actions = Self::choose_actions(
                    &mut self.rng,
                    game.about().actions_in(run.setup().rules()),
                );
                *ticks_left = 1 + self.rng.below(20);
            }
            *ticks_left -= 1;
        }
        Ok(Some(self.held.into()))
    }
}

/// The game's own bot plays for every player.
pub struct Bots(Vec<Seat>);

struct Seat {
    bot: Box<dyn AnyBot>,
    /// What it has chosen, and what has yet to reach the game.
    pending: Vec<FullInput>,
}

impl Bots {
    /// `None` if the game has no bot.
    pub fn new(run: &dyn Run) -> Option<Self> {
        let seat = |player| Some(Seat { bot: run.bot(player)?, pending: Vec::new() });
        (0..run.setup().players()).map(seat).collect::<Option<_>>().map(Self)
    }

    /// The same with slow reactions: each input reaches the game `ticks` after it was chosen.
    pub fn delayed(mut self, ticks: u8) -> Self {
        self.0.iter_mut().for_each(|seat| seat.pending = vec![FullInput::default(); ticks.into()]);
        self
    }

    /// Whether every one of them has found that it cannot win.
    pub fn have_given_up(&self) -> bool {
        self.0.iter().all(|seat| seat.bot.has_given_up())
    }
}

impl Driver for Bots {
    fn turn(&mut self, run: &dyn Run) -> Result<Option<Turn>, Fault> {
        Ok(self.full_turn(run)?.map(FullTurn::without_actions))
    }

    fn full_turn(&mut self, run: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        let mut turn = FullTurn::default();
        for (input, Seat { bot, pending }) in turn.inputs.iter_mut().zip(&mut self.0) {
            pending.push(Part::Bot.guard(run.tick() + 1, || bot.play_full(run, pending))?);
            *input = pending.remove(0);
        }
        Ok(Some(turn))
    }
}

/// The turns of a replay, to play again under this build. The file's hashes are not looked at, and
/// a truncated file gives the turns that it has.
pub struct Rerun<R> {
    reader: Reader<R>,
    records: vec::IntoIter<Record>,
    truncation: Option<Fault>,
}

impl<R: Read> Rerun<R> {
    /// Reads the file's header.
    pub fn open(source: R) -> Result<Self, Fault> {
        Ok(Self {
            reader: Reader::open(source)?,
            records: Vec::new().into_iter(),
            truncation: None,
        })
    }

    /// The game, setup and content that the file names.
    pub fn header(&self) -> &Header {
        &self.reader.header
    }

    /// A run at tick 0, with the file's setup and content.
    pub fn start(&self, games: &[AnyGame]) -> Result<Box<dyn Run>, Fault> {
        self.reader.start(games)
    }

    /// [`Fault::Truncated`], once the turns have run out because the file did.
    pub fn truncation(&self) -> Option<&Fault> {
        self.truncation.as_ref()
    }

    /// The next turn, down to the one that crashed the game, if one did.
    pub fn next_turn(&mut self) -> Result<Option<Turn>, Fault> {
        Ok(self.next_full_turn()?.map(FullTurn::without_actions))
    }

    /// The same with the game's named actions.
    pub fn next_full_turn(&mut self) -> Result<Option<FullTurn>, Fault> {
        Ok(self.next_with_hash()?.map(|(turn, _)| turn))
    }

    pub(crate) fn next_with_hash(&mut self) -> Result<Option<(FullTurn, Option<u64>)>, Fault> {
        while self.truncation.is_none() {
            if let Some(Record { turn, hash }) = self.records.next() {
                return Ok(Some((turn, Some(hash))));
            }
            match self.reader.next() {
                Ok(Some(Entry::Ticks(records))) => self.records = records.into_iter(),
                Ok(Some(Entry::Failure(turn))) => return Ok(Some((turn, None))),
                Ok(Some(Entry::Keyframe(..) | Entry::End(_))) => {}
                Ok(None) => break,
                Err(fault @ Fault::Truncated { .. }) => self.truncation = Some(fault),
                Err(fault) => return Err(fault),
            }
        }
        Ok(None)
    }
}

impl<R: Read> Driver for Rerun<R> {
    fn turn(&mut self, _: &dyn Run) -> Result<Option<Turn>, Fault> {
        self.next_turn()
    }

    fn full_turn(&mut self, _: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        self.next_full_turn()
    }
}
