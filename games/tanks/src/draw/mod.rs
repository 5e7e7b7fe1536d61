//! What the game looks like: the maze round the tank, and the panel beside it.

mod banners;
mod blasts;
mod panel;
mod split;
mod sprites;

pub use banners::density_at;
use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::stock::Figure;
use dacapo_sim::{Angle, Color, Fx, Game, Picture, Rect, Tick, Vec2, View, fx, vec2};
pub use sprites::Sprite;

use crate::maze::{CELL, SIDE};
use crate::state::BLAST_TICKS;
use crate::{Cell, Scene, Tank, Tanks, Tuning};

/// A player with a screen of their own has the tank here. The pointer aims from this point.
pub const MIDDLE: Vec2 = vec2(360, 360);
const VIEW: Rect = Rect::new(0, 0, 720, 720);
const NIGHT: Color = Color::hex(0x080b14);
const PALE: Color = Color::hex(0xe8f0ff);
const DIM: Color = Color::hex(0x93a1c4);
const GREEN: Color = Color::hex(0x4fe0a0);
const PINK: Color = Color::hex(0xff5ca8);

pub fn draw(game: &Tanks, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let now = view.tick + view.ticks_since_end;
    picture.set_background(NIGHT);
    if *game.scenes.top() == Scene::Title {
        let focus = game.position(0) + Angle::from_turns(now.seconds().0 / 120).direction() * 700;
        battlefield(
            game,
            Viewport::looking_at(Tanks::ABOUT.size.rect(), focus, Fx::lit("0.6")),
            now,
            picture,
        );
        return banners::title(game, view, picture);
    }
    if game.tanks.len() > 1 && view.player.is_none() {
        split::draw(game, tuning, view, picture);
        // Between two rows of views, it hides no tank.
        let lowered = vec2(0, if game.tanks.len() > 2 { 170 } else { 0 });
        return banners::banner(game, view, split::VIEWS.moved(lowered), picture);
    }
    let tank = game.tank(view.player.unwrap_or(0));
    follow(game, tank, view, (VIEW, Fx::ONE), picture);
    panel::draw(game, tank, tuning, view, picture);
    banners::banner(game, view, VIEW, picture);
}

/// One player's view, in an area and at a zoom.
fn follow(game: &Tanks, tank: &Tank, view: &View, (area, zoom): (Rect, Fx), picture: &mut Picture) {
    let (now, place) = (view.tick + view.ticks_since_end, game.position(tank.player));
    let shake = if view.reduce_flashing { Vec2::ZERO } else { shake(game, place, now) };
    picture.set_layer(0);
    battlefield(game, Viewport::looking_at(area, place + shake, zoom), now, picture);
    if tank.is_wrecked() && game.is_live() && game.lives > 0 {
        picture.text(area.center() - vec2(0, 60), TextStyle::center(26), PALE, "Mending");
    }
}

/// Each maze has a colour of its own.
fn tint(game: &Tanks, saturation: i32, value: i32) -> Color {
    let hue =
        Angle::degrees([215, 265, 185, 235, 290][usize::from(game.level.wrapping_sub(1)) % 5]);
    Color::hsv(hue, fx(saturation) / 100, fx(value) / 100)
}

fn battlefield(game: &Tanks, viewport: Viewport, now: Tick, picture: &mut Picture) {
    let to_maze = |corner: Vec2| (corner - viewport.origin) / viewport.zoom;
    let seen =
        Rect { min: to_maze(viewport.area.min), max: to_maze(viewport.area.max) }.grown(fx(12));
    picture.enter_viewport(viewport);
    picture.rect(Rect::new(0, 0, SIDE * CELL, SIDE * CELL), tint(game, 50, 9));
    let (first, span) = (Cell::at(seen.min), seen.size() / CELL);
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
