//! The floor and the rim, which move with the music.

use dacapo_sim::song::{DRUM_CHANNEL, Message};
use dacapo_sim::sound::Track;
use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Seconds, Vec2, fx};

use super::scene::{PALE, Scene};
use crate::limits::ARENA_RADIUS;

/// The bars of light round the rim.
const BARS: usize = 72;
/// A bar takes this long to fall back.
const FALL_MS: i32 = 450;

pub fn floor(scene: &Scene<'_>, picture: &mut Picture) {
    let halo = scene.tint(80, 85).faded(Fx::lit("0.75") + scene.throb / 4);
    picture.glow(Vec2::ZERO, fx(540), halo);
    bars(scene, picture);
    picture.disc(Vec2::ZERO, ARENA_RADIUS, scene.tint(72, 7));

    let faint = scene.tint(55, 90);
    for spoke in 0..12 {
        let way = Angle::ratio(spoke, 12).direction();
        picture.line(way * 60, way * ARENA_RADIUS, Fx::ONE, faint.alpha(13));
    }
    // A ring sets out from the middle on every beat.
    for ring in 0..4 {
        let out = (scene.game.clock.beat.0.fract() + fx(ring)) / 4;
        let strength = out.min(Fx::ONE - out) * (Fx::ONE + scene.throb);
        picture.ring(
            Vec2::ZERO,
            ARENA_RADIUS * out,
            Fx::lit("1.5"),
            faint.alpha(44).faded(strength),
        );
    }
    picture.glow(
        Vec2::ZERO,
        fx(190),
        scene.tint(70, 90).alpha(34).faded(Fx::HALF + scene.throb / 2),
    );
}

pub fn rim(scene: &Scene<'_>, picture: &mut Picture) {
    let width = fx(3) + scene.throb * 2;
    picture.ring(
        Vec2::ZERO,
        ARENA_RADIUS + width / 2,
        width,
        scene.tint(45, 100).mix(PALE, scene.throb),
    );
    let track = Circle::new(Vec2::ZERO, fx(382));
    let end = scene.chart.tempo.seconds_at(scene.chart.end);
    let played = scene.game.clock.now.0.progress(Fx::ZERO, end.0);
    picture.ring(track.center, track.radius, fx(2), Color::WHITE.alpha(22));
    picture.arc(track, fx(3), -Angle::QUARTER, played, scene.tint(40, 100));
    picture.disc(
        (Angle::from_turns(played) - Angle::QUARTER).direction() * track.radius,
        fx(5),
        PALE,
    );
}

fn bars(scene: &Scene<'_>, picture: &mut Picture) {
    let levels = levels(scene);
    for (bar, &own) in levels.iter().enumerate() {
        let beside = levels[(bar + 1) % BARS].max(levels[(bar + BARS - 1) % BARS]);
        let level = own.max(beside / 2).max(scene.throb / 6);
        let way = Angle::ratio(bar as i64, BARS as i64).direction();
        let color = scene.tint(50, 100).faded(Fx::lit("0.2") + level * Fx::lit("0.55"));
        picture.line(way * 312, way * (fx(315) + level * 52), fx(7), color);
    }
}

/// The notes that have just sounded, each at the place where it would raise a turret. A recording
/// has no notes, so its attacks stand in for them.
fn levels(scene: &Scene<'_>) -> [Fx; BARS] {
    let mut levels = [Fx::ZERO; BARS];
    let mut raise = |angle: Angle, level: Fx| {
        let bar = ((u64::from(angle.to_bits()) * BARS as u64) >> 32) as usize;
        levels[bar] = levels[bar].max(level);
    };
    for threat in scene.game.threats.values() {
        raise(threat.angle, scene.afterglow(threat.fired_at, FALL_MS));
    }
    if let Track::Song(song) = &scene.chart.music {
        let events = song.events();
        let now = scene.game.clock.now + scene.chart.offset;
        let past = events[..events.partition_point(|event| event.at <= now)].iter().rev();
        for event in past.take_while(|event| now - event.at < Seconds::millis(FALL_MS)).take(400) {
            if let Message::Note(note) = event.message {
                let force = Fx::ratio(
                    note.velocity.into(),
                    if event.channel == DRUM_CHANNEL { 200 } else { 127 },
                );
                let level = force * scene.afterglow(event.at - scene.chart.offset, FALL_MS);
                raise(crate::arrange::place(note.key), level);
            }
        }
    }
    levels
}
