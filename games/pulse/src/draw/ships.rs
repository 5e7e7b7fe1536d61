//! The ships, and the sparks round them.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Status, Swarm, Vec2, fx, vec2};

use super::scene::{PALE, Scene};
use crate::ship::Ship;
use crate::sparks::GOLD;

pub fn ships(scene: &Scene<'_>, sparks: &Swarm, picture: &mut Picture) {
    for spark in sparks.iter() {
        let life =
            Fx::ratio(spark.life_ticks.saturating_sub(scene.ticks_stopped).min(16).into(), 16);
        let color = Color::hex(if spark.tag == GOLD { 0xfff2b8 } else { 0x6cc4ff })
            .faded(life * if spark.radius > fx(4) { Fx::lit("0.3") } else { Fx::ONE });
        picture.disc(spark.position, spark.radius * (life + Fx::ONE) / 2, color).additive();
    }
    for (entity, ship, body) in scene.ships.join(scene.bodies) {
        let struck = scene.afterglow(ship.hit_at, 600);
        picture.ring(
            body.position,
            (Fx::ONE - struck * struck) * 150,
            struck * 10,
            PALE.faded(struck),
        );
        if ship.lives == 0 {
            wreck(scene, ship, body.position, picture);
            beacon(scene, ship, body.position, picture);
            continue;
        }
        let tuning = scene.tuning;
        let radius = scene.tuning.ship_radius;
        let dashing = scene.afterglow(ship.dashed_at, (tuning.dash_safety.0 * 1000).round());
        let solidity = solidity(scene, ship);
        picture.glow(body.position, radius * 4, ship.color().alpha(130).faded(solidity)).additive();
        let hull = ship.color().mix(Color::WHITE, dashing.sqrt()).faded(solidity);
        picture.disc(body.position, radius, hull).tag(entity);
        picture.ring(
            body.position,
            radius - Fx::ONE,
            fx(2),
            ship.color().mix(PALE, Fx::lit("0.65")),
        );

        name(scene, ship, body.position, picture);

        let charged = scene.clock.since(ship.dashed_at).progress(Fx::ZERO, tuning.dash_cooldown.0);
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
    let tuning = scene.tuning;
    for (_, ship, body) in scene.ships.join(scene.bodies) {
        if ship.is_focused && ship.lives > 0 {
            picture.ring(body.position, tuning.graze_radius, Fx::ONE, PALE.alpha(90));
            picture.disc(body.position, tuning.hit_radius + fx(2), Color::hex(0x06122b));
            picture.disc(body.position, tuning.hit_radius, Color::WHITE);
        }
    }
}

/// A ship that is safe after a hit blinks, or with less flashing, is faint.
fn solidity(scene: &Scene<'_>, ship: &Ship) -> Fx {
    let since = scene.clock.since(ship.hit_at);
    if since >= scene.tuning.hit_safety.0 {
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
            ship.color().mix(PALE, left).faded(left * 2),
        );
    }
}

/// Where a partner must stay to revive it, and how far that has got.
fn beacon(scene: &Scene<'_>, ship: &Ship, position: Vec2, picture: &mut Picture) {
    if scene.outcome.status != Status::Playing || scene.ticks_stopped > 0 {
        return;
    }
    let reach = Circle::new(position, scene.tuning.revive_radius);
    let color = ship.color();
    picture.disc(position, reach.radius, color.alpha(22).mix(color.alpha(50), scene.throb));
    picture.ring(position, reach.radius, Fx::lit("1.5"), color.alpha(150));
    picture.arc(reach, fx(5), -Angle::QUARTER, ship.revival, color.mix(PALE, Fx::HALF));
    picture.ring(position, scene.tuning.ship_radius - fx(3), fx(2), color);
    picture.text(position + vec2(0, 28), TextStyle::center(15), color, "revive me");
}

/// During the count-in, partners see who is who.
fn name(scene: &Scene<'_>, ship: &Ship, position: Vec2, picture: &mut Picture) {
    let left = scene.clock.since(scene.clock.start).progress(fx(4), fx(3));
    if scene.ships.len() > 1 && left > Fx::ZERO {
        let at = position - vec2(0, 34);
        let style = TextStyle::center(19);
        let color = ship.color().faded(left);
        match scene.view.player {
            Some(player) if player == ship.player => picture.text(at, style, color, "you"),
            _ => picture.text(at, style, color, ship.player + 1),
        };
    }
}
