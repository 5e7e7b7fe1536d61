//! Entities, their components, and what systems say to each other.

mod body;
mod entities;
mod events;
mod prefix;
mod store;
pub mod swarm;

pub use body::Body;
pub use entities::{Entities, Importance, SpawnError, Usage};
pub use events::Events;
pub use store::Store;
