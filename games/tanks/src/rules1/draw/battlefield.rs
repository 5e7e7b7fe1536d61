//! The maze, as one camera sees it.

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::stock::Figure;
use dacapo_sim::{Fx, Game, Picture, Rect, Tick, Vec2, View, fx, vec2};

use super::sprites;
use crate::art::palette::PALE;
use crate::art::{ground, views};
use crate::rules1::sprite::Sprite;
use crate::rules1::state::{BLAST_TICKS, Tanks};
use crate::rules1::tank::Tank;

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
    let lamps = game.players().map(|player| game.position(player));
    let seen = ground::enter(&game.world.terrain, game.level, viewport, lamps, picture);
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
    views::shake(left, now)
}
