//! From keys and gamepads to a menu's commands, and to each player's input.

mod bindings;
mod bindings_file;
mod controls;
mod devices;
mod layout;
mod seats;
mod signal;
mod source;
mod stick;
mod touch;

pub use bindings::{Bindings, Choice, Table};
pub use bindings_file::{Mistake, entries};
pub use controls::Controls;
pub use devices::Devices;
pub use layout::{Layout, Target};
pub use seats::{Seat, Seats};
pub use signal::{Command, RowAct, Signal};
pub use source::Source;
pub use touch::{TouchControl, TouchKind};
