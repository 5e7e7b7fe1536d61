//! The rules, in the order in which they apply.

mod announce;
mod collide;
mod effects;
mod fire;
mod forces;
mod judge;
mod revive;
mod steer;
mod time;

use announce::announce;
use collide::collide;
use dacapo_sim::{System, systems};
use effects::effects;
use fire::fire;
pub use fire::{aim, wave_line};
use forces::forces;
use judge::judge;
use revive::revive;
use steer::steer;
use time::keep_time;

use crate::state::Pulse;

pub const ALL: &[System<Pulse>] =
    systems![keep_time, announce, forces, steer, collide, revive, fire, judge, effects];
