//! Partners at one screen: a view for each, over a strip that they share.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Picture, Rect, Vec2, View, fx, vec2};

use super::battlefield::follow;
use super::palette::{DIM, PALE};
use super::panel::{self, GROOVE, PLATE};
use crate::layout::MIDDLE;
use crate::state::Tanks;
use crate::tank::Tank;
use crate::tuning::Tuning;

pub const VIEWS: Rect = Rect::new(0, 0, 1020, 540);
const STRIP: Rect = Rect::new(0, 540, 1020, 180);

pub fn draw(game: &Tanks, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let height = if game.tanks.len() > 2 { 270 } else { 540 };
    let area = |player: i32| Rect::new(510 * (player % 2), height * (player / 2), 510, height);
    // An enemy that can aim is in view, however the screen is split.
    let zoom = fx(height.min(510)) / 700;
    picture.set_pointer_origin(area(0).center() - MIDDLE);
    for tank in &game.tanks {
        let area = area(tank.player.into());
        follow(game, tank, view, (area, zoom), picture);
        let orbit = |corner: Vec2, way| {
            area.center() + (corner / 4 + vec2(44, 0) + vec2(40, 0) * zoom).rotated(way)
        };
        panel::compass(game, tank, orbit, picture);
    }
    picture.rect(Rect::new(508, 0, 4, 540), GROOVE);
    picture.rect(Rect::new(0, height - 2, 1020, 4), GROOVE);

    picture.rect(STRIP, PLATE);
    picture.text(vec2(24, 570), TextStyle::left(18), DIM, format_args!("Maze {}", game.level));
    panel::bases(game, vec2(390, 570), picture);
    picture.text(vec2(620, 570), TextStyle::left(18), DIM, "Lives");
    panel::lives(game, vec2(988, 570), picture);
    for tank in &game.tanks {
        let (column, row) = (i32::from(tank.player % 2), i32::from(tank.player / 2));
        card(game, tank, tuning, vec2(24 + 596 * column, 616 + 54 * row), picture);
    }
    panel::minimap(game, Rect::new(426, 546, 168, 168), picture);
}

fn card(game: &Tanks, tank: &Tank, tuning: &Tuning, at: Vec2, picture: &mut Picture) {
    let name = format_args!("Player {}", tank.player + 1);
    let score = game.scores[usize::from(tank.player)];
    picture.text(at, TextStyle::left(22), tank.color(), name);
    picture.text(
        at + vec2(376, 0),
        TextStyle::right(26).mono(),
        PALE.mix(tank.color(), Fx::HALF),
        score,
    );
    panel::fuel(tank, tuning, Rect::new(0, 18, 376, 10).moved(at), picture);
}
