//! The floor and all round it, which move with the music, and the ring that shows the song's sections.

use dacapo_sim::{Angle, Beat, Circle, Color, Fx, Picture, Vec2, fx, vec2};

use super::light::{Light, is_loud};
use super::outline::{corners, stroke};
use super::scene::{PALE, Scene};
use crate::chart::content::Chart2;
use crate::chart::palette::Backdrop;
use crate::chart::section::{Mood, Section};
use crate::limits::ARENA_RADIUS;

const TRACK_RADIUS: Fx = fx(382);
/// From the middle, this is past the picture's corners.
const BEYOND: Fx = fx(590);
/// A longer song's ring shows no sections.
const SECTIONS_SHOWN_MAX: usize = 60;

pub fn floor(scene: &Scene<'_>, light: &Light, picture: &mut Picture) {
    let value = fx(5) + light.brightness * (fx(12) + scene.throb * 3);
    picture.set_background(Color::hsv(light.hue, Fx::lit("0.78"), value / 100));
    let strength = (Fx::lit("0.4") + light.brightness * 2 / 5) * (Fx::ONE + scene.throb / 2);
    let ink = scene.tint(65, 95).alpha(64).faded(strength);
    let beat = scene.clock.beat.0;
    // It lurches on each beat, and drifts between them.
    let moved = beat + (Fx::ONE - scene.throb) / 6;
    match light.palette.backdrop {
        Backdrop::Circles => outward(beat, |radius, fade| {
            picture.ring(Vec2::ZERO, radius, fx(3), ink.faded(fade));
        }),
        Backdrop::Tunnel => outward(beat, |radius, fade| {
            let turned = Angle::from_turns(radius / 2400 + beat / 96);
            stroke(
                &corners(Circle::new(Vec2::ZERO, radius * 6 / 5), 6, turned),
                fx(3),
                ink.faded(fade),
                picture,
            );
        }),
        Backdrop::Rays => rays(
            9,
            ARENA_RADIUS + fx(12),
            Angle::from_turns(beat / 96),
            Fx::ZERO,
            ink.faded(Fx::HALF),
            picture,
        ),
        Backdrop::Grid => {
            for line in (-5..=5).map(|index| (fx(index) + (beat / 4).fract()) * 60) {
                picture.line(
                    Vec2::new(line, -ARENA_RADIUS),
                    Vec2::new(line, ARENA_RADIUS),
                    fx(2),
                    ink,
                );
                picture.line(
                    Vec2::new(-ARENA_RADIUS, line),
                    Vec2::new(ARENA_RADIUS, line),
                    fx(2),
                    ink,
                );
            }
        }
        Backdrop::Dots => {
            let lattice = (-6..=6).flat_map(|row| {
                (-6..=6).map(move |column| vec2(50 * column + 25 * (row & 1), 44 * row))
            });
            for dot in lattice.filter(|dot| dot.is_within(ARENA_RADIUS, Vec2::ZERO)) {
                let swell = Angle::from_turns(dot.length() / 300 - moved / 2).sin() + Fx::ONE;
                picture.disc(dot, fx(3) + swell * 4, ink.faded(Fx::lit("0.7")));
            }
        }
        Backdrop::Stripes => {
            let across = Angle::degrees(35).direction();
            for middle in (-4..4).map(|index| across * (fx(index) + (beat / 4).fract()) * 90) {
                let along = across.perpendicular() * ARENA_RADIUS;
                picture.line(middle - along, middle + along, fx(34), ink.faded(Fx::lit("0.45")));
            }
        }
    }
}

/// Covers whatever has reached past the rim, and lights the sky.
pub fn surround(scene: &Scene<'_>, light: &Light, picture: &mut Picture) {
    let value = fx(11) + light.brightness * (fx(25) + scene.throb * 5);
    let sky = Color::hsv(light.hue, Fx::lit("0.82"), value / 100);
    picture.ring(Vec2::ZERO, (ARENA_RADIUS + BEYOND) / 2, BEYOND - ARENA_RADIUS, sky);
    if light.sunburst > Fx::ZERO {
        let color = scene.tint(75, 100).mix(light.palette.first, Fx::lit("0.3"));
        let color = color.alpha(50).faded(light.sunburst);
        rays(
            14,
            BEYOND,
            Angle::from_turns(-scene.clock.beat.0 / 112),
            ARENA_RADIUS + fx(4),
            color,
            picture,
        );
    }
    for width in [70, 34] {
        let width = fx(width) + scene.throb * 10;
        picture.ring(Vec2::ZERO, ARENA_RADIUS + width / 2, width, scene.tint(75, 90).alpha(22));
    }
}

/// The song once round, with a stretch for each section: thick and bright for a chorus.
pub fn track(scene: &Scene<'_>, chart: &Chart2, light: &Light, picture: &mut Picture) {
    let end = scene.tempo.seconds_at(scene.end).0;
    let turns_at = |beat: Beat| scene.tempo.seconds_at(beat).0.progress(Fx::ZERO, end);
    let played = turns_at(scene.clock.beat);
    let sections = match chart.sections() {
        sections if (1..=SECTIONS_SHOWN_MAX).contains(&sections.len()) => sections,
        _ => &[Section::USUAL],
    };
    let circle = Circle::new(Vec2::ZERO, TRACK_RADIUS);
    for (index, section) in sections.iter().enumerate() {
        let from = turns_at(section.at);
        let to =
            sections.get(index + 1).map_or(Fx::ONE, |next| turns_at(next.at)) - Fx::lit("0.004");
        let (width, color) = match section.mood {
            Mood::Climax => (9, light.palette.first),
            _ if is_loud(section) => (7, PALE),
            Mood::Quiet => (2, scene.tint(35, 100)),
            _ => (4, scene.tint(35, 100)),
        };
        let middle = played.clamp(from, to.max(from));
        for (from, to, alpha) in [(from, middle, 255), (middle, to, 70)] {
            if to > from {
                picture.arc(
                    circle,
                    fx(width),
                    Angle::from_turns(from) - Angle::QUARTER,
                    to - from,
                    color.alpha(alpha),
                );
            }
        }
    }
    picture.disc(
        (Angle::from_turns(played) - Angle::QUARTER).direction() * TRACK_RADIUS,
        fx(7),
        Color::WHITE,
    );
}

/// Calls `draw` with the radius and the strength of things that set out from the middle, one on every beat.
fn outward(beat: Fx, mut draw: impl FnMut(Fx, Fx)) {
    for index in 0..6 {
        let out = (beat.fract() + fx(index)) / 6;
        draw(ARENA_RADIUS * out, out.min(Fx::ONE - out) * 4);
    }
}

/// Wedges from an `inner` radius to an `outer`, as wide as the spaces between them.
fn rays(count: i64, outer: Fx, turned: Angle, inner: Fx, color: Color, picture: &mut Picture) {
    for ray in 0..count {
        let [left, right] =
            [0, 1].map(|side| (turned + Angle::ratio(2 * ray + side, 2 * count)).direction());
        picture.polygon(&[left * inner, left * outer, right * outer, right * inner], color);
    }
}
