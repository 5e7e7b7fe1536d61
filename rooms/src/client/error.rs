//! What can go wrong, in words that tell a player what to do.

use dacapo_sim::text::Printable;

use crate::protocol::{MEMBERS_MAX, Refusal};

/// An error shows no more than this much of what was typed.
const SHOWN_CHARACTERS_MAX: usize = 80;

/// Something was typed wrongly. What goes wrong later is the room's
/// [`failure`](dacapo_net::party::Transport::failure).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoomError {
    /// This text is not the address of a server.
    #[error(
        "`{}` is not the address of a room server, such as https://example.org or 192.168.1.20:8080",
        shown(.0)
    )]
    Server(String),
    /// This text cannot be the code of any room.
    #[error(
        "`{}` is not a room code, which has six letters and digits, such as KMT-4XW",
        shown(.0)
    )]
    Code(String),
}

fn shown(typed: &str) -> Printable<String> {
    Printable(typed.chars().take(SHOWN_CHARACTERS_MAX).collect())
}

/// Why a room has stopped for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Refused(Refusal),
    Unreachable,
    // A browser does not say why a WebSocket has failed to open.
    #[cfg(not(target_arch = "wasm32"))]
    Certificate,
    NotARoomServer,
    NoRoute,
    TooManyLinks,
    Stopped,
}

impl Failure {
    pub(super) fn words(&self, server: &str) -> String {
        match self {
            Self::Refused(Refusal::NoRoom) => format!(
                "There is no room with that code at {server}. Check the code, or ask the host for \
                 a new one."
            ),
            Self::Refused(Refusal::RoomFull) => format!(
                "The room is full, with {MEMBERS_MAX} members. Try again when one of them has left."
            ),
            Self::Refused(Refusal::Version) => format!(
                "The server at {server} has another version of the room protocol. Update the game, \
                 or ask the server's operator to update the server."
            ),
            Self::Refused(Refusal::ServerFull) => {
                format!("The server at {server} is full. Try again in a few minutes.")
            }
            Self::Refused(Refusal::AddressFull) => format!(
                "Your network has too many rooms or connections at {server}. Close some, and try \
                 again in a few minutes."
            ),
            Self::Refused(Refusal::Guesses) => "Too many wrong codes have come from your network. \
                Check the code, and try again in a minute."
                .into(),
            Self::Refused(Refusal::Idle) => {
                "The room was closed because nobody joined it for a long time. Host a new one."
                    .into()
            }
            Self::Unreachable => format!(
                "No room server could be reached at {server}. Check the address and your \
                 connection, and try again."
            ),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Certificate => format!(
                "The server at {server} has no certificate that this machine trusts. Check the \
                 address and this machine's clock, or tell the server's operator."
            ),
            Self::NotARoomServer => {
                format!("What answers at {server} is not a room server. Check the address.")
            }
            Self::NoRoute => "The room was found, but there is no route to its players. Ask the \
                server's operator to set up a TURN relay, or try from another network."
                .into(),
            Self::TooManyLinks => {
                "This page has made as many connections as a browser allows. Reload it.".into()
            }
            Self::Stopped => "The room's connection has stopped. Join the room again.".into(),
        }
    }
}
