//! The ship moves, dashes and focuses, within the rim.

use dacapo_sim::{Button, Fx, Step, Vec2};

use crate::limits::ARENA_RADIUS;
use crate::state::{News, Pulse};

pub fn steer(game: &mut Pulse, step: &mut Step<Pulse>) {
    let tuning = &step.content.tuning;
    let clock = &game.clock;
    game.ships.join_both_mut(&mut game.bodies, |_, ship, body| {
        if ship.lives == 0 {
            body.velocity = Vec2::ZERO;
            return;
        }
        let input = step.input(ship.player);
        let direction = input.direction();
        let is_dashing = |since: Fx| since < tuning.dash.0;
        if direction != Vec2::ZERO && !is_dashing(clock.since(ship.dashed_at)) {
            ship.heading = direction.normalized();
        }
        if step.pressed(ship.player, Button::A)
            && clock.since(ship.dashed_at) >= tuning.dash_cooldown.0
        {
            ship.dashed_at = clock.now;
            game.news.send(News::Dash(body.position));
        }
        ship.is_focused = input.holds(Button::B);

        let own = if is_dashing(clock.since(ship.dashed_at)) {
            ship.heading * tuning.dash_speed
        } else {
            direction * if ship.is_focused { tuning.focus_speed } else { tuning.speed }
        };
        // The body's velocity is what pushes and pulls have left.
        let moved = body.position + (own + body.velocity) * clock.step();
        body.position = moved.limited(ARENA_RADIUS - tuning.ship_radius - Fx::lit("0.001"));
        body.velocity *= (Fx::ONE - tuning.drag * clock.step()).clamp(Fx::ZERO, Fx::ONE);
    });
}
