//! Turrets and flowers fire, on the tick that is nearest to their note.

use dacapo_sim::{Beat, Fx, Step, Vec2};

use crate::chart::attack::{Attack, Plan};
use crate::chart::classic::fan;
use crate::ship::flying;
use crate::stage::Stage;
use crate::state::{BULLETS_MAX, Bullet, Pulse2};

pub fn fire(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let stage = Stage::of(game, step.content);
    let due = game.clock.due(&step.content.backing.tempo);
    let before = game.bullets.len();
    for threat in game.threats.values_mut() {
        let Some(attack) = stage.attack(threat.attack) else { continue };
        let Some(gun) = attack.plan.gun() else { continue };
        let next = gun.rhythm.shot(threat.shots, gun.life);
        let Some(shot) = next.filter(|shot| attack.at + shot.after <= due) else { continue };
        let (position, ways) = volley(stage, attack, shot.after, flying(&game.ships, &game.bodies));
        let speed = gun.ammo.speed * Fx::ratio(shot.percent.into(), 100);
        // With no room, there are enough bullets already.
        let room = BULLETS_MAX.saturating_sub(game.bullets.len());
        game.bullets.extend(ways.into_iter().take(room).map(|way| Bullet {
            position,
            velocity: way * speed,
            radius: gun.ammo.size / 2,
            fired_at: game.clock.now,
            attack: Some(threat.attack),
            form: gun.ammo.form,
            tone: attack.tone,
            grazed: 0,
        }));
        threat.shots = threat.shots.saturating_add(1);
        threat.fired_at = game.clock.now;
    }
    game.bullets_fired = game.bullets_fired.saturating_add((game.bullets.len() - before) as u32);
}

/// Where the shot starts that a gun fires this long `after` its first beat, and its bullets' velocities as
/// parts of their full speed.
pub fn volley(
    stage: Stage<'_>,
    attack: &Attack,
    after: Beat,
    ships: impl Iterator<Item = Vec2>,
) -> (Vec2, Vec<Vec2>) {
    match &attack.plan {
        Plan::Flower(flower) => {
            (stage.position(flower.place, attack.at + after), flower.blossom(after).collect())
        }
        Plan::Turret(turret) => {
            let gun = &turret.gun;
            let (muzzle, facing) = stage.muzzle(turret, attack.at, after);
            let swept = after.0.progress(Fx::ZERO, gun.life.0);
            let heading = turret.pattern.heading(muzzle, facing, swept, gun.spin, ships);
            (
                muzzle,
                fan(gun.count, turret.spread).map(|turn| (heading + turn).direction()).collect(),
            )
        }
        _ => Default::default(),
    }
}
