//! The rim of the arena, and the bars of light round it that move with the music.

use dacapo_sim::song::{DRUM_CHANNEL, Message};
use dacapo_sim::sound::Track;
use dacapo_sim::{Angle, Color, Fx, Picture, Seconds, Vec2, fx};

use super::scene::{PALE, Phase, Scene};
use crate::limits::ARENA_RADIUS;
use crate::score::place;

const BARS: usize = 72;
/// A bar takes this long to fall back.
const FALL_MS: i32 = 450;

pub fn rim(scene: &Scene<'_>, picture: &mut Picture) {
    let width = fx(3) + scene.throb * 2;
    picture.ring(
        Vec2::ZERO,
        ARENA_RADIUS + width / 2,
        width,
        scene.tint(45, 100).mix(PALE, scene.throb),
    );
}

/// Shows the notes that have just sounded, each at its pitch's place. A recording has no notes, so the
/// place and the moment of the last `shots` stand in for them. `offset` is where beat 0 falls in the music.
pub fn bars(
    scene: &Scene<'_>,
    music: &Track,
    offset: Seconds,
    shots: impl Iterator<Item = (Angle, Seconds)>,
    picture: &mut Picture,
) {
    let mut levels = [Fx::ZERO; BARS];
    for (angle, level) in notes(scene, music, offset)
        .chain(shots.map(|(angle, fired_at)| (angle, scene.afterglow(fired_at, FALL_MS))))
    {
        let bar = ((u64::from(angle.to_bits()) * BARS as u64) >> 32) as usize;
        levels[bar] = levels[bar].max(level);
    }
    for (bar, &own) in levels.iter().enumerate() {
        let beside = levels[(bar + 1) % BARS].max(levels[(bar + BARS - 1) % BARS]);
        let level = own.max(beside / 2).max(scene.throb / 6);
        let way = Angle::ratio(bar as i64, BARS as i64).direction();
        let color = scene.tint(50, 100).faded(Fx::lit("0.2") + level * Fx::lit("0.55"));
        picture.line(way * 312, way * (fx(315) + level * 52), fx(7), color);
    }
}

fn notes(scene: &Scene<'_>, music: &Track, offset: Seconds) -> impl Iterator<Item = (Angle, Fx)> {
    let events = if let Track::Song(song) = music { song.events() } else { &[] };
    let now = scene.clock.now + offset;
    let past = events[..events.partition_point(|event| event.at <= now)].iter().rev();
    let recent = past.take_while(move |event| now - event.at < Seconds::millis(FALL_MS)).take(400);
    recent.filter_map(move |event| {
        let Message::Note(note) = event.message else { return None };
        let loudest = if event.channel == DRUM_CHANNEL { 200 } else { 127 };
        let force = Fx::ratio(note.velocity.into(), loudest);
        Some((place(note.key), force * scene.afterglow(event.at - offset, FALL_MS)))
    })
}

/// A turret at an `angle` on the rim.
pub fn turret(
    scene: &Scene<'_>,
    phase: &Phase,
    angle: Angle,
    fired_at: Seconds,
    color: Color,
    picture: &mut Picture,
) {
    let Phase { entity, warned, left, .. } = *phase;
    let flash = scene.afterglow(fired_at, 160);
    // It slides in from outside, and kicks back as it fires.
    let arrived = warned.progress(Fx::ZERO, Fx::lit("0.25"));
    let foot = ARENA_RADIUS + (Fx::ONE - arrived) * 26 + flash * 6;
    let at =
        |degrees: i32, out: i32| (angle + Angle::degrees(degrees)).direction() * (foot + fx(out));
    let strength = arrived * left;
    picture
        .glow(at(0, 8), fx(34) + flash * 20, color.faded(strength * (warned + flash) / 3))
        .additive();
    let body = color.mix(Color::BLACK, Fx::lit("0.8")).mix(color, warned * warned).mix(PALE, flash);
    let corners = [at(-2, -4), at(-4, 28), at(4, 28), at(2, -4)];
    picture.polygon(&corners, body.faded(strength)).tag(entity);
    for side in 0..4 {
        picture.line(
            corners[side],
            corners[(side + 1) % 4],
            fx(2),
            color.mix(PALE, Fx::lit("0.35")).faded(strength),
        );
    }
}
