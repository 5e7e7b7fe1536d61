//! The rules.

mod aim;
mod blasts;
mod lasers;
mod missiles;
mod waves;

pub use aim::{HEIGHT_MAX, aim};
pub use blasts::bloom;
pub use lasers::{command, turn};
pub use missiles::fall;
pub use waves::{judge, launch};
