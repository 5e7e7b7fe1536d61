//! Bullets fly. One that touches a ship's hit box takes a life; one that only comes near scores.

use dacapo_sim::swarm::{Fate, Sweep};
use dacapo_sim::{Circle, PLAYERS_MAX, Step};

use crate::rules1::state::{GRAZED, Pulse};
use crate::ship::News;

pub fn collide(game: &mut Pulse, step: &mut Step<Pulse>) {
    let chart = step.content;
    let clock = &game.clock;
    let mut near = [Circle::default(); PLAYERS_MAX as usize];
    let mut owners = [None; PLAYERS_MAX as usize];
    let ships = game.flying().zip(near.iter_mut().zip(&mut owners));
    let count = ships
        .map(|((entity, _, body), (near, owner))| {
            *near = Circle::new(body.position, chart.tuning.graze_radius);
            *owner = Some(entity);
        })
        .count();

    game.bullets.step(&Sweep { targets: &near[..count], ..Sweep::default() }, |touch| {
        let Some(ship) = owners[touch.target].and_then(|owner| game.ships.get_mut(owner)) else {
            return Fate::Keep;
        };
        let center = near[touch.target].center;
        let bullet = touch.particle;
        let is_touching =
            center.is_within(chart.tuning.hit_radius + bullet.radius, bullet.position);
        if is_touching && !ship.is_safe(clock.now, &chart.tuning) {
            ship.take_hit(clock.now);
            game.news.send(News::Hit(center));
            return Fate::Remove;
        }
        // The safety after a hit is not for farming points in.
        let is_recovering = ship.is_recovering(clock.now, &chart.tuning);
        if *touch.tag & GRAZED << ship.player == 0 && !is_recovering {
            *touch.tag |= GRAZED << ship.player;
            ship.grazes = ship.grazes.saturating_add(1);
            game.news.send(News::Graze(center.lerp(bullet.position, dacapo_sim::Fx::HALF)));
        }
        Fate::Keep
    });
}
