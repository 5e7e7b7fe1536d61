//! The right-hand panel. It is a viewport, 300 by 720, with its own (0, 0).

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Game, Picture, Rect, Vec2, View, fx, vec2};

use crate::art::gauges;
use crate::art::palette::{DIM, NIGHT, PALE, PINK};
use crate::layout::HULL;
use crate::rules1::layers::ENEMIES;
use crate::rules1::role::Roam;
use crate::rules1::state::Tanks;
use crate::rules1::tank::Tank;
use crate::rules1::tuning::Tuning;

pub fn draw(game: &Tanks, tank: &Tank, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let scores = game.tanks.iter().map(|it| (game.scores[usize::from(it.player)], it.color()));
    let best = view.best_score.map(|best| best.max(game.outcome().score()));
    gauges::open_panel(game.level, tank.player, scores, best, picture);
    for (y, label) in [(130, "Lives"), (170, "Bases"), (210, "Fuel")] {
        gauges::label(y, label, picture);
    }
    gauges::lives(game.lives, vec2(266, 130), picture);
    gauges::bases(game.bases().count(), vec2(266, 170), picture);
    fuel(tank, tuning, Rect::new(90, 203, 185, 14), picture);

    heading(tank, vec2(83, 316), picture);
    dial(vec2(217, 316), "Closest base", picture);
    if let Some(way) = way_to_base(game, tank) {
        gauges::arrow(vec2(217, 316), way.angle(), Fx::ONE, PINK, picture);
    }
    minimap(game, gauges::MAP, picture);
}

pub fn fuel(tank: &Tank, tuning: &Tuning, gauge: Rect, picture: &mut Picture) {
    let share = Fx::ratio(tank.fuel.into(), Tank::full_fuel(tuning).into());
    gauges::fuel(gauge, share, tank.color(), picture);
}

pub fn way_to_base(game: &Tanks, tank: &Tank) -> Option<Vec2> {
    game.bases().map(|base| base - game.position(tank.player)).min_by_key(|way| way.length())
}

fn dial(at: Vec2, name: &str, picture: &mut Picture) {
    gauges::dial(at, 58, picture);
    picture.text(at + vec2(0, 80), TextStyle::center(17), DIM, name);
}

fn heading(tank: &Tank, at: Vec2, picture: &mut Picture) {
    dial(at, "Hull and turret", picture);
    let hull = HULL.map(|it| at + it.rotated(tank.hull) * 3 / 2);
    picture.polygon(&hull, tank.color().mix(NIGHT, Fx::HALF));
    picture.line(at, at + tank.aim().direction() * 47, fx(4), PALE);
    picture.disc(at, fx(10), tank.color());
}

/// It shows the enemies that are within twice a view.
pub fn minimap(game: &Tanks, area: Rect, picture: &mut Picture) {
    let tanks = game.tanks.iter().map(|tank| (game.position(tank.player), tank.color()));
    gauges::map(area, &game.world.terrain, game.level, tanks.clone(), picture, |picture| {
        let enemies = game.on(ENEMIES).map(|(_, enemy)| enemy.position);
        for enemy in enemies.filter(|it| tanks.clone().any(|(at, _)| it.is_within(fx(720), at))) {
            picture.disc(enemy, fx(30), Roam::COLOR);
        }
        game.bases().for_each(|base| gauges::base_on_map(base, picture));
    });
}
