//! The instruments: counters, bars, dials and the map.

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use super::palette::{DIM, GREEN, GROOVE, NIGHT, PALE, PINK, PLATE, RED, tint};
use crate::layout::{HULL, VIEW};
use crate::maze::{CELL, Maze, SIDE};

const PANEL: Rect = Rect::new(720, 0, 300, 720);
/// The panel's map, in the whole picture.
pub const MAP: Rect = Rect::new(745, 446, 250, 250);

/// Enters the right-hand panel, which has its own (0, 0), and heads it with the scores.
pub fn open_panel(
    level: u16,
    player: u8,
    scores: impl Iterator<Item = (u64, Color)>,
    best: Option<u64>,
    picture: &mut Picture,
) {
    picture.enter_viewport(Viewport { area: PANEL, origin: PANEL.min, zoom: Fx::ONE });
    picture.rect(Rect { min: Vec2::ZERO, max: PANEL.size() }, PLATE);
    picture.rect(Rect::new(0, 0, 2, 720), GROOVE);
    label(42, "Score", picture);
    label(80, &format!("Maze {level}"), picture);
    let mut partners = 0;
    for (owner, (score, color)) in (0..).zip(scores) {
        if owner == player {
            picture.text(vec2(275, 42), TextStyle::right(38).mono(), PALE, score);
        } else {
            picture.text(vec2(275 - 60 * partners, 80), TextStyle::right(15).mono(), color, score);
            partners += 1;
        }
    }
    if let Some(best) = best.filter(|_| partners == 0) {
        picture.text(vec2(275, 80), TextStyle::right(18), DIM, format_args!("best {best}"));
    }
}

/// The name of one of the panel's rows.
pub fn label(y: i32, text: &str, picture: &mut Picture) {
    picture.text(vec2(25, y), TextStyle::left(18), DIM, text);
}

/// A row that ends at `last`.
pub fn lives(count: u8, last: Vec2, picture: &mut Picture) {
    for at in (0..count.into()).map(|life: i32| last - vec2(22 * life, 0)) {
        picture.polygon(&HULL.map(|it| at + it.rotated(-Angle::QUARTER) / 2), GREEN);
    }
}

/// A row that ends at `last`.
pub fn bases(count: usize, last: Vec2, picture: &mut Picture) {
    for base in 0..6 {
        let color = if (base as usize) < count { PINK } else { GROOVE };
        picture.rounded_rect(Rect::around(last - vec2(26 * base, 0), vec2(9, 9)), fx(3), color);
    }
}

/// A bar, of which a `share` from 0 to 1 is filled.
pub fn bar(gauge: Rect, share: Fx, color: Color, picture: &mut Picture) {
    let end = gauge.min.x.lerp(gauge.max.x, share.min(Fx::ONE));
    picture.rounded_rect(gauge, fx(4), GROOVE);
    picture.rounded_rect(Rect { max: Vec2::new(end, gauge.max.y), ..gauge }, fx(4), color);
}

/// A bar that reddens as it empties.
pub fn fuel(gauge: Rect, share: Fx, color: Color, picture: &mut Picture) {
    bar(gauge, share, RED.mix(color, share.progress(Fx::lit("0.2"), Fx::lit("0.4"))), picture);
}

pub fn dial(at: Vec2, radius: i32, picture: &mut Picture) {
    picture.disc(at, fx(radius), NIGHT);
    picture.ring(at, fx(radius), fx(2), GROOVE);
    for way in (0..12).map(|hour| Angle::ratio(hour, 12).direction()) {
        picture.line(at + way * (radius - 7), at + way * (radius - 2), fx(2), GROOVE);
    }
}

pub fn arrow(at: Vec2, way: Angle, scale: Fx, color: Color, picture: &mut Picture) {
    let corners = [vec2(46, 0), vec2(-24, 20), vec2(-10, 0), vec2(-24, -20)];
    picture.polygon(&corners.map(|corner| at + corner.rotated(way) * scale), color);
}

/// The whole maze, with the tanks over whatever `marks` draws in the maze's coordinates.
pub fn map(
    area: Rect,
    maze: &Maze,
    level: u16,
    tanks: impl Iterator<Item = (Vec2, Color)> + Clone,
    picture: &mut Picture,
    marks: impl FnOnce(&mut Picture),
) {
    let whole = Rect::new(0, 0, SIDE * CELL, SIDE * CELL);
    let zoom = area.size().x / (SIDE * CELL);
    picture.enter_viewport(Viewport { area, origin: area.min, zoom });
    picture.rect(whole, NIGHT);
    let ink = tint(level, 50, 44);
    maze.walls_near(whole, |wall| _ = picture.rect(wall.grown(fx(4)).moved(vec2(8, 8)), ink));
    for (at, _) in tanks.clone() {
        picture.rect(Rect::around(at, VIEW.size() / 2), PALE.alpha(30));
    }
    marks(picture);
    for (at, color) in tanks {
        picture.glow(at, fx(220), color).additive();
        picture.disc(at, fx(50), color.mix(PALE, Fx::HALF));
    }
    picture.leave_viewport();
}

pub fn base_on_map(place: Vec2, picture: &mut Picture) {
    picture.rounded_rect(Rect::around(place, vec2(75, 75)), fx(20), PINK);
}
