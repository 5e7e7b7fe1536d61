//! The maze, as one camera sees it.

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::stock::Figure;
use dacapo_sim::{Angle, Color, Fx, Game, Picture, Rect, Tick, Vec2, View, fx, vec2};

use super::palette::{PALE, tint};
use super::sprites;
use crate::maze::{CELL, Cell, SIDE};
use crate::sprite::Sprite;
use crate::state::{BLAST_TICKS, Tanks};
use crate::tank::Tank;

/// One player's view, in an area and at a zoom.
pub fn follow(
    game: &Tanks,
    tank: &Tank,
    view: &View,
    (area, zoom): (Rect, Fx),
    picture: &mut Picture,
) {
    let now = view.tick + view.ticks_since_end;
    let place = game.position(tank.player);
    let shake = if view.reduce_flashing { Vec2::ZERO } else { shake(game, place, now) };
    picture.set_layer(0);
    battlefield(game, Viewport::looking_at(area, place + shake, zoom), now, picture);
    if tank.is_wrecked() && game.is_live() && game.lives > 0 {
        picture.text(area.center() - vec2(0, 60), TextStyle::center(26), PALE, "Mending");
    }
}

pub fn battlefield(game: &Tanks, viewport: Viewport, now: Tick, picture: &mut Picture) {
    let to_maze = |corner: Vec2| (corner - viewport.origin) / viewport.zoom;
    let seen =
        Rect { min: to_maze(viewport.area.min), max: to_maze(viewport.area.max) }.grown(fx(12));
    picture.enter_viewport(viewport);
    picture.rect(Rect::new(0, 0, SIDE * CELL, SIDE * CELL), tint(game, 50, 9));
    let first = Cell::at(seen.min);
    let span = seen.size() / CELL;
    for y in 0..span.y.floor() + 2 {
        for cell in (0..span.x.floor() + 2).filter_map(|x| first.offset((x, y))) {
            let wear = (cell.index() * cell.index() % 7 % 3) as i32;
            picture.rect(Rect::around(cell.center(), vec2(39, 39)), tint(game, 46, 13 + wear));
        }
    }
    for player in game.players() {
        picture.glow(game.position(player), fx(300), tint(game, 40, 100).alpha(34)).additive();
    }

    let maze = &game.world.terrain;
    maze.walls_near(seen, |wall| _ = picture.rect(wall.moved(vec2(4, 6)), Color::BLACK.alpha(110)));
    picture.set_layer(5);
    maze.walls_near(seen, |wall| _ = picture.rounded_rect(wall, fx(3), tint(game, 62, 62)));
    maze.walls_near(seen, |wall| _ = picture.rect(wall.grown(-fx(3)), tint(game, 30, 100)));
    game.world.draw(now, picture, |pose, picture| {
        if seen.grown(fx(220)).contains(pose.position) {
            sprites::draw(pose, game, now, picture);
        }
    });
    picture.leave_viewport();
    picture.set_layer(10);
}

/// A great blast nearby shakes the view.
fn shake(game: &Tanks, place: Vec2, now: Tick) -> Vec2 {
    let near = game
        .world
        .looks
        .join(&game.world.bodies)
        .filter(|it| it.2.position.is_within(fx(700), place));
    let blasts =
        near.map(|it| it.1).filter(|it| it.figure == Figure::Sprite(Sprite::GreatBlast as u16));
    let left =
        blasts.map(|it| BLAST_TICKS.saturating_sub(it.animation.frame(now))).max().unwrap_or(0);
    Angle::from_turns(now.seconds().0 * 23).direction() * i32::from(left * left) / 130
}
