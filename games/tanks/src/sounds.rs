//! Every sound effect of the game. The hums are part of the state of rules 1, and so of its hashes.

use dacapo_sim::sound::Listener;
use dacapo_sim::sound::Wave::{self, Noise, Saw, Sine, Square, Triangle};
use dacapo_sim::stock::Hum;
use dacapo_sim::{Cue, Fx, Game, Seconds, Step, Vec2, fx};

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
pub const SCOUT_PING: [Cue; 2] = [cue(Sine, 91, 7, 300, 60), cue(Triangle, 79, 7, 300, 40)];
pub const SIREN: [Cue; 2] = [cue(Saw, 62, 12, 900, 34), cue(Square, 69, 12, 900, 18)];
pub const LOCK_ON: [Cue; 1] = [cue(Square, 76, 12, 260, 32)];
pub const MORTAR: [Cue; 2] = [cue(Sine, 52, -14, 260, 95), cue(Noise, 60, -12, 200, 50)];
pub const WHISTLE: [Cue; 1] = [cue(Sine, 98, -16, 1300, 30)];
pub const WIND_UP: [Cue; 1] = [cue(Saw, 45, 19, 800, 45)];
pub const VOLLEY: [Cue; 2] = [cue(Square, 57, -14, 320, 50), cue(Noise, 76, -18, 240, 45)];
pub const MASONRY: [Cue; 1] = [cue(Square, 43, 5, 90, 30)];
pub const DENT: [Cue; 1] = [cue(Triangle, 69, -9, 110, 60)];
pub const HURT: [Cue; 2] = [cue(Noise, 78, -24, 380, 85), cue(Square, 46, -12, 320, 55)];
pub const HEAVY_SHOT: [Cue; 2] = [cue(Square, 50, -24, 280, 45), cue(Noise, 74, -22, 220, 55)];
pub const REFUEL: [Cue; 2] = [cue(Sine, 57, 19, 420, 60), cue(Triangle, 64, 19, 420, 35)];
pub const PRIZE: [Cue; 3] =
    [cue(Triangle, 74, 0, 450, 35), cue(Triangle, 81, 0, 550, 35), cue(Sine, 86, 0, 700, 30)];

/// The keys that announce a maze.
pub const BUGLE: [i32; 3] = [62, 62, 69];
/// The keys that end one.
pub const FANFARE: [i32; 7] = [62, 66, 69, 74, 69, 74, 78];

/// The keys that end a run that is lost.
pub const LAMENT: [i32; 6] = [69, 65, 62, 61, 57, 50];

/// How things sound from a tank.
pub fn listener(position: Vec2) -> Listener {
    Listener { position, reach: fx(900) }
}

/// Plays one key after another, in a scene that has run for `ticks`.
pub fn jingle<G: Game>(keys: &[i32], ticks: u32, step: &mut Step<G>) {
    const NOTE_TICKS: u32 = 9;
    let key = keys.get((ticks / NOTE_TICKS) as usize).filter(|_| ticks.is_multiple_of(NOTE_TICKS));
    key.into_iter().for_each(|&key| step.cue(chime(key)));
}

/// A short, bright note.
pub const fn chime(key: i32) -> Cue {
    cue(Triangle, key, 0, 500, 60)
}

const fn cue(wave: Wave, key: i32, slide: i32, length_ms: i32, percent: i64) -> Cue {
    Cue::new(wave, key, Seconds::millis(length_ms)).slide(slide).volume(Fx::ratio(percent, 100))
}
