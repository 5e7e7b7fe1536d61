//! Plays Dacapo's games in a web page.
//!
//! A game does not use this crate itself. On wasm32 `dacapo::Program` does, and `cargo dacapo web` makes
//! the site. The browser's side of it is the script in the folder `page`, which owns the loop, and calls a
//! `Player` on each frame. Everything here may change in any version.

mod browser;
mod files;
mod keys;
#[cfg(target_arch = "wasm32")]
mod network;
mod pads;
mod player;
mod resolution;
mod site;
mod touch;

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use network::with_rooms;
#[doc(hidden)]
pub use site::{OpenRooms, Site};
