//! What nearly every game uses: `use dacapo::prelude::*;`.

pub use crate::content::Invalid;
pub use crate::game::device::{Key, Pad, Rumble};
pub use crate::game::{
    About, Action, ActionValue, Actions, Bot, Button, Buttons, Control, Game, Input, Outcome, Run,
    Setup, Simulation, Status, Step, System, View,
};
pub use crate::kit::Tween;
pub use crate::math::{Angle, Circle, Fx, Rect, Rng, Vec2, fx, vec2};
pub use crate::picture::{Color, Picture, TextStyle};
pub use crate::sound::{Cue, Sample, Soundscape};
pub use crate::state::{Entity, State};
pub use crate::systems;
pub use crate::time::{Seconds, TICKS_PER_SECOND, Tick};
pub use crate::world::{Body, Entities, Events, Store};
