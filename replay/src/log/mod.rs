//! Input logs: a run's turns as text that people can read and write.

mod held;
mod parse;

use std::fmt;

use dacapo_sim::input::{ActionKind, FullInput, FullInputs};
use dacapo_sim::text::{Printable, Quoted, TextError};
use dacapo_sim::{About, Edit, Run, Setup, Tick};

use crate::file::actions_of;
use crate::{Driver, Fault, FullTurn, Header, Turn};

/// A run's turns. Each row says what a player holds from its tick until that player's next row.
///
/// ```text
/// setup rules=1 seed=7
/// # tick  player  held
/// 0       1       right
/// 30      1       right a pointer=400,300 stick=127,0
/// 60      set     score 100
/// 90      1       -
/// 120     end
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    /// From `setup` rows: keys and values.
    setup: Vec<(String, String)>,
    /// The game's named actions.
    actions: Vec<(String, ActionKind)>,
    rows: Vec<Row>,
    end: Tick,
    /// What is held after the last row.
    held: FullInputs,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Row {
    tick: Tick,
    change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Change {
    /// The player counts from 0.
    Hold(u8, FullInput),
    Set(Edit),
}

/// Plays an [`InputLog`], up to its end.
#[derive(Clone, Debug)]
pub struct LogDriver {
    log: InputLog,
    next_row: usize,
    tick: Tick,
    held: FullInputs,
}

impl InputLog {
    /// A log with no ticks, which names the rules version, and whatever else in `setup` differs from
    /// the game's defaults. If the game is not known, it names every option.
    pub fn new(game: Option<&About>, setup: &Setup) -> Self {
        let usual = game.map(Setup::new);
        let is_usual =
            |option| usual.as_ref().is_some_and(|usual| usual.options().any(|own| own == option));
        let numbers = [
            ("rules", u64::from(setup.rules()), true),
            ("seed", setup.seed(), setup.seed() != 0),
            ("players", setup.players().into(), setup.players() != 1),
        ];
        let numbers = numbers
            .into_iter()
            .filter(|row| row.2)
            .map(|(key, value, _)| (key.into(), value.to_string()));
        let options = setup.options().filter(|&option| !is_usual(option));
        let actions = game.map_or(Vec::new(), |game| actions_of(game, setup));
        let setup = numbers.chain(options.map(|(key, value)| (key.into(), value.into()))).collect();
        Self { setup, actions, ..Self::default() }
    }

    /// The same for the turns of a replay, whose named actions it knows even if the game is not known.
    pub fn for_replay(game: Option<&About>, header: &Header) -> Self {
        Self { actions: header.actions.clone(), ..Self::new(game, &header.setup) }
    }

    /// Reads a log for a game, and returns it with the setup that it asks for. `players` overrides
    /// the log's number of players. Up to 20 mistakes are reported at once.
    ///
    /// A log that names no rules version has the game's [`rules_unnamed`](About::rules_unnamed).
    pub fn parse(
        bytes: &[u8],
        game: &About,
        players: Option<u8>,
    ) -> Result<(Self, Setup), Vec<TextError>> {
        parse::parse(bytes, game, players)
    }

    /// The tick at which it ends.
    pub fn end(&self) -> Tick {
        self.end
    }

    /// How many rows it has as text, with its `end` row but without `setup`.
    pub fn rows(&self) -> usize {
        self.rows.len() + 1
    }

    /// The tick of its last `set` row.
    pub fn last_edit(&self) -> Option<Tick> {
        self.rows.iter().rfind(|row| matches!(row.change, Change::Set(_))).map(|row| row.tick)
    }

    /// Adds one tick.
    pub fn push(&mut self, turn: &Turn) {
        self.push_full(&turn.clone().into());
    }

    /// The same with the game's named actions.
    pub fn push_full(&mut self, turn: &FullTurn) {
        let tick = self.end;
        self.rows
            .extend(turn.edits.iter().map(|edit| Row { tick, change: Change::Set(edit.clone()) }));
        for (player, (held, &input)) in (0..).zip(self.held.iter_mut().zip(&turn.inputs)) {
            if std::mem::replace(held, input) != input {
                self.rows.push(Row { tick, change: Change::Hold(player, input) });
            }
        }
        self.end = tick + 1;
    }

    /// Its turns, with the game's named actions. Iterating over the log itself leaves those out.
    pub fn full_turns(&self) -> impl Iterator<Item = FullTurn> + use<> {
        let mut driver = self.clone().into_iter();
        std::iter::from_fn(move || driver.next_full())
    }

    /// Makes it end at another tick. Past its last row, players go on holding what they held.
    pub fn end_at(&mut self, end: Tick) {
        self.rows.retain(|row| row.tick < end);
        self.end = end;
        self.held = FullInputs::default();
        for row in &self.rows {
            if let Change::Hold(player, input) = row.change {
                self.held[usize::from(player)] = input;
            }
        }
    }
}

impl IntoIterator for InputLog {
    type Item = Turn;
    type IntoIter = LogDriver;

    fn into_iter(self) -> LogDriver {
        LogDriver { log: self, next_row: 0, tick: Tick::ZERO, held: FullInputs::default() }
    }
}

impl Iterator for LogDriver {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        self.next_full().map(FullTurn::without_actions)
    }
}

impl LogDriver {
    fn next_full(&mut self) -> Option<FullTurn> {
        if self.tick == self.log.end {
            return None;
        }
        let mut edits = Vec::new();
        for row in self.log.rows[self.next_row..].iter().take_while(|row| row.tick == self.tick) {
            match &row.change {
                Change::Hold(player, input) => self.held[usize::from(*player)] = *input,
                Change::Set(edit) => edits.push(edit.clone()),
            }
            self.next_row += 1;
        }
        self.tick = self.tick + 1;
        Some(FullTurn { inputs: self.held, edits })
    }
}

impl Driver for LogDriver {
    fn turn(&mut self, _: &dyn Run) -> Result<Option<Turn>, Fault> {
        Ok(self.next())
    }

    fn full_turn(&mut self, _: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        Ok(self.next_full())
    }
}

impl fmt::Display for InputLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.setup.is_empty() {
            f.write_str("setup")?;
            self.setup
                .iter()
                .try_for_each(|(key, value)| write!(f, " {}={}", Printable(key), Quoted(value)))?;
            writeln!(f)?;
        }
        writeln!(f, "# tick  player  held")?;
        for Row { tick, change } in &self.rows {
            match change {
                Change::Hold(player, input) => {
                    writeln!(
                        f,
                        "{tick:<7} {:<7} {}",
                        player + 1,
                        held::text(*input, &self.actions)
                    )?;
                }
                Change::Set(edit) => {
                    writeln!(
                        f,
                        "{tick:<7} set     {} {}",
                        Quoted(&edit.path),
                        Quoted(&edit.value)
                    )?;
                }
            }
        }
        writeln!(f, "{:<7} end", self.end)
    }
}
