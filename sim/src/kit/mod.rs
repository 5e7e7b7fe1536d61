//! Parts that several games need, and that nothing else in the engine depends on.

mod camera;
mod flock;
mod gravity;
mod scenes;
pub mod stock;
mod tween;

pub use camera::{Camera, Rig};
pub use flock::{Flock, Instincts};
pub use gravity::{Attractor, Gravity};
pub use scenes::Scenes;
pub use tween::Tween;
