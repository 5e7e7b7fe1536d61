//! The spheres, and what each has scored.

use dacapo_sim::space::{Sphere, Vec3};
use dacapo_sim::{Color, Entity, Fx, Picture, Rng, Vec2, fx};

use super::frame::{Frame, label};
use crate::scenery::stage::{GOLD, Layer, PALE, circle};
use crate::state::{Burst, Cause};

const SPARKS: u32 = 12;
const SPARK_TICKS: Fx = fx(40);
/// The room that a score needs on either side of its middle, and above and below, to be clear of another.
const SCORE_ROOM: Vec2 = Vec2::new(fx(56), fx(27));

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    for (entity, own) in frame.game.bursts.iter() {
        picture.tagged(entity, |picture| burst(frame, entity, own, picture));
    }
}

/// Fire is paint and not light, so that spheres which overlap do not add up to white.
fn burst(frame: Frame<'_>, entity: Entity, burst: &Burst, picture: &mut Picture) {
    let stage = frame.stage;
    let tuning = stage.tuning;
    let Sphere { center, radius } = burst.sphere;
    let Some(seen) = stage.camera.project(center) else { return };
    let age = fx(burst.age_ticks.into());
    let cooled = age / tuning.blast_ticks;
    let color = match burst.cause {
        Cause::Shot => tuning.laser_color.mix(tuning.blast_color, frame.pulse(30) / 4),
        Cause::Kill { .. } => tuning.blast_color.mix(tuning.missile_color, cooled * 2 / 3),
        Cause::Supplies => frame.tuning.added.crate_color,
        Cause::Impact => tuning.blast_color.mix(tuning.missile_color, Fx::HALF + cooled),
    };
    let pool = circle::<24>(center.at_height(Fx::ZERO), radius * 2 / 3);
    stage.space(Layer::Marks, picture).additive().patch(&pool, Vec3::UP, color.alpha(22));
    stage.space(Layer::Solids, picture).additive().sphere(burst.sphere, color.alpha(90));

    picture.set_layer(Layer::Over as i16);
    let size = radius * seen.scale;
    let core = color.mix(Color::WHITE, cooled.progress(Fx::HALF, Fx::ZERO) * 3 / 4);
    picture.glow(seen.point, size * 5 / 4, color.alpha(170));
    picture.glow(seen.point, size * 2 / 3, core.faded(Fx::ONE - cooled));
    picture.ring(seen.point, size, fx(2), color.alpha(210));
    if burst.cause != Cause::Shot && age < SPARK_TICKS {
        let flown = age / SPARK_TICKS;
        let mut rng = Rng::new(entity.id());
        for _ in 0..SPARKS {
            let reach = burst.radius_max * seen.scale * rng.between(Fx::ONE, fx(2));
            let way = rng.angle().direction() * reach * flown.sqrt();
            let color = GOLD.faded(Fx::ONE - flown);
            picture.line(seen.point + way * 7 / 8, seen.point + way, fx(2), color);
        }
    }
}

/// Each is on a plate over all spheres, and is moved down until it is clear of the older ones.
pub fn draw_scores(frame: Frame<'_>, picture: &mut Picture) {
    let mut bursts: Vec<_> = frame.game.bursts.values().iter().collect();
    bursts.sort_by_key(|burst| std::cmp::Reverse(burst.age_ticks));
    let mut taken: Vec<Vec2> = frame.countdown().into_iter().collect();
    picture.set_layer(Layer::Over as i16);
    for burst in bursts {
        let added = &frame.tuning.added;
        let (words, color) = match burst.cause {
            Cause::Kill { points, link: ..=1 } => (points.to_string(), PALE),
            Cause::Kill { points, .. } => (points.to_string(), GOLD),
            Cause::Supplies => (format!("+{} shots", added.crate_shots), added.crate_color),
            Cause::Shot | Cause::Impact => continue,
        };
        let age = fx(burst.age_ticks.into()) / frame.tuning.base.blast_ticks;
        let is_in_sight = |point: &Vec2| picture.size().rect().grown(fx(60)).contains(*point);
        let Some(mut at) = frame.point(burst.sphere.center).filter(is_in_sight) else { continue };
        at.y = at.y.max(fx(40)) - age * 22;
        let is_near =
            |a: Vec2, b: Vec2| (a.x - b.x).abs() < SCORE_ROOM.x && (a.y - b.y).abs() < SCORE_ROOM.y;
        while let Some(other) = taken.iter().find(|&&other| is_near(at, other)) {
            at.y = other.y + SCORE_ROOM.y;
        }
        taken.push(at);
        label(at, 19, color.faded(age.progress(Fx::ONE, Fx::lit("0.85"))), words, picture);
    }
}
