//! Turns as bytes. Each holds only what has changed since the turn before.

use dacapo_sim::input::{ActionValue, FullInputs};
use dacapo_sim::state::{DecodeError, Decoder, Sink};
use dacapo_sim::{Edit, Input, PLAYERS_MAX, State};

use super::Header;
use super::limits::EDITS_PER_TICK_MAX;
use crate::FullTurn;

/// In a turn's flags, the bits below this say whose input has changed.
const HAS_EDITS: u8 = 1 << PLAYERS_MAX;
/// Another byte says whose actions have changed.
const HAS_ACTIONS: u8 = HAS_EDITS << 1;

/// Writes or reads the turns of one chunk.
#[derive(Clone, Copy)]
pub struct TurnCodec {
    players: usize,
    actions: usize,
    held: FullInputs,
}

impl TurnCodec {
    /// One for the start of a chunk, where all is at rest.
    pub fn new(players: u8, actions: usize) -> Self {
        Self { players: players.min(PLAYERS_MAX).into(), actions, held: FullInputs::default() }
    }

    pub fn of(header: &Header) -> Self {
        Self::new(header.setup.players(), header.actions.len())
    }

    pub fn at_rest(self) -> Self {
        Self { held: FullInputs::default(), ..self }
    }

    pub fn encode(&mut self, turn: &FullTurn, out: &mut impl Sink) {
        let before = std::mem::replace(&mut self.held, turn.inputs);
        let actions_of = |inputs: &FullInputs, player: usize| {
            inputs[player].actions.values()[..self.actions].to_vec()
        };
        let new_inputs = self.mask(|player| before[player].input != turn.inputs[player].input);
        let new_actions =
            self.mask(|player| actions_of(&before, player) != actions_of(&turn.inputs, player));
        let flag = |is_set: bool, bit: u8| if is_set { bit } else { 0 };

        (new_inputs
            | flag(!turn.edits.is_empty(), HAS_EDITS)
            | flag(new_actions != 0, HAS_ACTIONS))
        .encode(out);
        players_in(new_inputs).for_each(|player| turn.inputs[player].input.encode(out));
        if !turn.edits.is_empty() {
            turn.edits.encode(out);
        }
        if new_actions != 0 {
            new_actions.encode(out);
            let values =
                players_in(new_actions).flat_map(|player| actions_of(&turn.inputs, player));
            values.for_each(|value| value.encode(out));
        }
    }

    /// It is inlined since a turn is large, and so slow to hand on.
    #[inline(always)]
    pub fn decode(&mut self, from: &mut Decoder<'_>) -> Result<FullTurn, DecodeError> {
        let flags = u8::decode(from)?;
        let others = if self.actions == 0 { HAS_EDITS } else { HAS_EDITS | HAS_ACTIONS };
        for player in self.present(flags & !others, from)? {
            self.held[player].input = Input::decode(from)?;
        }
        let edits = if flags & HAS_EDITS == 0 { Vec::new() } else { Vec::<Edit>::decode(from)? };
        if edits.len() > EDITS_PER_TICK_MAX {
            return Err(from.invalid("too many edits in one tick"));
        }
        let new_actions = if flags & HAS_ACTIONS == 0 { 0 } else { u8::decode(from)? };
        for player in self.present(new_actions, from)? {
            for value in &mut self.held[player].actions.values_mut()[..self.actions] {
                *value = ActionValue::decode(from)?;
            }
        }
        Ok(FullTurn { inputs: self.held, edits })
    }

    fn mask(&self, has_changed: impl Fn(usize) -> bool) -> u8 {
        (0..self.players).filter(|&player| has_changed(player)).map(|player| 1 << player).sum()
    }

    fn present(
        &self,
        mask: u8,
        from: &Decoder<'_>,
    ) -> Result<impl Iterator<Item = usize> + use<>, DecodeError> {
        if mask >> self.players != 0 {
            return Err(from.invalid("input for a player who is not there"));
        }
        Ok(players_in(mask))
    }
}

fn players_in(mask: u8) -> impl Iterator<Item = usize> {
    (0..PLAYERS_MAX.into()).filter(move |player| mask & 1 << player != 0)
}
