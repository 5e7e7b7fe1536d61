//! The rules. `Game::systems` lists them in order.

pub mod attacks;
pub mod bases;
mod damage;
pub mod drive;
pub mod flight;
pub mod guns;
pub mod muster;
pub mod roam;
pub mod scenes;
pub mod supplies;
pub mod upkeep;
