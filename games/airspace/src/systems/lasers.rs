//! The nearest laser that is ready takes a shot, turns to it, fires and reloads.

use dacapo_sim::{Angle, Fx, Step, fx};

use crate::city::Duty;
use crate::state::{Airspace2, Cause, Phase};

/// With no more shots than this, the player is warned.
pub const FEW_SHOTS: u16 = 3;

pub fn command(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let Some(goal) = game.marker.shot else { return };
    let ready = game.lasers.iter_mut().filter(|laser| laser.is_ready());
    let Some(laser) = ready.min_by_key(|laser| laser.foot.distance(goal)) else {
        return step.cue(step.content.base.dud_sound);
    };
    laser.duty = Duty::Turning { goal };
    if game.phase == Phase::Raid {
        laser.shots -= 1;
        if game.shots() < FEW_SHOTS {
            step.cue(step.content.added.low_sound);
        }
    }
}

pub fn fire(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let tuning = &step.content.base;
    for place in 0..game.lasers.len() {
        let laser = &mut game.lasers[place];
        match laser.duty {
            Duty::Turning { goal } => {
                let head = laser.head().position;
                let way = goal - head;
                let yaw = Angle::atan2(way.x, way.z);
                let pitch = Angle::atan2(way.at_height(Fx::ZERO).length(), way.y);
                let turns = Fx::ratio(tuning.laser_turn.into(), 360 * 60);
                laser.yaw = laser.yaw.toward(yaw, turns);
                laser.pitch = laser.pitch.toward(pitch, turns);
                if laser.yaw == yaw && laser.pitch == pitch {
                    laser.duty = Duty::Reloading { goal, since: step.tick };
                    game.add_burst(goal, fx(tuning.blast_radius), Cause::Shot);
                    step.cue(game.heard(tuning.laser_sound, head));
                }
            }
            Duty::Reloading { since, .. }
                if step.tick.since(since) >= tuning.reload_ticks as u32 =>
            {
                laser.duty = Duty::Idle;
            }
            _ => {}
        }
    }
}
