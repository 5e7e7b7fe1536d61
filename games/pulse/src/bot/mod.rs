//! Two computer players, with a player's buttons. They choose their moves in the same way, and differ in
//! what they can foresee and how well their hands obey.

mod dodger;
mod forecast;
mod moves;
mod person;

pub use dodger::Dodger;
pub use person::Person;
