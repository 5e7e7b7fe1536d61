//! From a player's input, sampled at any rate, to one `Input` a tick, losing no tap.

use dacapo_sim::{Button, Buttons, Input};

/// Keeps each press until a tick has seen it.
#[derive(Debug, Default)]
pub struct InputLatch {
    held: Input,
    /// Presses that no tick has seen yet, oldest first.
    taps: Vec<Button>,
    /// What the last tick was given.
    last: Buttons,
}

impl InputLatch {
    /// Notes what the player is doing now.
    pub fn hold(&mut self, input: Input) {
        let is_new = |&button: &Button| input.holds(button) && !self.held.holds(button);
        self.taps.extend(Button::ALL.into_iter().filter(is_new));
        self.held = input;
    }

    /// Drops the taps that are waiting. Buttons that are still down stay so.
    pub fn forget_taps(&mut self) {
        self.taps.clear();
    }

    /// The next tick's input. A tap is down for at least a tick, and two taps are a tick apart.
    pub fn take(&mut self) -> Input {
        let mut is_down = |button| match self.taps.iter().position(|&tap| tap == button) {
            None => self.held.holds(button),
            Some(_) if self.last.contains(button) => false,
            Some(index) => self.taps.remove(index) == button,
        };
        self.last = Button::ALL.into_iter().filter(|&button| is_down(button)).collect();
        Input { buttons: self.last, ..self.held }
    }
}
