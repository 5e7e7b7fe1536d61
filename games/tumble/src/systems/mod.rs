//! The rules. `Game::systems`, in `lib.rs`, gives their order.

pub mod carry;
pub mod furniture;
pub mod impacts;
pub mod input;
pub mod rounds;
pub mod shove;
pub mod walk;
pub mod water;

mod blows;
