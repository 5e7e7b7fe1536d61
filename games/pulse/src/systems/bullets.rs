//! Bullets fly, curve and split, until they leave the arena.

use dacapo_sim::{Angle, Fx, Seconds, Step, Vec2, fx};

use crate::chart::guns::Ammo;
use crate::limits::ARENA_RADIUS;
use crate::stage::Stage;
use crate::state::{BULLETS_MAX, Bullet, Pulse2};

/// A bullet curves for this many seconds, so that none goes round for ever.
const CURVING: Fx = Fx::lit("2.5");
const SHARD_RADIUS: Fx = fx(6);
/// Beside the bullet that they come from.
const SHARD_SPEED: Fx = Fx::lit("0.8");

pub fn fly(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let stage = Stage::of(game, step.content);
    let clock = &game.clock;
    let passed = clock.step();
    let room = BULLETS_MAX.saturating_sub(game.bullets.len());
    let mut burst = Vec::new();
    game.bullets.retain_mut(|bullet| {
        bullet.position += bullet.velocity * passed;
        let gun = bullet.attack.and_then(|index| stage.attack(index)?.plan.gun());
        if let Some(ammo) = gun.map(|gun| &gun.ammo) {
            let age = clock.since(bullet.fired_at);
            if ammo.split > 0 && age >= ammo.fuse {
                burst.extend(shards(bullet, ammo, clock.now).take(room - burst.len()));
                return false;
            } else if ammo.curve != Fx::ZERO && age < CURVING {
                bullet.velocity =
                    bullet.velocity.rotated(Angle::from_turns(ammo.curve * passed / 360));
            }
        }
        bullet.position.is_within(ARENA_RADIUS + bullet.radius * 2, Vec2::ZERO)
            || bullet.position.dot(bullet.velocity) < Fx::ZERO
    });
    game.bullets_fired = game.bullets_fired.saturating_add(burst.len() as u32);
    game.bullets.append(&mut burst);
}

/// The circle that a bullet bursts into.
fn shards(bullet: &Bullet, ammo: &Ammo, now: Seconds) -> impl Iterator<Item = Bullet> {
    (0..ammo.split).map(move |index| Bullet {
        velocity: bullet.velocity.rotated(Angle::ratio(index.into(), ammo.split.into()))
            * SHARD_SPEED,
        radius: SHARD_RADIUS,
        fired_at: now,
        attack: None,
        grazed: 0,
        ..*bullet
    })
}
