//! `LocalPlayers`: what plays for this machine's seats in an online `run`.

use dacapo_replay::{Driver, Fault, Part};
use dacapo_shell::internal::{Error, Result};
use dacapo_sim::input::{FullInput, FullInputs};
use dacapo_sim::{AnyBot, Run};

use super::Headless;

pub enum LocalPlayers {
    /// One for each seat of the game, and the first panic of any of them.
    Bots(Vec<Option<Box<dyn AnyBot>>>, Option<Fault>),
    Driven(Driven),
}

/// A log, random input or none. It is read a turn ahead, so that its end is known in time.
pub struct Driven {
    driver: Box<dyn Driver>,
    next: FullInputs,
    is_next_used: bool,
    turns: u32,
}

impl Headless {
    /// `log` is what `--inputs` has named, if it has.
    pub(super) fn local_players(
        &self,
        run: &dyn Run,
        log: Box<dyn Driver>,
    ) -> Result<LocalPlayers> {
        // This also refuses `--bot` for a game that has none.
        let driver = if self.inputs.is_some() { log } else { self.driver(run)? };
        Ok(if self.bot {
            LocalPlayers::Bots((0..run.setup().players()).map(|seat| run.bot(seat)).collect(), None)
        } else {
            LocalPlayers::Driven(Driven {
                driver,
                next: FullInputs::default(),
                is_next_used: true,
                turns: 0,
            })
        })
    }
}

impl LocalPlayers {
    /// Once the driver has run out, returns how many turns it had.
    pub fn read_ahead(&mut self, run: &dyn Run) -> Result<Option<u32>> {
        let Self::Driven(driven) = self else { return Ok(None) };
        // One who comes back to a match passes over the turns that have been played.
        while driven.is_next_used || driven.turns < run.tick().0 {
            driven.next = FullInputs::default();
            let Some(turn) = driven.driver.full_turn(run)? else { return Ok(Some(driven.turns)) };
            if !turn.edits.is_empty() {
                return Err(Error::new("the log has a `set` row, and nothing is edited online"));
            }
            driven.next = turn.inputs;
            driven.is_next_used = false;
            driven.turns += 1;
        }
        Ok(None)
    }

    pub fn choose(&mut self, run: &dyn Run, seat: u8, pending: &[FullInput]) -> FullInput {
        match self {
            Self::Driven(driven) => {
                driven.is_next_used = true;
                driven.next[usize::from(seat)]
            }
            Self::Bots(bots, fault) => {
                let Some(bot) = &mut bots[usize::from(seat)] else { return FullInput::default() };
                let thought = Part::Bot.guard(run.tick() + 1, || bot.play_full(run, pending));
                thought.map_err(|crash| fault.get_or_insert(crash.into())).unwrap_or_default()
            }
        }
    }

    pub fn take_fault(&mut self) -> Result<(), Fault> {
        if let Self::Bots(_, fault) = self { fault.take().map_or(Ok(()), Err) } else { Ok(()) }
    }
}
