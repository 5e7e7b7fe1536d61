//! A garden at night.

mod panel;
mod sprites;

use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Rng, Vec2, View, fx, vec2};
use sprites::WATER;

use crate::garden::{GROUND, LEDGES, WIDTH};
use crate::state::Fountain;

pub fn draw(game: &Fountain, view: &View, picture: &mut Picture) {
    // The walker is at the foot of the picture, and the panel at its top right.
    picture.set_hint_area(Rect::new(0, 0, WIDTH - 330, 240));
    sky(view, picture);
    LEDGES.iter().for_each(|&rect| ledge(rect, picture));
    game.world.draw(view.tick, picture, |pose, picture| sprites::draw(pose, game, picture));
    picture.set_layer(3);
    for drop in game.world.entities.swarms().flat_map(|(_, drops)| drops.iter()) {
        picture.disc(drop.position_at(view.fraction), drop.radius, WATER.alpha(170)).additive();
    }
    picture.set_layer(5);
    panel::draw(game, view, picture);
}

fn sky(view: &View, picture: &mut Picture) {
    // Bands overlap, so that no seam shows at any scale.
    const BAND: i32 = 4;
    for top in (0..GROUND).step_by(BAND as usize) {
        let low = fx(top) / GROUND;
        picture.rect(
            Rect::new(0, top, WIDTH, 3 * BAND),
            Color::hex(0x090d24).mix(Color::hex(0x3a2f5e), low * low),
        );
    }
    let mut rng = Rng::new(7);
    for _ in 0..90 {
        let place = vec2(rng.int(0..=WIDTH), rng.int(0..=380));
        let twinkle = (rng.angle() + Angle::from_turns(view.tick.seconds().0 / 5)).sin();
        picture.disc(
            place,
            rng.between(Fx::HALF, Fx::lit("1.5")),
            Color::WHITE.faded(Fx::HALF + twinkle / 4),
        );
    }
    picture.glow(vec2(170, 120), fx(150), Color::hex(0x8fa3ff).alpha(70)).additive();
    picture.disc(vec2(170, 120), fx(36), Color::hex(0xeef0ff));
    for (x, y, radius) in [(158, 110, 7), (182, 132, 9), (184, 104, 4)] {
        picture.disc(vec2(x, y), fx(radius), Color::hex(0xd3d7f0));
    }
    for (height, color) in [(150, 0x232447), (80, 0x181c38)] {
        for x in (-40..WIDTH + 40).step_by(34) {
            let foot = vec2(x + rng.int(-12..=12), GROUND);
            let tall = rng.int(height / 2..=height);
            let tree = [vec2(-30, 0), vec2(0, -tall), vec2(30, 0)].map(|corner| foot + corner);
            picture.polygon(&tree, Color::hex(color));
        }
    }
}

fn ledge(rect: Rect, picture: &mut Picture) {
    picture.rounded_rect(rect, fx(7), Color::hex(0x272338));
    let turf = Rect { min: rect.min, max: Vec2::new(rect.max.x, rect.min.y + fx(9)) };
    picture.rounded_rect(turf, fx(4), Color::hex(0x2f8160));
    let mut rng = Rng::new(rect.min.x.floor() as u64);
    for x in (rect.min.x.floor() + 8..rect.max.x.floor() - 8).step_by(11) {
        let root = Vec2::new(fx(x), rect.min.y + Fx::ONE);
        let tip = root + vec2(rng.int(-3..=3), -rng.int(3..=9));
        picture.line(root, tip, Fx::lit("1.5"), Color::hex(0x3b9c72));
        if rng.below(9) == 0 {
            picture.disc(tip, Fx::lit("2.5"), Color::hex(0xf2a6d2));
        }
    }
}
