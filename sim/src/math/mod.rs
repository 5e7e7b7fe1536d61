//! Fixed-point numbers and geometry.

mod angle;
mod number;
mod powers;
mod shapes;
mod tables;
mod vector;

pub use angle::Angle;
pub(crate) use number::operator;
pub use number::{Fx, ParseFxError, fx};
pub use shapes::{Circle, Rect};
pub(crate) use vector::squared_length;
pub use vector::{Vec2, vec2};
