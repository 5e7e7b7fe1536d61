//! The rules, scene by scene. Those of a level change only its `Attempt`, so that the dotted line and
//! the bot can look ahead with them.

pub mod camera;
mod creatures;
pub mod flow;
mod hazards;
pub mod home;
pub mod level;
pub mod motion;
mod pickups;
mod planets;
pub mod turn;
