//! The whole product, as a user meets it.

#![cfg(feature = "games")]

mod app;
mod commands;
mod desktop;
mod docs;
mod exports;
mod fake;
mod files;
mod imports;
mod keys;
mod levels;
#[cfg(feature = "online")]
mod lossy;
mod odd;
#[cfg(feature = "online")]
mod online;
mod pacing;
mod recordings;
mod released;
mod sandbox;
mod screens;
#[cfg(unix)]
mod signals;
mod workbench;
