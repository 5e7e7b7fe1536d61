//! Where the cameras look, and how partners share one screen: a view for each, over a common strip.

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Tick, Vec2, fx, vec2};

use super::gauges;
use super::palette::{DIM, GROOVE, PALE, PLATE};
use crate::layout::MIDDLE;

pub const WHOLE: Rect = Rect::new(0, 0, 1020, 720);
pub const MAP: Rect = Rect::new(426, 546, 168, 168);
const VIEWS: Rect = Rect::new(0, 0, 1020, 540);
const STRIP: Rect = Rect::new(0, 540, 1020, 180);

/// A view that fills the picture, and circles slowly round a place.
pub fn drifting(round: Vec2, now: Tick) -> Viewport {
    let focus = round + Angle::from_turns(now.seconds().0 / 120).direction() * 700;
    Viewport::looking_at(WHOLE, focus, Fx::lit("0.6"))
}

/// How far a blast throws the camera, with so many ticks left to burn.
pub fn shake(ticks_left: u16, now: Tick) -> Vec2 {
    let ticks = i32::from(ticks_left.min(60));
    Angle::from_turns(now.seconds().0 * 23).direction() * (ticks * ticks) / 130
}

/// A player's area and zoom. An enemy that can aim is in view, however the screen is split.
pub fn share(player: u8, players: usize) -> (Rect, Fx) {
    let height = if players > 2 { 270 } else { 540 };
    let area = Rect::new(510 * i32::from(player % 2), height * i32::from(player / 2), 510, height);
    (area, fx(height.min(510)) / 700)
}

/// Between two rows of views, a banner hides no tank.
pub fn banner_area(players: usize) -> Rect {
    VIEWS.moved(vec2(0, if players > 2 { 170 } else { 0 }))
}

/// A small arrow that circles the tank in the middle of a view.
pub fn signpost((area, zoom): (Rect, Fx), way: Vec2, color: Color, picture: &mut Picture) {
    let at = area.center() + way.with_length(fx(44) + zoom * 40);
    gauges::arrow(at, way.angle(), Fx::ratio(1, 4), color, picture);
}

/// The lines between the views, and the strip with what the partners share.
pub fn strip(players: usize, level: u16, bases: usize, lives: u8, picture: &mut Picture) {
    let (first, _) = share(0, players);
    picture.set_hint_area(VIEWS);
    picture.set_pointer_origin(first.center() - MIDDLE);
    picture.rect(Rect::new(508, 0, 4, 540), GROOVE);
    picture.rect(Rect::new(0, first.max.y.floor() - 2, 1020, 4), GROOVE);
    picture.rect(STRIP, PLATE);
    picture.text(vec2(24, 570), TextStyle::left(18), DIM, format_args!("Maze {level}"));
    gauges::bases(bases, vec2(390, 570), picture);
    picture.text(vec2(620, 570), TextStyle::left(18), DIM, "Lives");
    gauges::lives(lives, vec2(988, 570), picture);
}

/// A player's name and score on the strip. It returns where they begin.
pub fn card(player: u8, color: Color, score: u64, picture: &mut Picture) -> Vec2 {
    let at = vec2(24 + 596 * i32::from(player % 2), 616 + 54 * i32::from(player / 2));
    picture.text(at, TextStyle::left(22), color, format_args!("Player {}", player + 1));
    picture.text(at + vec2(376, 0), TextStyle::right(26).mono(), PALE.mix(color, Fx::HALF), score);
    at
}
