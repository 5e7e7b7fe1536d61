//! The deterministic core of Dacapo: `(game, content, setup, inputs)` gives the same state at
//! every tick, on any machine.
//!
//! A [`Game`] is a struct that derives [`State`], and a list of [`System`]s. A [`Simulation`]
//! steps it. There are no floats, clocks, files or threads here.

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;
extern crate self as dacapo_sim;
#[cfg(feature = "detect-cpu")]
extern crate std;

mod any_game;
mod asset;
mod camera;
pub mod collision;
mod color;
mod content;
mod flock;
mod game;
mod gravity;
pub mod host;
mod input;
mod math;
pub mod picture;
mod pitch;
mod rng;
mod run;
mod scenes;
mod setup;
mod simulation;
pub mod song;
pub mod sound;
pub mod space;
pub mod state;
mod step;
pub mod stock;
pub mod swarm;
mod tempo;
pub mod text;
mod time;
pub mod tuning;
mod world;

pub use any_game::AnyGame;
pub use asset::{Asset, BuiltIn};
pub use camera::{Camera, Rig};
pub use color::Color;
pub use content::{ContentError, Fact, Invalid, Source, Written};
pub use dacapo_derive::State;
pub use flock::{Flock, Instincts};
pub use game::{About, Bot, Control, Feat, Game, Outcome, Status, View};
pub use gravity::{Attractor, Gravity};
pub use input::{Button, Buttons, Input, Inputs, PLAYERS_MAX, ParseButtonsError, Pointer, Stick};
pub use math::{Angle, Circle, Fx, ParseFxError, Rect, Vec2, fx, vec2};
pub use picture::Picture;
pub use pitch::Interval;
pub use rng::Rng;
pub use run::{AnyBot, Edit, Run};
pub use scenes::Scenes;
pub use setup::{GameOption, OptionKind, Setup, SetupError};
pub use simulation::{RestoreError, Simulation, StartError};
pub use song::Song;
pub use sound::{Cue, Soundscape};
pub use state::{Snapshot, State};
pub use step::{Step, System};
pub use swarm::Swarm;
pub use tempo::{Tempo, TempoError, TempoMap};
pub use time::{Beat, Seconds, TICKS_PER_SECOND, Tick};
pub use world::{
    Body, Command, Entities, Entity, Events, Importance, ParseEntityError, SpawnError, Store, Usage,
};
