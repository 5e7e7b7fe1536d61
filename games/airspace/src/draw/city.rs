//! Houses, ruins and lasers.

use dacapo_sim::picture::Space;
use dacapo_sim::space::{Cuboid, Pose, Ray, Sphere, Transform, Vec3, vec3};
use dacapo_sim::{Angle, Color, Entity, Fx, Picture, Rng, fx};

use super::frame::Frame;
use super::smoke::smoulder;
use crate::city::{Duty, House, Turret};
use crate::dots::on_ground;
use crate::forecast::entry;
use crate::scenery::buildings::{self, beam, gauge, ruin, shadow};
use crate::scenery::stage::{GOLD, Layer};

const STEEL: Color = Color::hex(0x8492b8);
/// How long a bonus house takes to rise.
const RISE_TICKS: Fx = fx(40);

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let is_glass = |house: &House| house.stands && hides_dot(frame, house.bounds);
    for (entity, own) in frame.game.houses.iter().filter(|(_, house)| !is_glass(house)) {
        picture.tagged(entity, |picture| house(frame, entity, own, picture));
    }
    frame.game.lasers.iter().for_each(|own| laser(frame, own, picture));
    // Glass hides nothing, so it comes after all that may be behind it.
    for (entity, own) in frame.game.houses.iter().filter(|(_, house)| is_glass(house)) {
        picture.tagged(entity, |picture| {
            let mut space = frame.stage.space(Layer::Solids, picture);
            let (pose, half_size) = placed(own.bounds);
            space.cuboid(pose, half_size, own.color.alpha(60));
            edges(own.bounds, Fx::ONE, own.color.alpha(170), &mut space);
        });
    }
}

/// Whether a box is between the camera and the chosen dot.
fn hides_dot(frame: Frame<'_>, bounds: Cuboid) -> bool {
    let origin = frame.game.marker.dot.position();
    let sight = Ray { origin, direction: frame.stage.camera.pose().position - origin };
    frame.game.can_aim() && entry(sight, bounds, fx(8)).is_some()
}

fn placed(Cuboid { min, max }: Cuboid) -> (Pose, Vec3) {
    (Pose::at(min.lerp(max, Fx::HALF)), (max - min) / 2)
}

/// The twelve edges of a box.
pub fn edges(Cuboid { min, max }: Cuboid, width: Fx, color: Color, space: &mut Space<'_>) {
    let feet = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
    let feet = feet.map(|(x, z)| Vec3::new(x, min.y, z));
    for (&foot, &next) in feet.iter().zip(feet.iter().cycle().skip(1)) {
        space.line(foot, next, width, color);
        space.line(foot, foot.at_height(max.y), width, color);
        space.line(foot.at_height(max.y), next.at_height(max.y), width, color);
    }
}

fn house(frame: Frame<'_>, entity: Entity, house: &House, picture: &mut Picture) {
    let stage = frame.stage;
    let mut rng = Rng::new(entity.id());
    let (pose, half_size) = placed(house.bounds);
    let age = house.changed.map_or(Fx::MAX, |since| stage.ticks_since(since));
    if !house.stands {
        let mut space = stage.space(Layer::Solids, picture);
        ruin(age, pose.position, half_size, house.color, &mut rng, &mut space);
        return smoulder(frame, pose.position.at_height(Fx::ZERO), age, &mut rng, picture);
    }
    let half_size = half_size.at_height(half_size.y * age.progress(Fx::ZERO, RISE_TICKS));
    let pose = Pose::at(pose.position.at_height(half_size.y));
    let shine = age.progress(RISE_TICKS * 3, RISE_TICKS);
    let color = house.color.mix(GOLD, shine);
    shadow(pose, half_size, &mut stage.space(Layer::Marks, picture));
    buildings::house(pose, half_size, color, &mut rng, &mut stage.space(Layer::Solids, picture));
    if shine > Fx::ZERO {
        stage.glow(pose.position, fx(110), GOLD.faded(shine / 2), picture);
    }
}

fn laser(frame: Frame<'_>, laser: &Turret, picture: &mut Picture) {
    let stage = frame.stage;
    let lit = stage.tuning.laser_color;
    let foot = laser.foot;
    if let Duty::Wrecked { since } = laser.duty {
        let age = stage.ticks_since(since);
        let mut rng = Rng::new(since.0.into());
        let mut space = stage.space(Layer::Solids, picture);
        ruin(age, foot.at_height(fx(30)), vec3(28, 30, 28), STEEL, &mut rng, &mut space);
        return smoulder(frame, foot, age, &mut rng, picture);
    }

    let head = laser.head();
    let body = Transform { yaw: laser.yaw, ..Transform::at(foot.at_height(fx(33))) };
    let barrel = Pose { position: head.point(Vec3::UP * 30), ..head };
    let mut space = stage.space(Layer::Solids, picture);
    space.cylinder(Pose::at(foot.at_height(fx(9))), fx(36), fx(9), STEEL);
    space.cuboid(body.local(), vec3(19, 15, 15), STEEL.mix(Color::WHITE, Fx::HALF));
    space.sphere(Sphere::new(head.position, fx(19)), if laser.shots > 0 { lit } else { STEEL });
    space.cylinder(barrel, fx(6), fx(18), Color::WHITE);
    shells(frame, laser, &mut space);

    if let Duty::Reloading { goal, since } = laser.duty {
        let age = stage.ticks_since(since);
        let dim = lit.mix(stage.tuning.ground_color, Fx::HALF);
        gauge(foot, age / stage.tuning.reload_ticks, dim, &mut stage.space(Layer::Marks, picture));
        beam(barrel.position, goal, age, lit, stage.space(Layer::Solids, picture));
    } else if laser.shots > 0 {
        stage.glow(head.position, fx(56), lit.alpha(120), picture);
    }
}

/// A laser's shots stand in a row on the side of its base that faces the camera.
fn shells(frame: Frame<'_>, laser: &Turret, space: &mut Space<'_>) {
    let count = i32::from(laser.shots.min(20));
    for shell in 0..count {
        let bearing = frame.game.heading + Angle::degrees(90 + 9 * (2 * shell + 1 - count));
        let place = laser.foot + on_ground(bearing.direction() * 45);
        space.sphere(Sphere::new(place.at_height(fx(6)), fx(6)), frame.tuning.base.laser_color);
    }
}
