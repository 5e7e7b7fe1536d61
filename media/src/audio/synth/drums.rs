//! The General MIDI drum kit.

use super::patch::Patch;
use super::patch::Shape::{Sine, Square, Triangle};

const OPEN_HAT: u8 = 46;

/// Whether striking one key silences another, as closing a hi-hat does.
pub fn chokes(struck: u8, sounding: u8) -> bool {
    sounding == OPEN_HAT && matches!(struck, 42 | 44 | OPEN_HAT)
}

/// The patch, pitch and pan of a key.
#[rustfmt::skip]
pub fn drum(key: u8) -> (Patch, f32, f32) {
    let of = Patch::of;
    let own = f32::from(key);
    let skin = |gain, decay_s| of(Sine, gain).swoop(7.0, 0.03).noise(0.25, 0.012).struck(decay_s, 1.0);
    let cymbal = |gain, decay_s, high_pass_hz| {
        Patch::hiss(gain).partner(Square, 1.0, 0.25).high_pass(high_pass_hz).struck(decay_s, 1.0)
    };
    let bell = |gain, decay_s| of(Sine, gain).modulator(1.48, 0.35, 0.3).struck(decay_s, 1.0);
    match key {
        // Kicks, the side stick, snares and the clap.
        35 | 36 => (of(Sine, 1.35).swoop(26.0, 0.022).noise(0.3, 0.003).drive(0.7).struck(0.11, 1.0), own - 4.0, 0.0),
        37 => (of(Triangle, 0.6).noise(0.8, 0.006).high_pass(500.0).struck(0.018, 1.0), 81.0, 0.1),
        38 | 40 => (of(Triangle, 0.8).swoop(6.0, 0.012).noise(1.1, 0.2).high_pass(160.0)
            .tone(45.0, 0.0, 1.0).struck(0.065, 1.0), own + 16.0, 0.0),
        39 => (Patch::hiss(1.1).high_pass(900.0).tone(7.0, 0.0, 1.0).resonance(0.3).struck(0.055, 1.0), 69.0, -0.1),
        // Toms, from right to left.
        41 | 43 | 45 | 47 | 48 | 50 => (skin(0.95, 0.15), 1.5 * own - 21.0, (45.5 - own) / 10.0),
        // Hi-hats, crashes and rides.
        42 | 44 => (cymbal(0.62, 0.02, 7000.0), 80.0, -0.3),
        OPEN_HAT => (cymbal(0.52, 0.14, 6500.0), 80.0, -0.3),
        49 | 52 | 55 | 57 => (cymbal(0.55, 0.5, 3800.0), own + 24.0, (own - 53.0) / 12.0),
        51 | 59 => (cymbal(0.34, 0.28, 6000.0).partner(Square, 1.0, 0.9), own + 39.0, 0.35),
        // Bells.
        53 | 56 => (bell(0.42, 0.1), 137.0 - own, 0.25),
        67 | 68 => (bell(0.38, 0.09), 417.0 - 5.0 * own, -0.3),
        80 | 81 => (bell(0.2, 0.05 + 0.4 * (own - 80.0)), 105.0, -0.4),
        // Bongos, congas, timbales and cuicas.
        60..=66 | 78 | 79 => (skin(0.7, 0.06), 66.0 - 2.0 * (own - 60.0).rem_euclid(7.0), 0.3),
        // Whistles, and wood.
        71 | 72 => (of(Sine, 0.25).vibrato(0.6).struck(0.08 + 0.15 * (own - 71.0), 1.0), 98.0, 0.0),
        75..=77 => (of(Sine, 0.6).modulator(2.3, 0.15, 0.01).struck(0.025, 1.0), 96.0 - 7.0 * (own - 75.0), 0.2),
        // Tambourines, shakers, scrapers, and whatever else a kit may have.
        54 => (cymbal(0.5, 0.07, 5500.0), 100.0, 0.4),
        _ => (Patch::hiss(0.45).high_pass(4500.0).struck(0.035, 1.0), 69.0, 0.35),
    }
}
