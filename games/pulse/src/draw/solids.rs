//! Beams, rings, waves, blasts, shapes and the squeeze, and the warnings that come before them.

use dacapo_sim::{Angle, Beat, Circle, Color, Fx, Picture, Seconds, Vec2, fx};

use super::light::Shown;
use super::outline::{corners, dashed_ring, stroke};
use super::scene::{PALE, Scene};
use crate::chart::attack::Plan;
use crate::chart::classic::Wave;
use crate::chart::solids::{Beam, Blast, Ring, Shape};
use crate::hazard::Hazard;
use crate::limits::ARENA_RADIUS;

/// A sweeping beam shows where it will be this much later.
const SWEEP_SHOWN: Seconds = Seconds::millis(700);

/// Draws the very outlines that hurt.
pub fn solid(scene: &Scene<'_>, shown: &Shown<'_>, picture: &mut Picture) {
    if matches!(shown.attack.plan, Plan::Boss(_)) {
        return;
    }
    let mut hazards = Vec::new();
    shown.stage.add_hazards(shown.threat, scene.clock.now, scene.clock.beat, &mut hazards);
    let is_sudden =
        matches!(shown.attack.plan, Plan::Beam(_) | Plan::Blast(_)) && !scene.view.reduce_flashing;
    let flash = if is_sudden { scene.afterglow(shown.phase.begins, 140) / 2 } else { Fx::ZERO };
    let color = shown.color.mix(Color::WHITE, flash);
    picture.tagged(shown.phase.entity, |picture| {
        hazards.iter().for_each(|hazard| fill(scene, hazard, color, picture));
        bars(scene, &hazards, color, picture);
    });
}

pub fn warning(scene: &Scene<'_>, shown: &Shown<'_>, picture: &mut Picture) {
    let is_coming = shown.phase.warned < Fx::ONE;
    let color = shown.color.faded(shown.phase.warned.progress(Fx::ZERO, Fx::lit("0.2")));
    match &shown.attack.plan {
        Plan::Beam(beam) => beam_path(scene, shown, beam, color, picture),
        Plan::Blast(blast) => blast_mark(scene, shown, blast, color, picture),
        Plan::Wave(wave) if is_coming => wave_front(shown, wave, color, picture),
        Plan::Ring(ring) if is_coming => ring_seed(shown, ring, color, picture),
        Plan::Shape(shape) if is_coming => shape_lane(shape, color, picture),
        Plan::Squeeze(squeeze) => {
            let turned = Angle::from_turns(scene.clock.now.0 / 40);
            let room = Circle::new(squeeze.center, squeeze.radius);
            dashed_ring(room, fx(3), turned, color.alpha(170).faded(shown.phase.left), picture);
        }
        _ => {}
    }
}

/// How strong a warning's outline is. Of several, the next to strike stands out.
fn urgency(warned: Fx) -> Fx {
    Fx::lit("0.14") + warned * warned * warned * Fx::lit("0.8")
}

fn fill(scene: &Scene<'_>, hazard: &Hazard, color: Color, picture: &mut Picture) {
    let heart = heart_of(color);
    match *hazard {
        Hazard::Disc(Circle { center, radius }) => {
            picture.disc(center, radius, color);
            picture.ring(center, radius * 4 / 5, radius / 12, heart);
        }
        Hazard::Outside(Circle { center, radius }) => {
            let width = ARENA_RADIUS + center.length() - radius + fx(8);
            picture.ring(
                center,
                radius + width / 2,
                width,
                color.mix(scene.tint(90, 25), Fx::lit("0.4")),
            );
            picture.ring(center, radius + fx(5), fx(10), color);
            picture.ring(center, radius + fx(2), fx(3), heart);
        }
        Hazard::Bar { .. } => {}
        Hazard::Ring { circle, half_width, gap, gap_turns } => {
            let from = gap + Angle::from_turns(gap_turns / 2);
            for (width, color) in [(half_width * 2, color), (half_width * 2 / 3, heart)] {
                picture.arc(circle, width, from, Fx::ONE - gap_turns, color);
                for end in [from, gap - Angle::from_turns(gap_turns / 2)] {
                    picture.disc(circle.center + end.direction() * circle.radius, width / 2, color);
                }
            }
        }
        Hazard::Polygon { circle, sides, angle } => {
            let inner =
                |part: Fx| corners(Circle::new(circle.center, circle.radius * part), sides, angle);
            picture.polygon(&inner(Fx::ONE), color);
            picture.polygon(&inner(Fx::lit("0.84")), color.mix(Color::BLACK, Fx::lit("0.45")));
            picture.polygon(&inner(Fx::lit("0.5") + scene.throb / 8), color);
            stroke(&inner(Fx::lit("0.25") + scene.throb / 8), fx(3), heart, picture);
        }
    }
}

/// Each coat goes on all of them before the next, so that those which meet show no seam.
fn bars(scene: &Scene<'_>, hazards: &[Hazard], color: Color, picture: &mut Picture) {
    let halo = fx(12) + scene.throb * 6;
    let coats = [
        (Fx::ONE, halo, color.alpha(50)),
        (Fx::ONE, Fx::ZERO, color),
        (Fx::ratio(1, 3), Fx::ZERO, heart_of(color)),
    ];
    for (part, more, color) in coats {
        for hazard in hazards {
            if let (Hazard::Bar { half_width, .. }, Some((from, to))) =
                (hazard, within_arena(hazard))
            {
                picture.line(from, to, *half_width * 2 * part + more, color);
            }
        }
    }
}

fn heart_of(color: Color) -> Color {
    color.mix(Color::WHITE, Fx::lit("0.75"))
}

/// The ends of as much of a bar as can be seen.
fn within_arena(bar: &Hazard) -> Option<(Vec2, Vec2)> {
    let Hazard::Bar { from, way, length, half_width } = *bar else { return None };
    let reach = ARENA_RADIUS + half_width;
    let miss = from.cross(way);
    let half_chord = (reach * reach - miss * miss).sqrt();
    let nearest = -from.dot(way);
    let enters = (nearest - half_chord).max(Fx::ZERO);
    let leaves = (nearest + half_chord).min(length);
    (enters < leaves).then(|| (from + way * enters, from + way * leaves))
}

/// A faint band that fills, a wedge where it is about to sweep, and afterwards a trace.
fn beam_path(
    scene: &Scene<'_>,
    shown: &Shown<'_>,
    beam: &Beam,
    color: Color,
    picture: &mut Picture,
) {
    let after = scene.clock.beat - shown.attack.at;
    let pivot = shown.stage.position(beam.place, scene.clock.beat.max(shown.attack.at));
    let soon = scene.tempo.beat_at(scene.clock.now.max(shown.phase.begins) + SWEEP_SHOWN)
        - shown.attack.at;
    for (ray, later) in beam.rays(pivot, after).zip(beam.rays(pivot, soon)) {
        let Some((from, to)) = within_arena(&ray) else { continue };
        if after >= beam.life {
            picture.line(
                from,
                to,
                beam.width * shown.phase.left / 2,
                color.alpha(70).faded(shown.phase.left),
            );
            continue;
        }
        if let Some((_, ahead)) = within_arena(&later).filter(|_| beam.spin != Fx::ZERO) {
            picture.polygon(&[pivot, to, ahead], color.alpha(30).faded(shown.phase.warned));
        }
        if after < Beat::ZERO {
            let warned = shown.phase.warned;
            let side = (to - from).perpendicular().with_length(beam.width / 2);
            let band = |part: Fx| {
                [from + side * part, to + side * part, to - side * part, from - side * part]
            };
            picture.polygon(&band(warned * warned), color.faded(warned / 4));
            for side in [side, -side] {
                picture.line(from + side, to + side, Fx::lit("1.5"), color.faded(urgency(warned)));
            }
        }
    }
}

fn blast_mark(
    scene: &Scene<'_>,
    shown: &Shown<'_>,
    blast: &Blast,
    color: Color,
    picture: &mut Picture,
) {
    let center = shown.stage.position(blast.place, shown.attack.at);
    let radius = blast.size / 2;
    let warned = shown.phase.warned;
    if warned < Fx::ONE {
        picture.disc(center, radius * warned * warned, color.faded(warned / 4));
        picture.ring(center, radius, fx(2), color.faded(urgency(warned)));
    } else {
        let left = scene.afterglow(shown.phase.begins + Seconds(Blast::BURNING), 300);
        picture.ring(center, radius * (fx(5) - left) / 4, left * 8, color.faded(left / 2));
    }
}

/// The wall's shadow creeps in from its side, and the lane through its gap is marked.
fn wave_front(shown: &Shown<'_>, wave: &Wave, color: Color, picture: &mut Picture) {
    let inward = -wave.angle.direction();
    let depth = inward * shown.phase.warned * 70;
    for wall in wave.walls(Fx::ZERO) {
        let Hazard::Bar { from, way, length, .. } = wall else { continue };
        let far = from + way * length;
        picture.polygon(&[from, far, far + depth, from + depth], color.faded(Fx::lit("0.25")));
        if wave.width > Fx::ZERO {
            picture.line(from, from + inward * 240, Fx::lit("1.5"), color.faded(Fx::lit("0.4")));
        }
    }
}

/// A small copy of it shrinks on its middle, and shows where its gap will be.
fn ring_seed(shown: &Shown<'_>, ring: &Ring, color: Color, picture: &mut Picture) {
    let center = shown.stage.position(ring.place, shown.attack.at);
    let circle = Circle::new(center, fx(8) + (Fx::ONE - shown.phase.warned) * 56);
    let gap_turns = ring.gap / 360;
    let from = ring.angle + Angle::from_turns(gap_turns / 2);
    picture.arc(
        circle,
        fx(3),
        from,
        Fx::ONE - gap_turns,
        color.mix(PALE, Fx::lit("0.2")).faded(shown.phase.warned),
    );
}

fn shape_lane(shape: &Shape, color: Color, picture: &mut Picture) {
    let start = shape.center(Fx::ZERO);
    picture.glow(start, shape.size, color.faded(Fx::lit("0.6"))).additive();
}
