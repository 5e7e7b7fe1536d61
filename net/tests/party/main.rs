//! Parties in one process, over a seeded network that is slow and lossy, on a simulated clock.

#![cfg(feature = "online")]

mod air;
mod game;
mod lobby;
mod runner;
mod spectators;
mod staying;
mod world;
