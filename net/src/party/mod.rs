//! A party.

mod transport;

pub use transport::{Address, Invitation, Transport};
