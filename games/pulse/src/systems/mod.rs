//! The rules, in the order in which they apply.

mod announce;
mod bullets;
mod collide;
mod fire;
mod forces;
mod judge;
mod sections;
mod ships;
mod time;

use announce::announce;
use bullets::fly;
use collide::collide;
use dacapo_sim::{System, systems};
use fire::fire;
pub use fire::volley;
use forces::forces;
use judge::judge;
use sections::{pass_checkpoints, rewind};
use ships::{effects, revive, steer};
use time::keep_time;

use crate::state::Pulse2;

pub const PLAYING: &[System<Pulse2>] = systems![
    keep_time,
    pass_checkpoints,
    announce,
    forces,
    steer,
    fly,
    collide,
    revive,
    fire,
    judge,
    effects
];

pub const REWINDING: &[System<Pulse2>] = systems![rewind];
