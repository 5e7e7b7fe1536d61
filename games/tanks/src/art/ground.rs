//! The maze's floor and walls.

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Color, Picture, Rect, Vec2, fx, vec2};

use super::palette::tint;
use crate::maze::{CELL, Cell, Maze, SIDE};

pub const WALL_LAYER: i16 = 5;

/// Enters a viewport and draws the maze there, lit round some `lamps`. It returns the part in view.
pub fn enter(
    maze: &Maze,
    level: u16,
    viewport: Viewport,
    lamps: impl Iterator<Item = Vec2>,
    picture: &mut Picture,
) -> Rect {
    let to_maze = |corner: Vec2| (corner - viewport.origin) / viewport.zoom;
    let seen =
        Rect { min: to_maze(viewport.area.min), max: to_maze(viewport.area.max) }.grown(fx(12));
    picture.enter_viewport(viewport);
    picture.set_layer(0);
    picture.rect(Rect::new(0, 0, SIDE * CELL, SIDE * CELL), tint(level, 50, 9));
    let first = Cell::at(seen.min);
    let span = seen.size() / CELL;
    for y in 0..span.y.floor() + 2 {
        for cell in (0..span.x.floor() + 2).filter_map(|x| first.offset((x, y))) {
            tile(cell, level, picture);
        }
    }
    for lamp in lamps {
        picture.glow(lamp, fx(300), tint(level, 40, 100).alpha(34)).additive();
    }

    maze.walls_near(seen, |wall| _ = picture.rect(wall.moved(vec2(4, 6)), Color::BLACK.alpha(110)));
    picture.set_layer(WALL_LAYER);
    maze.walls_near(seen, |wall| _ = picture.rounded_rect(wall, fx(3), tint(level, 62, 62)));
    maze.walls_near(seen, |wall| _ = picture.rect(wall.grown(-fx(3)), tint(level, 30, 100)));
    seen
}

/// Some tiles have a grating or rivets, which show that the ground is passing.
fn tile(cell: Cell, level: u16, picture: &mut Picture) {
    let lot =
        (cell.index() as u32).wrapping_mul(0x9e37_79b9).rotate_left(9).wrapping_mul(0x85eb_ca6b)
            >> 24;
    let middle = cell.center();
    picture.rect(Rect::around(middle, vec2(39, 39)), tint(level, 46, 13 + lot as i32 % 3));
    match lot % 11 {
        0 => {
            for slot in (-2..=2).map(|row| middle + vec2(0, 9 * row)) {
                picture.rect(Rect::around(slot, vec2(21, 2)), tint(level, 50, 9));
            }
        }
        1 | 2 => {
            for rivet in Rect::around(middle, vec2(28, 28)).corners() {
                picture.rect(Rect::around(rivet, vec2(2, 2)), tint(level, 42, 20));
            }
        }
        _ => {}
    }
}
