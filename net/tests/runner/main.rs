//! `Runner`, as a host drives it.

mod alone;
mod game;
#[cfg(feature = "online")]
mod online;
#[cfg(feature = "online")]
mod wire;
