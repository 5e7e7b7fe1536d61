//! The nearest idle laser takes a shot, turns to it, fires and reloads.

use dacapo_sim::space::Sphere;
use dacapo_sim::{Angle, Fx, Step, fx};

use crate::rules1::state::{Airspace, Task};

pub fn command(game: &mut Airspace, step: &mut Step<Airspace>) {
    let Some(goal) = game.marker.shot else { return };
    let idle = game.lasers.iter().filter(|(_, laser)| laser.task == Task::Idle).map(|it| it.0);
    match idle.min_by_key(|&base| game.position(base).distance(goal)) {
        Some(base) => game.lasers[base].task = Task::Turning { goal },
        None => step.cue(step.content.dud_sound),
    }
}

pub fn turn(game: &mut Airspace, step: &mut Step<Airspace>) {
    let tuning = step.content;
    for row in 0..game.lasers.len() as usize {
        let Some((base, &laser)) = game.lasers.iter().nth(row) else { return };
        match laser.task {
            Task::Turning { goal } => {
                let way = goal - game.position(laser.head);
                let way = game.transforms.pose(base).map_or(way, |pose| pose.own_direction(way));
                let yaw = Angle::atan2(way.x, way.z);
                let pitch = Angle::atan2(way.at_height(Fx::ZERO).length(), way.y);
                let turns = Fx::ratio(tuning.laser_turn.into(), 360 * 60);
                let turn = |angle: &mut Angle, goal| {
                    *angle = angle.toward(goal, turns);
                    *angle == goal
                };
                if turn(&mut game.transforms[laser.body].yaw, yaw)
                    & turn(&mut game.transforms[laser.head].pitch, pitch)
                {
                    game.lasers[base].task = Task::Reloading { goal, since: step.tick };
                    game.detonate(Sphere::new(goal, fx(tuning.blast_radius)), Some(0), 0);
                    game.play(laser.emitter, step);
                }
            }
            Task::Reloading { since, .. }
                if step.tick.since(since) >= tuning.reload_ticks as u32 =>
            {
                game.lasers[base].task = Task::Idle;
            }
            _ => {}
        }
    }
}
