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

// A folder imports only from those that stand above it in this list.
mod math;

pub mod state;

mod time;

mod world;

pub mod collision;

pub mod space;

mod content;

pub mod picture;
pub mod sound;

mod game;

mod kit;

pub mod input;
pub mod prelude;

pub use content::{
    Asset, BuiltIn, ContentError, Fact, Invalid, Source, Written, host, text, tuning,
};
pub use game::{
    About, AnyBot, AnyGame, Bot, Button, Buttons, Control, Edit, Feat, Game, GameOption, Ghost,
    Input, Inputs, OptionKind, Outcome, PLAYERS_MAX, ParseButtonsError, Pointer, RestoreError, Run,
    Setup, SetupError, Simulation, StartError, Status, Step, Stick, System, View,
};
pub use kit::{Attractor, Camera, Flock, Gravity, Instincts, Rig, Scenes, Tween, stock};
pub use math::{Angle, Circle, Fx, ParseFxError, Rect, Rng, Vec2, fx, vec2};
pub use picture::{Color, Picture};
pub use sound::song::{self, Song};
pub use sound::{Cue, Interval, Soundscape};
pub use state::{Command, Entity, ParseEntityError, Snapshot, State};
pub use time::{Beat, Seconds, TICKS_PER_SECOND, Tempo, TempoError, TempoMap, Tick};
pub use world::swarm::{self, Swarm};
pub use world::{Body, Entities, Events, Importance, SpawnError, Store, Usage};
