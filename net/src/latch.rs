//! From a player's input, sampled at any rate, to one input a tick, losing no tap.

use dacapo_sim::input::{Action, ActionValue, FullInput};
use dacapo_sim::{Button, Buttons};

/// A stick that trembles at the edge of its dead zone must not fall far behind.
const PUSHES_MAX: usize = 4;

/// Keeps each press until a tick has seen it.
#[derive(Debug, Default)]
pub struct InputLatch {
    held: FullInput,
    /// Presses that no tick has seen yet, oldest first.
    taps: Vec<Button>,
    /// What the last tick was given.
    last: Buttons,
    actions: [ActionLatch; Action::MAX],
}

#[derive(Debug, Default)]
struct ActionLatch {
    held: ActionValue,
    /// The pushes that no tick has seen yet, oldest first, each at its last value.
    unseen: Vec<ActionValue>,
    last: ActionValue,
}

impl InputLatch {
    /// Notes what the player is doing now.
    pub fn hold(&mut self, held: FullInput) {
        let is_new = |&button: &Button| held.input.holds(button) && !self.held.input.holds(button);
        self.taps.extend(Button::ALL.into_iter().filter(is_new));
        self.actions
            .iter_mut()
            .zip(held.actions.values())
            .for_each(|(latch, &value)| latch.hold(value));
        self.held = held;
    }

    /// Drops the taps that are waiting. Buttons that are still down stay so.
    pub fn forget_taps(&mut self) {
        self.taps.clear();
        self.actions.iter_mut().for_each(|latch| latch.unseen.clear());
    }

    /// The next tick's input. A tap is down for at least a tick, and two taps are a tick apart.
    pub fn take(&mut self) -> FullInput {
        let mut is_down = |button| match self.taps.iter().position(|&tap| tap == button) {
            None => self.held.input.holds(button),
            Some(_) if self.last.contains(button) => false,
            Some(index) => self.taps.remove(index) == button,
        };
        self.last = Button::ALL.into_iter().filter(|&button| is_down(button)).collect();
        let mut taken = self.held;
        taken.input.buttons = self.last;
        for (value, latch) in taken.actions.values_mut().iter_mut().zip(&mut self.actions) {
            *value = latch.take();
        }
        taken
    }
}

impl ActionLatch {
    fn hold(&mut self, value: ActionValue) {
        let was_down = std::mem::replace(&mut self.held, value).is_down();
        if !value.is_down() {
            return;
        }
        if !was_down && self.unseen.len() < PUSHES_MAX {
            self.unseen.push(value);
        } else if let Some(push) = self.unseen.last_mut() {
            *push = value;
        }
    }

    fn take(&mut self) -> ActionValue {
        self.last = match self.unseen[..] {
            [] => self.held,
            _ if self.last.is_down() => ActionValue::REST,
            _ => self.unseen.remove(0),
        };
        self.last
    }
}
