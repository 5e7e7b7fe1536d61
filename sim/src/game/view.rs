//! `View`: what drawing and sound may know besides the state.

use super::{Button, Feat, Ghost};
use crate::math::Fx;
use crate::time::Tick;

/// What drawing and sound may know besides the state. Systems never see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The run's tick, for cosmetic motion. The engine fills it in.
    pub tick: Tick,
    /// How far this frame is from the tick before to this one, from 0 to 1. It is 1 unless the display
    /// draws between ticks. See [`Game::tween`](super::Game::tween).
    pub fraction: Fx,
    /// How long the run has been over, for its closing animation.
    pub ticks_since_end: u32,
    /// Online, the one player who is at this screen. Otherwise all of them share it.
    pub player: Option<u8>,
    /// Whether the viewer has asked for less flashing.
    pub reduce_flashing: bool,
    /// Whether the inspector is open. The game may then draw what is otherwise unseen, such as its
    /// physics.
    pub is_inspecting: bool,
    /// The player's best score before this run, with this content and these options.
    pub best_score: Option<u64>,
    /// For each level that the player has finished, its best score and its best time.
    pub bests: [Option<Feat>; Feat::LEVELS_MAX],
    /// Where the player was at this moment of their quickest run of this level. See
    /// [`Game::ghost`](super::Game::ghost).
    pub ghost: Option<Ghost>,
    names: [&'static str; Button::ALL.len()],
}

impl View {
    /// What the viewer presses for a button, such as "Enter" on a keyboard and "A" on a gamepad.
    pub fn name_of(&self, button: Button) -> &'static str {
        self.names[button as usize]
    }

    /// Says what the viewer presses for a button. Dacapo's own window does this.
    pub fn set_name_of(&mut self, button: Button, name: &'static str) {
        self.names[button as usize] = name;
    }
}

impl Default for View {
    fn default() -> Self {
        Self {
            tick: Tick::ZERO,
            fraction: Fx::ONE,
            ticks_since_end: 0,
            player: None,
            reduce_flashing: false,
            is_inspecting: false,
            best_score: None,
            bests: Default::default(),
            ghost: None,
            names: [
                "Up", "Down", "Left", "Right", "Space", "Shift", "C", "V", "Q", "E", "Enter",
                "Click",
            ],
        }
    }
}
