//! Parts that several games need, and that nothing else in the engine depends on.

mod camera;
mod flock;
mod gravity;
mod scenes;
pub mod stock;

pub use camera::{Camera, Rig};
pub use flock::{Flock, Instincts};
pub use gravity::{Attractor, Gravity};
pub use scenes::Scenes;
