//! Whatever touches a ship's hit box takes a life. A bullet that only comes near scores.

use dacapo_sim::{Fx, Step};

use crate::ship::News;
use crate::stage::Stage;
use crate::state::Pulse2;

pub fn collide(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let tuning = &step.content.tuning;
    let now = game.clock.now;
    // After a rewind the ships may stand in what has stayed, and have the count-in to leave it.
    if now < game.counted_in_at {
        return;
    }
    let stage = Stage::of(game, step.content);
    let mut solids = Vec::new();
    for threat in game.threats.values() {
        stage.add_hazards(threat, now, game.clock.beat, &mut solids);
    }
    for (_, ship, body) in game.ships.join_mut(&game.bodies) {
        // The safety after a hit is not for farming points in.
        if ship.lives == 0 || ship.is_recovering(now, tuning) {
            continue;
        }
        let center = body.position;
        let reach = tuning.hit_radius;
        let mut is_touched = solids.iter().any(|solid| solid.clearance(center, reach) < reach);
        for bullet in &mut game.bullets {
            if !center.is_within(tuning.graze_radius + bullet.radius, bullet.position) {
                continue;
            }
            is_touched |= center.is_within(reach + bullet.radius, bullet.position);
            if bullet.grazed & 1 << ship.player == 0 {
                bullet.grazed |= 1 << ship.player;
                ship.grazes = ship.grazes.saturating_add(1);
                game.news.send(News::Graze(center.lerp(bullet.position, Fx::HALF)));
            }
        }
        if is_touched && !ship.is_safe(now, tuning) {
            ship.take_hit(now);
            game.news.send(News::Hit(center));
        }
    }
}
