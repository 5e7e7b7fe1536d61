//! The floor, which moves with the music, and the ring that shows how far the song has come.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Vec2, fx};

use crate::draw::scene::{PALE, Scene};
use crate::limits::ARENA_RADIUS;

pub fn floor(scene: &Scene<'_>, picture: &mut Picture) {
    let halo = scene.tint(80, 85).faded(Fx::lit("0.75") + scene.throb / 4);
    picture.glow(Vec2::ZERO, fx(540), halo);
    picture.disc(Vec2::ZERO, ARENA_RADIUS, scene.tint(72, 7));

    let faint = scene.tint(55, 90);
    for spoke in 0..12 {
        let way = Angle::ratio(spoke, 12).direction();
        picture.line(way * 60, way * ARENA_RADIUS, Fx::ONE, faint.alpha(13));
    }
    // A ring sets out from the middle on every beat.
    for ring in 0..4 {
        let out = (scene.clock.beat.0.fract() + fx(ring)) / 4;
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

/// How much of the song has been played.
pub fn track(scene: &Scene<'_>, picture: &mut Picture) {
    let track = Circle::new(Vec2::ZERO, fx(382));
    let end = scene.tempo.seconds_at(scene.end);
    let played = scene.clock.now.0.progress(Fx::ZERO, end.0);
    picture.ring(track.center, track.radius, fx(2), Color::WHITE.alpha(22));
    picture.arc(track, fx(3), -Angle::QUARTER, played, scene.tint(40, 100));
    picture.disc(
        (Angle::from_turns(played) - Angle::QUARTER).direction() * track.radius,
        fx(5),
        PALE,
    );
}
