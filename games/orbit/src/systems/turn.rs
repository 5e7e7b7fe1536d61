//! `Turn`: what the rules of a level are given for one tick.

use dacapo_sim::{Button, Fx, Input, fx};

use crate::course::Course;
use crate::tuning::Tuning;

/// What the player asks for in a tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From -1 for left to 1.
    pub lean: Fx,
    /// It jumps, or in flight it dives.
    pub jumps: bool,
}

pub struct Turn<'a> {
    pub course: &'a Course,
    pub tuning: &'a Tuning,
    pub controls: Controls,
    /// Is told the name of each sound that is set off.
    pub play: &'a mut dyn FnMut(&'static str),
}

impl Controls {
    /// `pressed` says whether a button has just gone down.
    pub fn new(input: Input, pressed: impl Fn(Button) -> bool) -> Self {
        let keys = i32::from(input.holds(Button::Right)) - i32::from(input.holds(Button::Left));
        Self {
            lean: (fx(keys) + fx(input.stick.x.into()) / 127).clamp(-Fx::ONE, Fx::ONE),
            jumps: pressed(Button::A) || pressed(Button::Up),
        }
    }
}
