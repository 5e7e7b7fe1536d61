//! Fixed-point numbers and geometry.

mod angle;
mod number;
mod powers;
mod root;
mod shapes;
mod tables;
mod vector;

pub use angle::Angle;
pub(crate) use number::operator;
pub use number::{Fx, ParseFxError, fx};
pub(crate) use root::root;
pub use shapes::{Circle, Rect};
pub(crate) use vector::squared_length;
pub use vector::{Vec2, vec2};
