//! Input beyond [`Input`](crate::Input): a game's named actions, their default keys and gamepad
//! controls, and rumble.

pub use crate::game::device::{Key, Pad, Rumble};
pub use crate::game::{Action, ActionKind, ActionValue, Actions, FullInput, FullInputs};
