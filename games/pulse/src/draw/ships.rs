//! The player's ship, and the sparks round it.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Vec2, fx};

use super::{BLUE, PALE, Scene};
use crate::state::{Look, Ship};

pub fn ships(scene: &Scene<'_>, picture: &mut Picture) {
    for spark in scene.game.sparks.iter() {
        let life = Fx::ratio(
            spark.life_ticks.saturating_sub(scene.view.ticks_since_end).min(16).into(),
            16,
        );
        let color = Look::of(spark.tag)
            .color()
            .faded(life * if spark.radius > fx(4) { Fx::lit("0.3") } else { Fx::ONE });
        picture.disc(spark.position, spark.radius * (life + Fx::ONE) / 2, color).additive();
    }
    for (entity, ship, body) in scene.game.ships.join(&scene.game.bodies) {
        let struck = scene.afterglow(ship.hit_at, 600);
        picture.ring(
            body.position,
            (Fx::ONE - struck * struck) * 150,
            struck * 10,
            PALE.faded(struck),
        );
        if ship.lives == 0 {
            wreck(scene, ship, body.position, picture);
            continue;
        }
        let (tuning, radius) = (&scene.chart.tuning, scene.chart.tuning.ship_radius);
        let dashing = scene.afterglow(ship.dashed_at, (tuning.dash_safety.0 * 1000).round());
        let solidity = solidity(scene, ship);
        picture.glow(body.position, radius * 4, BLUE.alpha(130).faded(solidity)).additive();
        let hull = BLUE.mix(Color::WHITE, dashing.sqrt()).faded(solidity);
        picture.disc(body.position, radius, hull).tag(entity);
        picture.ring(
            body.position,
            radius - Fx::ONE,
            fx(2),
            Look::Ship.color().mix(PALE, Fx::HALF),
        );

        let charged =
            scene.game.clock.since(ship.dashed_at).progress(Fx::ZERO, tuning.dash_cooldown.0);
        let gauge = Circle::new(body.position, radius + fx(6));
        if charged < Fx::ONE {
            picture.arc(gauge, fx(2), -Angle::QUARTER, charged, PALE.alpha(170));
        }
        let ready = scene.afterglow(ship.dashed_at + tuning.dash_cooldown, 250);
        picture.ring(gauge.center, gauge.radius + (Fx::ONE - ready) * 9, fx(2), PALE.faded(ready));
    }
}

/// Over the bullets, since it is what one steers by among them.
pub fn hit_boxes(scene: &Scene<'_>, picture: &mut Picture) {
    let tuning = &scene.chart.tuning;
    for (_, ship, body) in scene.game.ships.join(&scene.game.bodies) {
        if ship.is_focused && ship.lives > 0 {
            picture.ring(body.position, tuning.graze_radius, Fx::ONE, PALE.alpha(90));
            picture.disc(body.position, tuning.hit_radius + fx(2), Color::hex(0x06122b));
            picture.disc(body.position, tuning.hit_radius, Color::WHITE);
        }
    }
}

/// A ship that is safe after a hit blinks, or with less flashing, is faint.
fn solidity(scene: &Scene<'_>, ship: &Ship) -> Fx {
    let since = scene.game.clock.since(ship.hit_at);
    if since >= scene.chart.tuning.hit_safety.0 {
        if ship.is_focused { Fx::lit("0.7") } else { Fx::ONE }
    } else if scene.view.reduce_flashing {
        Fx::lit("0.35")
    } else {
        Fx::HALF + Angle::from_turns(since * 3).sin() * Fx::lit("0.35")
    }
}

fn wreck(scene: &Scene<'_>, ship: &Ship, position: Vec2, picture: &mut Picture) {
    let left = scene.afterglow(ship.hit_at, 1100);
    for piece in 0..28 {
        let way = Angle::degrees(piece * 137).direction();
        let distance = (Fx::ONE - left * left * left) * (40 + piece * 53 % 170);
        picture.disc(
            position + way * distance,
            left * (3 + piece % 5),
            BLUE.mix(PALE, left).faded(left * 2),
        );
    }
}
