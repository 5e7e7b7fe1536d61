//! A deterministic game core. Write a struct and a list of systems, and get play, recording,
//! bit-for-bit verification, seeking, desync diagnosis, video export and online rollback.
//!
//! | To | See |
//! |---|---|
//! | Write a game | [`Game`] and the [`prelude`]. All of [`sim`] is here at the root too |
//! | Give it rigid bodies, characters and Tiled maps | `physics`, with the features `physics` and `tiled` |
//! | Give it a command line and a window | [`main`], [`Program`] |
//! | Run it inside your own loop or engine, alone or online | [`net::Runner`] |
//! | Give that a lobby, spectators and room codes | `party`, and `rooms` with the feature of that name |
//! | Show our screens from your own loop | [`shell::App`] |
//! | Record, verify and test runs from code | [`replay`] |
//! | Draw and sound them, or write a frontend | [`media`] |
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
#[cfg_attr(not(any(feature = "window", feature = "winit")), path = "desktop/none.rs")]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
#[cfg(not(target_arch = "wasm32"))]
mod export;
#[cfg(not(target_arch = "wasm32"))]
mod interrupt;
#[cfg(all(feature = "online", not(target_arch = "wasm32")))]
mod network;
mod program;
mod runtime;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use dacapo_media as media;
pub use dacapo_net as net;
#[cfg(feature = "online")]
pub use dacapo_net::online;
#[cfg(feature = "online")]
pub use dacapo_net::party;
#[cfg(feature = "physics")]
pub use dacapo_physics as physics;
pub use dacapo_replay as replay;
#[cfg(feature = "rooms")]
pub use dacapo_rooms as rooms;
pub use dacapo_shell as shell;
pub use dacapo_sim as sim;
pub use dacapo_sim::*;
pub use program::{Program, main};

/// The pages of the manual whose code stands alone.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/content.md")]
    struct Content;

    #[doc = include_str!("../docs/drawing.md")]
    struct Drawing;

    #[cfg(feature = "online")]
    #[doc = include_str!("../docs/hosts.md")]
    struct Hosts;

    #[cfg(feature = "tiled")]
    #[doc = include_str!("../docs/maps.md")]
    struct Maps;

    #[cfg(feature = "physics")]
    #[doc = include_str!("../docs/physics.md")]
    struct Physics;

    #[cfg(feature = "physics")]
    #[doc = include_str!("../docs/characters.md")]
    struct Characters;

    #[doc = include_str!("../docs/shipping.md")]
    struct Shipping;
}
