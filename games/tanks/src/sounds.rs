//! Every sound of the game.

use dacapo_sim::sound::Wave::{self, Noise, Saw, Sine, Square, Triangle};
use dacapo_sim::stock::Hum;
use dacapo_sim::{Cue, Fx, Seconds, fx};

pub const ENGINE: Hum = Hum::new(Saw, fx(28), Fx::lit("0.14"));
pub const ENEMY_ENGINE: Hum = Hum::new(Square, fx(38), Fx::lit("0.07"));
pub const BASE: Hum = Hum::new(Triangle, fx(45), Fx::lit("0.2"));

pub const OUR_SHOT: [Cue; 2] = [cue(Square, 62, -30, 170, 35), cue(Noise, 84, -20, 110, 40)];
pub const THEIR_SHOT: [Cue; 1] = [cue(Saw, 79, -22, 240, 45)];
pub const RICOCHET: [Cue; 1] = [cue(Noise, 100, -10, 60, 35)];
pub const CLANG: [Cue; 2] = [cue(Triangle, 81, -2, 260, 55), cue(Square, 52, -5, 120, 30)];
pub const EXPLOSION: [Cue; 2] = [cue(Noise, 72, -26, 650, 100), cue(Sine, 48, -18, 350, 80)];
pub const GREAT_EXPLOSION: [Cue; 2] =
    [cue(Noise, 70, -36, 2200, 100), cue(Sine, 45, -22, 1400, 100)];
pub const LOW_FUEL: Cue = cue(Square, 88, 0, 140, 18);

/// A short, bright note.
pub const fn chime(key: i32) -> Cue {
    cue(Triangle, key, 0, 500, 60)
}

const fn cue(wave: Wave, key: i32, slide: i32, length_ms: i32, percent: i64) -> Cue {
    Cue::new(wave, key, Seconds::millis(length_ms)).slide(slide).volume(Fx::ratio(percent, 100))
}
