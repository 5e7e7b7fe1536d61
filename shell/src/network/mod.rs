//! `Network`: how a host lets its players meet others.

mod ending;
mod tickets;

use dacapo_net::party::Transport;
use dacapo_sim::State;
pub use ending::{conclude, conclude_match};
pub use tickets::TicketKeeper;

use crate::error::Error;

/// Opens the ways to other machines. A host [lends one](crate::Platform::with_network) to the screens.
pub trait Network: Send + Sync {
    /// Begins to listen or to connect. It may look a name up, so it is called on a thread if the host
    /// lends any.
    fn open(&self, place: &Place) -> Result<Box<dyn Transport>, Error>;

    /// Whether it takes addresses. The local network can then be searched too.
    fn has_addresses(&self) -> bool;

    /// Whether it takes rooms.
    fn has_rooms(&self) -> bool;

    /// The room server to use unless the player names another.
    fn room_server(&self) -> Option<String> {
        None
    }
}

/// Where a party meets. Addresses, servers and codes are as the player has typed them.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// This machine listens at an address. With none, it listens where a search finds it.
    Listen(Option<String>),
    /// The host is at this address.
    Address(String),
    /// A new room, on this server.
    NewRoom(String),
    /// A room that exists.
    Room {
        /// Its server.
        server: String,
        /// Its code.
        code: String,
    },
}

impl Place {
    /// Only a code's letters and digits count, since it can be typed in several ways. So can a server.
    /// A ticket that is tried in another server's room of the same code is merely not known there.
    fn is_same_as(&self, other: &Self) -> bool {
        let letters =
            |code: &str| code.replace(|it: char| !it.is_alphanumeric(), "").to_uppercase();
        match (self, other) {
            (Self::Room { code, .. }, Self::Room { code: other, .. }) => {
                letters(code) == letters(other)
            }
            _ => self == other,
        }
    }
}
