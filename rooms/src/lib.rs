//! Rooms for online play: the host gets a short code, and the others need only that code and the
//! server's name. Packets then go straight between the players, encrypted, over WebRTC.
//!
//! | Feature | Gives | For |
//! |---|---|---|
//! | `client` (default) | `Room`, a transport for `dacapo_net::party` | A native program or a page |
//! | `server` | `Server`, which introduces the members of a room to each other | A native program |
//!
//! No third party is ever contacted. A client talks to the server that it was given, to the STUN and
//! TURN servers that this server names, and to the other members.

#![forbid(unsafe_code)]

#[cfg(feature = "client")]
mod client;
// For the fuzz targets and the tests. It may change in any version.
#[doc(hidden)]
pub mod protocol;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod server;

#[cfg(feature = "client")]
pub use client::{Room, RoomError, RoomTask};
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use server::{Config, Server};
