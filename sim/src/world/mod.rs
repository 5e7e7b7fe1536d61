//! Entities, their components, and what systems say to each other.

mod body;
mod command;
mod entities;
mod entity;
mod events;
mod store;

pub use body::Body;
pub use command::Command;
pub use entities::{Entities, Importance, SpawnError, Usage};
pub use entity::{Entity, ParseEntityError};
pub use events::Events;
pub use store::Store;
