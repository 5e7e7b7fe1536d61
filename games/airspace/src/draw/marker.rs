//! The chosen dot, and the marker over it.

use dacapo_sim::space::{Sphere, Vec3};
use dacapo_sim::{Color, Fx, Picture, fx, vec2};

use super::frame::{Frame, INK, label};
use crate::forecast::{is_lined_up, would_catch};
use crate::scenery::stage::{DIM, GOLD, Layer, circle, outline};

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { game, tuning, .. } = frame;
    if !game.can_aim() {
        return;
    }
    let foot = game.marker.dot.position();
    let radius = fx(tuning.base.blast_radius);
    let is_armed = game.lasers.iter().any(|laser| laser.is_ready());
    let usual = if is_armed { tuning.base.laser_color } else { DIM };
    reach(frame, Sphere::new(foot, radius), usual, picture);
    let color = match game.marker.height {
        Some(height) => raised(frame, Sphere::new(foot.at_height(height), radius), usual, picture),
        None => usual,
    };
    dot(frame, foot, color, picture);
}

/// The circle on the ground lights up when a shot from this dot could catch something worth it.
fn reach(frame: Frame<'_>, Sphere { center, radius }: Sphere, color: Color, picture: &mut Picture) {
    let is_lit = frame.game.flyers.iter().any(|(entity, flyer)| {
        is_lined_up(center, flyer, frame.tuning) && !frame.is_harmless(entity, flyer)
    });
    let rim = circle::<32>(center, radius);
    let mut space = frame.stage.space(Layer::Over, picture);
    if is_lit {
        space.patch(&rim, Vec3::UP, color.alpha(60));
        outline(&rim, fx(3), color, &mut space);
    } else {
        outline(&rim, fx(3) / 2, color.alpha(110), &mut space);
    }
}

/// It turns gold when it would catch something, and so does what it would catch. Gives its colour.
fn raised(frame: Frame<'_>, sphere: Sphere, usual: Color, picture: &mut Picture) -> Color {
    let place = sphere.center;
    let flyers = frame.game.flyers.values().iter();
    let caught: Vec<_> = flyers
        .filter(|flyer| usual != DIM && would_catch(place, flyer, frame.tuning))
        .filter_map(|flyer| frame.point(flyer.position))
        .collect();
    let color = if caught.is_empty() { usual } else { GOLD };
    let glass = color.alpha(if caught.is_empty() { 45 } else { 110 });
    frame.stage.space(Layer::Solids, picture).additive().sphere(sphere, glass);
    let mut space = frame.stage.space(Layer::Over, picture);
    space.line(place.at_height(Fx::ZERO), place, fx(3), color);
    space.sphere(Sphere::new(place, fx(7)), color);
    outline(&circle::<32>(place, sphere.radius), fx(2), color, &mut space);
    for &point in &caught {
        picture.ring(point, fx(14), fx(3), GOLD);
    }
    if let Some(seen) = frame.stage.camera.project(place).filter(|_| caught.len() > 1) {
        let at = seen.point - vec2(1, 0) * (sphere.radius * seen.scale + fx(26));
        label(at, 19, GOLD, format_args!("×{}", caught.len()), picture);
    }
    color
}

/// It has the highest layer to itself, and a dark rim that parts it from any blast.
fn dot(frame: Frame<'_>, foot: Vec3, color: Color, picture: &mut Picture) {
    let Some(point) = frame.point(foot) else { return };
    let ring: Vec<_> =
        circle::<16>(foot, fx(19)).iter().filter_map(|&it| frame.point(it)).collect();
    picture.set_layer(Layer::Dot as i16);
    for (color, rim) in [(INK, fx(3)), (color, Fx::ZERO)] {
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            picture.line(from, to, fx(5) / 2 + rim, color);
        }
        picture.disc(point, fx(4) + rim / 2, color);
    }
}
