//! Fixed-point numbers, geometry and random numbers.

mod angle;
mod number;
mod powers;
mod rng;
mod root;
mod shapes;
mod tables;
mod vector;

pub use angle::Angle;
pub(crate) use number::operator;
pub use number::{Fx, ParseFxError, fx};
pub use rng::Rng;
pub(crate) use root::root;
pub use shapes::{Circle, Rect, Size};
pub(crate) use vector::squared_length;
pub use vector::{Vec2, vec2};
