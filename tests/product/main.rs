//! The whole product, as a user meets it.

#![cfg(feature = "games")]

mod app;
mod commands;
mod desktop;
mod docs;
mod exports;
mod fake;
mod files;
mod host;
mod imports;
mod keys;
mod levels;
#[cfg(feature = "online")]
mod lobby;
#[cfg(feature = "online")]
mod lossy;
mod odd;
#[cfg(feature = "online")]
mod online;
mod pacing;
mod pad_games;
mod pads;
mod page;
#[cfg(feature = "online")]
mod party;
mod recordings;
mod released;
mod rollback;
mod rules;
#[cfg(feature = "online")]
mod samples;
mod sandbox;
mod screens;
mod shipping;
#[cfg(unix)]
mod signals;
mod twin;
#[cfg(feature = "online")]
#[path = "../../net/tests/runner/wire.rs"]
mod wire;
mod workbench;
