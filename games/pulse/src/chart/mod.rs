//! `Chart`, the content: the music, and the attacks that go with it.

mod attack;
mod content;
pub mod settings;
mod tuning;
mod write;

pub use attack::{Attack, Pattern, Plan, Rhythm, Shock, Shot, Turret, Wave, Well};
pub use content::Chart;
pub use tuning::Tuning;
