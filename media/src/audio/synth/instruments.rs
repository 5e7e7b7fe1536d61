//! A voice for each General MIDI family, and for the members that are least like their family.

use super::patch::Patch;
use super::patch::Shape::{Pulse, Saw, Sine, Square, Triangle};

/// Detunes a second oscillator by about eight cents, so that the two beat slowly.
const CHORUS: f32 = 1.0047;

#[rustfmt::skip]
pub fn instrument(program: u8) -> Patch {
    let of = Patch::of;
    match program {
        // Pianos: electric, then the plucked keyboards, then acoustic.
        4 | 5 => of(Sine, 0.62).modulator(1.0, 0.28, 0.5).partner(Sine, 7.0, 0.03).struck(1.1, 0.07),
        6 | 7 => of(Pulse, 0.4).partner(Saw, 2.0, 0.4).tone(7.0, 18.0, 0.15).struck(0.5, 0.03),
        0..=3 => of(Saw, 0.55).partner(Triangle, 1.0012, 0.7).noise(0.15, 0.006)
            .tone(2.2, 8.0, 0.22).struck(0.95, 0.07),
        // Tuned percussion: wood, then metal.
        12 | 13 => of(Sine, 0.85).modulator(4.0, 0.2, 0.02).struck(0.2, 0.15),
        8..=15 => of(Sine, 0.55).modulator(3.5, 0.2, 0.25).partner(Sine, 4.0, 0.12).struck(0.7, 0.4),
        // Organs.
        16..=20 => of(Sine, 0.36).modulator(3.0, 0.1, f32::INFINITY).partner(Triangle, 2.0, 0.7)
            .vibrato(0.04).held(0.005, 1.0, 0.025),
        21..=23 => of(Pulse, 0.27).partner(Pulse, 1.007, 0.8).tone(7.0, 0.0, 1.0).held(0.03, 0.9, 0.04),
        // Guitars: muted, overdriven, then clean.
        28 => of(Saw, 0.75).tone(2.0, 7.0, 0.03).drive(1.0).struck(0.12, 0.02),
        29..=31 => of(Saw, 0.3).partner(Saw, CHORUS, 0.7).drive(7.0).tone(11.0, 9.0, 0.15)
            .resonance(0.25).high_pass(90.0).held(0.003, 0.75, 0.035),
        24..=27 => of(Pulse, 0.6).partner(Triangle, 1.0, 0.6).noise(0.2, 0.004)
            .tone(2.5, 11.0, 0.09).struck(0.65, 0.05),
        // Basses: synthesized, then played.
        38 | 39 => of(Saw, 0.55).partner(Sine, 1.0, 0.9).tone(3.5, 22.0, 0.07).resonance(0.45)
            .held(0.002, 0.65, 0.025),
        32..=37 => of(Sine, 0.75).partner(Saw, 1.0, 0.55).tone(4.0, 12.0, 0.06).struck(1.1, 0.035),
        // Strings: pizzicato, harp, timpani, then bowed.
        45 => of(Saw, 0.8).tone(1.8, 5.0, 0.04).struck(0.14, 0.1),
        46 => of(Triangle, 0.75).partner(Saw, 1.0, 0.2).tone(2.5, 6.0, 0.1).struck(0.7, 0.5),
        47 => of(Sine, 0.95).partner(Sine, 1.5, 0.45).noise(0.7, 0.03).swoop(1.5, 0.04)
            .tone(6.0, 6.0, 0.05).struck(0.4, 0.35),
        40..=44 => of(Saw, 0.5).vibrato(0.14).tone(7.0, 0.0, 1.0).resonance(0.2).high_pass(160.0)
            .held(0.04, 0.9, 0.09),
        // Ensembles: choirs, the orchestra hit, then strings.
        52..=54 => of(Triangle, 0.4).partner(Pulse, CHORUS, 0.45).vibrato(0.09).tone(3.0, 0.0, 1.0)
            .resonance(0.6).held(0.09, 1.0, 0.18),
        55 => of(Saw, 0.6).partner(Saw, 0.501, 0.9).noise(0.5, 0.06).tone(5.0, 14.0, 0.1).struck(0.2, 0.15),
        48..=51 => of(Saw, 0.3).partner(Saw, CHORUS, 0.9).vibrato(0.05).tone(6.0, 0.0, 1.0)
            .held(0.07, 1.0, 0.18),
        // Brass: the filter opens as the note speaks.
        56..=63 => of(Saw, 0.42).partner(Saw, 1.002, 0.5).swoop(-0.4, 0.025).tone(7.0, -5.5, 0.05)
            .resonance(0.15).held(0.018, 0.8, 0.055),
        // Reeds: the clarinet has only odd harmonics.
        71 => of(Square, 0.36).tone(4.0, 0.0, 1.0).held(0.025, 0.9, 0.05),
        64..=70 => of(Pulse, 0.42).noise(0.05, 0.3).vibrato(0.08).tone(5.0, 2.0, 0.1).resonance(0.4)
            .held(0.02, 0.85, 0.05),
        // Pipes.
        72..=79 => of(Sine, 0.52).partner(Triangle, 2.0, 0.14).noise(0.3, 0.12).vibrato(0.11)
            .tone(4.0, 0.0, 1.0).held(0.035, 0.9, 0.06),
        // Leads: square, then saw.
        80 => of(Square, 0.27).partner(Pulse, 1.003, 0.35).vibrato(0.1).tone(9.0, 8.0, 0.1)
            .held(0.003, 0.75, 0.045),
        81..=87 => of(Saw, 0.33).partner(Saw, CHORUS, 0.8).vibrato(0.09).tone(8.0, 12.0, 0.12)
            .resonance(0.2).held(0.004, 0.75, 0.06),
        // Pads.
        88..=95 => of(Saw, 0.3).partner(Saw, 0.9945, 1.0).tone(4.0, -2.5, 0.5).resonance(0.25)
            .high_pass(120.0).held(0.16, 1.0, 0.35),
        // Synthesized effects.
        96..=103 => of(Sine, 0.42).modulator(2.005, 0.4, 0.9).partner(Triangle, 3.01, 0.25)
            .held(0.01, 0.45, 0.4),
        // Sitars, banjos and their kin.
        104..=111 => of(Saw, 0.55).partner(Pulse, 2.003, 0.35).swoop(0.4, 0.02).tone(6.0, 16.0, 0.25)
            .resonance(0.6).high_pass(200.0).struck(0.6, 0.12),
        // Percussive.
        112..=119 => of(Sine, 0.8).modulator(1.41, 0.35, 0.06).noise(0.25, 0.015).swoop(2.0, 0.02)
            .struck(0.18, 0.15),
        // Sound effects.
        _ => Patch::hiss(0.55).tone(3.0, 4.0, 0.4).resonance(0.7).held(0.06, 0.7, 0.2),
    }
}
