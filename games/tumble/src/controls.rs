//! What a player or a bot asks of a fighter in one tick.

use dacapo_sim::Stick;
use dacapo_sim::prelude::*;

/// Jumps, or with down, drops through a platform.
pub const JUMP: Button = Button::A;
/// Shoves, or throws what is held.
pub const SHOVE: Button = Button::B;
/// Picks up, or throws what is held.
pub const GRAB: Button = Button::X;
/// Points shoves and throws. Without it they go the way that the fighter runs.
pub const AIM: Action = Action::stick("aim").pad(&Pad::RIGHT_STICK);

/// Bots fill in the same as a gamepad does, and so can do nothing that a player cannot.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub input: Input,
    pub aim: ActionValue,
}

impl Controls {
    /// Pushes the left stick across, by from -1 to 1.
    pub fn run(&mut self, across: Fx) {
        self.input.stick = Stick { x: (across.clamp(-Fx::ONE, Fx::ONE) * 127).round() as i8, y: 0 };
    }

    pub fn hold(&mut self, button: Button) {
        self.input.buttons = self.input.buttons.with(button);
    }
}
