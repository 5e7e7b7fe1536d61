//! What both rules versions draw alike: the sky, portals, comets, bugs and sparks.

use std::collections::BTreeMap;

use dacapo_sim::picture::Flipbook;
use dacapo_sim::{Angle, Body, Circle, Color, Fx, Picture, Rng, Tick, Vec2, fx, vec2};

use super::effects::swirl;
use super::style::{EMBER, MINT};
use crate::things::{Level, Thing};

/// What it takes to show a [`Thing`].
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub animations: &'a BTreeMap<String, Flipbook>,
    pub now: Tick,
}

impl Scenery<'_> {
    /// A thing's animation if it has one, else its sprite.
    pub fn show(self, thing: &Thing, place: Vec2, angle: Angle, picture: &mut Picture) {
        let flipbook = self.animations.get(&thing.animation);
        // So that they do not all flap in step.
        let lead = (thing.position.x.floor() ^ thing.position.y.floor()) as u32 % 64;
        let sprite =
            flipbook.and_then(|it| it.looped((self.now + lead).0)).unwrap_or(&thing.sprite);
        picture.sprite(sprite, place, Vec2::new(thing.radius, thing.radius), angle);
    }

    pub fn portal(self, portal: &Thing, picture: &mut Picture) {
        picture.glow(portal.position, portal.radius * 3, MINT.alpha(120)).additive();
        self.show(portal, portal.position, Angle::from_turns(self.now.seconds().0 / 3), picture);
        picture.effect(Circle::new(portal.position, portal.radius * 4 / 5), swirl, self.now);
    }

    pub fn dangers(self, level: &Level, comets: &[Body], bugs: &[Body], picture: &mut Picture) {
        for ((comet, _), body) in level.comets.iter().zip(comets) {
            for back in 0..6 {
                let tail = body.position - body.velocity * back / 14;
                picture
                    .glow(tail, comet.thing.radius * (8 - back) / 3, EMBER.alpha(130))
                    .additive();
            }
            self.show(
                &comet.thing,
                body.position,
                Angle::from_turns(self.now.seconds().0 / 2),
                picture,
            );
        }
        for (bug, body) in level.bugs.iter().zip(bugs) {
            picture.glow(body.position, bug.radius * 3, Color::hex(0xff3d7a).alpha(90)).additive();
            self.show(bug, body.position, body.velocity.angle(), picture);
        }
    }
}

/// Far stars pass more slowly than near ones.
pub fn sky(seed: u8, focus: Vec2, nebula: [Color; 2], picture: &mut Picture) {
    let mut rng = Rng::new(seed.into());
    let span = picture.size().rect().grown(fx(20)).size();
    for color in nebula {
        let place = vec2(rng.int(200..=1100), rng.int(100..=600)) - focus / 30;
        picture.glow(place, fx(480), color.alpha(80)).additive();
    }
    for _ in 0..170 {
        let nearness = rng.unit();
        let shift = focus * (Fx::lit("0.02") + nearness / 9);
        let mut wrap = |shift: Fx, span: Fx| (rng.unit() - shift / span).fract() * span - fx(20);
        let place = Vec2::new(wrap(shift.x, span.x), wrap(shift.y, span.y));
        picture.disc(
            place,
            Fx::lit("0.6") + nearness,
            Color::hex(0xdfe6ff).faded(Fx::lit("0.3") + nearness / 2),
        );
    }
}

/// A burst from something that was taken or broken `age_ticks` ago.
pub fn sparks(from: Circle, age_ticks: u32, color: Color, picture: &mut Picture) {
    let left = fx(age_ticks.min(99) as i32).progress(fx(24), Fx::ZERO);
    if left > Fx::ZERO {
        for way in (0..8).map(|spark| Angle::ratio(spark, 8).direction()) {
            let place = from.center + way * from.radius * (Fx::ONE - left * left) * 5;
            picture.disc(place, left * from.radius * 2 / 5, color);
        }
    }
}
