//! What is in the air. Each thing has a line down to its shadow, so that its height can be read.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::space::{Plane, Ray, Sphere, Vec3};
use dacapo_sim::{Angle, Color, Entity, Fx, Picture, Status, fx};

use crate::rules1::state::{Airspace, Blast, Missile};
use crate::scenery::stage::{GOLD, Layer, Stage, circle, outline};

/// The marker turns gold if a missile will be within its sphere this long after it is let go.
const LEAD_TICKS: i32 = 45;

pub fn draw(game: &Airspace, stage: Stage<'_>, picture: &mut Picture) {
    game.missiles.iter().for_each(|(entity, own)| missile(game, stage, entity, own, picture));
    game.blasts.iter().for_each(|(entity, own)| blast(game, stage, entity, own, picture));
    if game.status == Status::Playing {
        marker(game, stage, picture);
    }
}

fn missile(
    game: &Airspace,
    stage: Stage<'_>,
    entity: Entity,
    missile: &Missile,
    picture: &mut Picture,
) {
    let place = game.position(entity);
    let color = game.looks.get(entity).map_or(GOLD, |it| it.color);
    let foot = place.at_height(Fx::ZERO);
    let mut marks = stage.space(Layer::Marks, picture);
    if let Some(impact) = (Ray { origin: place, direction: missile.velocity }).hit(Plane::GROUND) {
        marks.line(foot, impact, Fx::ONE, color.alpha(120));
    }
    marks.patch(&circle::<14>(foot, fx(13)), Vec3::UP, Color::BLACK.alpha(150));
    // This shows through any house in the way.
    outline(&circle::<14>(foot, fx(13)), fx(3) / 2, color, &mut stage.space(Layer::Over, picture));

    let mut space = stage.space(Layer::Solids, picture);
    space.line(foot, place, Fx::ONE, color.alpha(130));
    let mut space = space.additive();
    for part in 0..8 {
        let [from, to] = [part, part + 1].map(|at| missile.origin.lerp(place, fx(at) / 8));
        space.line(from, to, Fx::ONE + fx(part) / 3, color.alpha(20 + 20 * part as u8));
    }
    stage.glow(place, fx(38), color.alpha(200), picture);
}

fn blast(game: &Airspace, stage: Stage<'_>, entity: Entity, blast: &Blast, picture: &mut Picture) {
    let place = game.position(entity);
    let tuning = stage.tuning;
    let period = if stage.view.reduce_flashing { 90 } else { 22 };
    let flash = Angle::ratio(blast.age_ticks.into(), period).sin() / 2 + Fx::HALF;
    let other = if blast.chain.is_some() { tuning.laser_color } else { tuning.missile_color };
    let color = tuning.blast_color.mix(other, flash);
    let pool = circle::<24>(place.at_height(Fx::ZERO), blast.radius / 2);
    stage.space(Layer::Marks, picture).additive().patch(&pool, Vec3::UP, color.alpha(26));
    picture.tagged(entity, |picture| {
        stage
            .space(Layer::Solids, picture)
            .additive()
            .sphere(Sphere::new(place, blast.radius), color.alpha(190));
    });
    stage.glow(place, blast.radius, Color::WHITE.alpha(110), picture);
    let risen = stage.camera.project(place + Vec3::UP * (fx(30) + fx(blast.age_ticks.into()) / 2));
    if let Some(seen) = risen.filter(|_| blast.points > 0) {
        let strength = blast.radius / blast.radius_max;
        picture.text(
            seen.point,
            TextStyle::center(22).mono(),
            Color::WHITE.faded(strength),
            blast.points,
        );
    }
}

fn marker(game: &Airspace, stage: Stage<'_>, picture: &mut Picture) {
    let radius = fx(stage.tuning.blast_radius);
    let foot = game.marker.dot.position();
    let place = foot.at_height(game.marker.height.unwrap_or_default());
    let catches = |(entity, it): (Entity, &Missile)| {
        (game.position(entity) + it.travel(LEAD_TICKS)).is_within(radius * 9 / 10, place)
    };
    let color = if game.missiles.iter().any(catches) { GOLD } else { stage.tuning.laser_color };

    outline(
        &circle::<32>(foot, radius),
        Fx::ONE,
        color.mix(stage.tuning.ground_color, Fx::HALF),
        &mut stage.space(Layer::Marks, picture),
    );
    outline(&circle::<16>(foot, fx(16)), fx(2), color, &mut stage.space(Layer::Over, picture));
    if game.marker.height.is_some() {
        let mut space = stage.space(Layer::Solids, picture);
        space.line(foot, place, fx(2), color);
        space.sphere(Sphere::new(place, fx(8)), color);
        outline(&circle::<32>(place, radius), fx(3) / 2, color, &mut space);
        space
            .additive()
            .sphere(Sphere::new(place, radius), color.alpha(if color == GOLD { 120 } else { 50 }));
    }
}
