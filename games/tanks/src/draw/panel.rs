//! The right-hand panel. It is a viewport, 300 by 720, with its own (0, 0).

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::{Angle, Color, Fx, Game, Picture, Rect, Vec2, View, fx, vec2};

use super::palette::{DIM, GREEN, NIGHT, PALE, PINK, tint};
use crate::layers::ENEMIES;
use crate::layout::VIEW;
use crate::maze::{CELL, SIDE};
use crate::role::Roam;
use crate::state::Tanks;
use crate::tank::{HULL, Tank};
use crate::tuning::Tuning;

const AREA: Rect = Rect::new(720, 0, 300, 720);
const MAP: Rect = Rect::new(25, 446, 250, 250);
pub const PLATE: Color = Color::hex(0x121829);
pub const GROOVE: Color = Color::hex(0x28314d);

pub fn draw(game: &Tanks, tank: &Tank, tuning: &Tuning, view: &View, picture: &mut Picture) {
    picture.enter_viewport(Viewport { area: AREA, origin: AREA.min, zoom: Fx::ONE });
    picture.rect(Rect { min: Vec2::ZERO, max: AREA.size() }, PLATE);
    picture.rect(Rect::new(0, 0, 2, 720), GROOVE);
    let label = |picture: &mut Picture, y, text: &str| {
        _ = picture.text(vec2(25, y), TextStyle::left(18), DIM, text);
    };

    let score = game.scores[usize::from(tank.player)];
    let total = game.outcome().score();
    label(picture, 42, "Score");
    picture.text(vec2(275, 42), TextStyle::right(38).mono(), PALE, score);
    picture.text(vec2(25, 80), TextStyle::left(18), DIM, format_args!("Maze {}", game.level));
    let partners = game.tanks.iter().filter(|other| other.player != tank.player);
    for (column, partner) in (0..).zip(partners) {
        let style = TextStyle::right(15).mono();
        let score = game.scores[usize::from(partner.player)];
        picture.text(vec2(275 - 60 * column, 80), style, partner.color(), score);
    }
    if let Some(best) = view.best_score.filter(|_| game.tanks.len() == 1) {
        let best = format_args!("best {}", best.max(total));
        picture.text(vec2(275, 80), TextStyle::right(18), DIM, best);
    }
    label(picture, 130, "Lives");
    lives(game, vec2(266, 130), picture);
    label(picture, 170, "Bases");
    bases(game, vec2(266, 170), picture);
    label(picture, 210, "Fuel");
    fuel(tank, tuning, Rect::new(90, 203, 185, 14), picture);

    heading(tank, vec2(83, 316), picture);
    dial(vec2(217, 316), "Closest base", picture);
    compass(game, tank, |corner, way| vec2(217, 316) + corner.rotated(way), picture);
    minimap(game, MAP.moved(AREA.min), picture);
}

/// A row that ends at `last`.
pub fn lives(game: &Tanks, last: Vec2, picture: &mut Picture) {
    for at in (0..game.lives.into()).map(|life: i32| last - vec2(22 * life, 0)) {
        picture.polygon(&HULL.map(|it| at + it.rotated(-Angle::QUARTER) / 2), GREEN);
    }
}

/// A row that ends at `last`.
pub fn bases(game: &Tanks, last: Vec2, picture: &mut Picture) {
    for base in 0..6 {
        let color = if (base as usize) < game.bases().count() { PINK } else { GROOVE };
        picture.rounded_rect(Rect::around(last - vec2(26 * base, 0), vec2(9, 9)), fx(3), color);
    }
}

pub fn fuel(tank: &Tank, tuning: &Tuning, gauge: Rect, picture: &mut Picture) {
    let fuel = Fx::ratio(tank.fuel.into(), Tank::full_fuel(tuning).into()).min(Fx::ONE);
    let filled = Rect { max: Vec2::new(gauge.min.x.lerp(gauge.max.x, fuel), gauge.max.y), ..gauge };
    let color = Color::hex(0xff4040).mix(tank.color(), fuel.progress(Fx::lit("0.15"), Fx::HALF));
    picture.rounded_rect(gauge, fx(4), GROOVE);
    picture.rounded_rect(filled, fx(4), color);
}

fn dial(at: Vec2, name: &str, picture: &mut Picture) {
    picture.disc(at, fx(58), NIGHT);
    picture.ring(at, fx(58), fx(2), GROOVE);
    for way in (0..12).map(|hour| Angle::ratio(hour, 12).direction()) {
        picture.line(at + way * 51, at + way * 56, fx(2), GROOVE);
    }
    picture.text(at + vec2(0, 80), TextStyle::center(17), DIM, name);
}

fn heading(tank: &Tank, at: Vec2, picture: &mut Picture) {
    dial(at, "Hull and turret", picture);
    let hull = HULL.map(|it| at + it.rotated(tank.hull) * 3 / 2);
    picture.polygon(&hull, tank.color().mix(NIGHT, Fx::HALF));
    picture.line(at, at + tank.aim().direction() * 47, fx(4), PALE);
    picture.disc(at, fx(10), tank.color());
}

/// An arrow to the closest base. `place` is given each corner, and the way that it is to point.
pub fn compass(
    game: &Tanks,
    tank: &Tank,
    place: impl Fn(Vec2, Angle) -> Vec2,
    picture: &mut Picture,
) {
    let ways = game.bases().map(|base| base - game.position(tank.player));
    if let Some(way) = ways.min_by_key(|it| it.length()) {
        let arrow = [vec2(46, 0), vec2(-24, 20), vec2(-10, 0), vec2(-24, -20)];
        picture.polygon(&arrow.map(|corner| place(corner, way.angle())), PINK);
    }
}

/// It shows the enemies that are within twice a view.
pub fn minimap(game: &Tanks, area: Rect, picture: &mut Picture) {
    let whole = Rect::new(0, 0, SIDE * CELL, SIDE * CELL);
    let tanks = || game.tanks.iter().map(|tank| (game.position(tank.player), tank.color()));
    picture.enter_viewport(Viewport {
        area,
        origin: area.min,
        zoom: area.size().x / (SIDE * CELL),
    });
    picture.rect(whole, NIGHT);
    let ink = tint(game, 50, 52);
    game.world
        .terrain
        .walls_near(whole, |wall| _ = picture.rect(wall.grown(fx(4)).moved(vec2(8, 8)), ink));
    tanks().for_each(|(at, _)| _ = picture.rect(Rect::around(at, VIEW.size() / 2), PALE.alpha(30)));
    let enemies = game.on(ENEMIES).map(|(_, enemy)| enemy.position);
    for enemy in enemies.filter(|enemy| tanks().any(|(at, _)| enemy.is_within(fx(720), at))) {
        picture.disc(enemy, fx(30), Roam::COLOR);
    }
    game.bases()
        .for_each(|base| _ = picture.rounded_rect(Rect::around(base, vec2(75, 75)), fx(20), PINK));
    for (at, color) in tanks() {
        picture.glow(at, fx(220), color).additive();
        picture.disc(at, fx(50), color.mix(PALE, Fx::HALF));
    }
    picture.leave_viewport();
}
