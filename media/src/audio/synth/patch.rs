//! `Patch`: the recipe for a voice. Instruments, drums and cues are all made from one.

/// The shape of an oscillator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Sine,
    Triangle,
    Saw,
    Square,
    /// A square that is high for a quarter of the time.
    Pulse,
}

/// Two oscillators and noise, then overdrive, two filters and an envelope.
#[derive(Clone, Copy)]
pub struct Patch {
    pub gain: f32,
    pub shape: Shape,
    /// Of the first oscillator.
    pub level: f32,
    /// The second oscillator: its shape, its frequency over the first one's, and its level.
    pub partner: (Shape, f32, f32),
    /// A sine that bends the first one's phase: its frequency ratio, its depth in turns, and how
    /// long that takes to fade.
    pub modulator: (f32, f32, f32),
    /// Its level, and how long it takes to fade.
    pub noise: (f32, f32),
    /// How many semitones too high it starts, and how long it takes to fall.
    pub swoop: (f32, f32),
    /// Semitones a second.
    pub slide: f32,
    /// In semitones.
    pub vibrato: f32,
    pub drive: f32,
    /// The low-pass filter, in multiples of the note's frequency: where it rests, how much higher
    /// it starts, and how long it takes to fall.
    pub tone: (f32, f32, f32),
    /// From 0 to 1.
    pub resonance: f32,
    pub high_pass_hz: f32,
    pub attack_s: f32,
    /// This, the release and the fades are times to fall to 1/e.
    pub decay_s: f32,
    pub sustain: f32,
    pub release_s: f32,
}

impl Patch {
    /// One steady oscillator, unfiltered.
    pub const fn of(shape: Shape, gain: f32) -> Self {
        Self {
            gain,
            shape,
            level: 1.0,
            partner: (Shape::Sine, 1.0, 0.0),
            modulator: (1.0, 0.0, 1.0),
            noise: (0.0, 1.0),
            swoop: (0.0, 1.0),
            slide: 0.0,
            vibrato: 0.0,
            drive: 0.0,
            tone: (1e4, 0.0, 1.0),
            resonance: 0.0,
            high_pass_hz: 20.0,
            attack_s: 0.003,
            decay_s: 1.0,
            sustain: 1.0,
            release_s: 0.04,
        }
    }

    /// Noise alone.
    pub const fn hiss(gain: f32) -> Self {
        Self { level: 0.0, ..Self::of(Shape::Sine, gain).noise(1.0, f32::INFINITY) }
    }

    pub const fn partner(self, shape: Shape, ratio: f32, level: f32) -> Self {
        Self { partner: (shape, ratio, level), ..self }
    }

    pub const fn modulator(self, ratio: f32, depth: f32, fade_s: f32) -> Self {
        Self { modulator: (ratio, depth, fade_s), ..self }
    }

    pub const fn noise(self, level: f32, fade_s: f32) -> Self {
        Self { noise: (level, fade_s), ..self }
    }

    pub const fn swoop(self, semitones: f32, fall_s: f32) -> Self {
        Self { swoop: (semitones, fall_s), ..self }
    }

    pub const fn vibrato(self, vibrato: f32) -> Self {
        Self { vibrato, ..self }
    }

    pub const fn drive(self, drive: f32) -> Self {
        Self { drive, ..self }
    }

    pub const fn tone(self, rest: f32, sweep: f32, fall_s: f32) -> Self {
        Self { tone: (rest, sweep, fall_s), ..self }
    }

    pub const fn resonance(self, resonance: f32) -> Self {
        Self { resonance, ..self }
    }

    pub const fn high_pass(self, high_pass_hz: f32) -> Self {
        Self { high_pass_hz, ..self }
    }

    /// A sound that lasts while its key is down.
    pub const fn held(self, attack_s: f32, sustain: f32, release_s: f32) -> Self {
        Self { attack_s, decay_s: 0.3, sustain, release_s, ..self }
    }

    /// A sound that dies away by itself.
    pub const fn struck(self, decay_s: f32, release_s: f32) -> Self {
        Self { attack_s: 0.001, decay_s, sustain: 0.0, release_s, ..self }
    }
}
