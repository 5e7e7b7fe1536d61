//! The right-hand panel. It is a viewport, 300 by 720, with its own (0, 0).

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Vec2, View, fx, vec2};

use super::{DIM, GREEN, NIGHT, PALE, PINK, VIEW, tint};
use crate::maze::{CELL, SIDE};
use crate::roles::Roam;
use crate::state::{ENEMIES, HULL};
use crate::{Tank, Tanks, Tuning};

const AREA: Rect = Rect::new(720, 0, 300, 720);
const MAP: Rect = Rect::new(25, 446, 250, 250);
const PLATE: Color = Color::hex(0x121829);
const GROOVE: Color = Color::hex(0x28314d);

pub fn draw(game: &Tanks, tuning: &Tuning, view: &View, picture: &mut Picture) {
    picture.enter_viewport(Viewport { area: AREA, origin: AREA.min, zoom: Fx::ONE });
    picture.rect(Rect { min: Vec2::ZERO, max: AREA.size() }, PLATE);
    picture.rect(Rect::new(0, 0, 2, 720), GROOVE);
    let label = |picture: &mut Picture, y, text: &str| {
        _ = picture.text(vec2(25, y), TextStyle::left(18), DIM, text);
    };

    label(picture, 42, "Score");
    picture.text(vec2(275, 42), TextStyle::right(38).mono(), PALE, game.score);
    picture.text(vec2(25, 80), TextStyle::left(18), DIM, format_args!("Maze {}", game.level));
    if let Some(best) = view.best_score {
        picture.text(
            vec2(275, 80),
            TextStyle::right(18),
            DIM,
            format_args!("best {}", best.max(game.score)),
        );
    }
    label(picture, 130, "Lives");
    for life in 0..i32::from(game.lives) {
        let at = vec2(266 - 22 * life, 130);
        picture.polygon(&HULL.map(|it| at + it.rotated(-Angle::QUARTER) / 2), GREEN);
    }
    label(picture, 170, "Bases");
    for base in 0..6 {
        let color = if (base as usize) < game.bases().count() { PINK } else { GROOVE };
        picture.rounded_rect(Rect::around(vec2(266 - 26 * base, 170), vec2(9, 9)), fx(3), color);
    }
    label(picture, 210, "Fuel");
    let fuel = Fx::ratio(game.tank.fuel.into(), Tank::full_fuel(tuning).into()).min(Fx::ONE);
    let gauge = Rect::new(90, 203, 185, 14);
    picture.rounded_rect(gauge, fx(4), GROOVE);
    let filled = Rect { max: Vec2::new(gauge.min.x.lerp(gauge.max.x, fuel), gauge.max.y), ..gauge };
    picture.rounded_rect(
        filled,
        fx(4),
        Color::hex(0xff4040).mix(GREEN, fuel.progress(Fx::lit("0.15"), Fx::HALF)),
    );

    heading(game, vec2(83, 316), picture);
    compass(game, vec2(217, 316), picture);
    minimap(game, picture);
    picture.leave_viewport();
}

fn dial(at: Vec2, name: &str, picture: &mut Picture) {
    picture.disc(at, fx(58), NIGHT);
    picture.ring(at, fx(58), fx(2), GROOVE);
    for way in (0..12).map(|hour| Angle::ratio(hour, 12).direction()) {
        picture.line(at + way * 51, at + way * 56, fx(2), GROOVE);
    }
    picture.text(at + vec2(0, 80), TextStyle::center(17), DIM, name);
}

fn heading(game: &Tanks, at: Vec2, picture: &mut Picture) {
    dial(at, "Hull and turret", picture);
    picture.polygon(
        &HULL.map(|it| at + it.rotated(game.tank.hull) * 3 / 2),
        GREEN.mix(NIGHT, Fx::HALF),
    );
    picture.line(at, at + game.tank.aim().direction() * 47, fx(4), PALE);
    picture.disc(at, fx(10), GREEN);
}

fn compass(game: &Tanks, at: Vec2, picture: &mut Picture) {
    dial(at, "Closest base", picture);
    let Some(way) = game.bases().map(|base| base - game.position()).min_by_key(|it| it.length())
    else {
        return;
    };
    let arrow = [vec2(46, 0), vec2(-24, 20), vec2(-10, 0), vec2(-24, -20)];
    picture.polygon(&arrow.map(|corner| at + corner.rotated(way.angle())), PINK);
}

/// It shows the enemies that are within twice the view.
fn minimap(game: &Tanks, picture: &mut Picture) {
    let (area, whole) = (MAP.moved(AREA.min), Rect::new(0, 0, SIDE * CELL, SIDE * CELL));
    picture.enter_viewport(Viewport { area, origin: area.min, zoom: MAP.size().x / (SIDE * CELL) });
    picture.rect(whole, NIGHT);
    let ink = tint(game, 50, 52);
    game.world
        .terrain
        .walls_near(whole, |wall| _ = picture.rect(wall.grown(fx(4)).moved(vec2(8, 8)), ink));
    picture.rect(Rect::around(game.position(), VIEW.size() / 2), PALE.alpha(30));
    for (_, enemy) in
        game.on(ENEMIES).filter(|(_, it)| it.position.is_within(fx(720), game.position()))
    {
        picture.disc(enemy.position, fx(30), Roam::COLOR);
    }
    game.bases()
        .for_each(|base| _ = picture.rounded_rect(Rect::around(base, vec2(75, 75)), fx(20), PINK));
    picture.glow(game.position(), fx(220), GREEN).additive();
    picture.disc(game.position(), fx(50), PALE);
}
