//! `Cue`: a short synthesized sound, and the buses that it can be sent to.

use alloc::string::{String, ToString};
use core::fmt;

use super::Interval;
use crate::content::text::{Row, TextError};
use crate::content::tuning::Setting;
use crate::math::{Fx, fx};
use crate::space::{Perspective, Vec3};
use crate::state::State;
use crate::time::Seconds;

/// A short synthesized sound. Content can hold one, and so can an entity, as a component. One that
/// has been set off is not state.
///
/// ```
/// use dacapo_sim::sound::Wave;
/// use dacapo_sim::{Cue, Fx, Seconds};
///
/// const ZAP: Cue = Cue::new(Wave::Saw, 81, Seconds::millis(150)).slide(-24).volume(Fx::HALF);
/// assert_eq!(ZAP.to_string(), "saw hz=880 length=0.15 slide=-24 volume=0.5");
/// ```
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// Its timbre.
    pub wave: Wave,
    /// Its first pitch, as a MIDI key: 69 is 440 Hz. For noise, its brightness.
    pub key: Fx,
    /// How many semitones it rises in its length.
    pub slide_semitones: Fx,
    /// How long it takes to die away; or with an envelope, until its release begins.
    pub length: Seconds,
    /// From 0 to 1.
    pub volume: Fx,
    /// From -1, the left, to 1.
    pub pan: Fx,
    /// With none, it is struck and dies away.
    pub envelope: Option<Envelope>,
    /// Which of the [soundscape's](super::Soundscape::buses) buses it is sent to, from 0.
    pub bus: u8,
    /// How much of it is sent to that bus's reverb, from 0 to 1.
    pub reverb: Fx,
    /// How loud its first echo from that bus's delay is, from 0 to 1.
    pub delay: Fx,
}

/// The shape of an oscillator.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft.
    Triangle,
    /// Bright.
    Saw,
    /// Hollow.
    Square,
    /// Without pitch.
    Noise,
}

/// How a cue's level moves, in straight lines.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope {
    /// From silence to full.
    pub attack: Seconds,
    /// From there to the sustain.
    pub decay: Seconds,
    /// The level that it holds, from 0 to 1.
    pub sustain: Fx,
    /// From wherever it is at the end of the cue's length, to silence.
    pub release: Seconds,
}

/// A reverb and a delay that cues share.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bus {
    /// How long its reverb takes to fall by 60 dB: up to 20 s.
    pub reverb: Seconds,
    /// From one echo to the next: up to 1 s.
    pub delay: Seconds,
    /// Each echo's level over that of the one before: up to 0.95.
    pub feedback: Fx,
}

const WAVES: [(&str, Wave); 5] = [
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("saw", Wave::Saw),
    ("square", Wave::Square),
    ("noise", Wave::Noise),
];

impl Cue {
    /// A steady sound at full volume, in the middle.
    pub const fn new(wave: Wave, key: i32, length: Seconds) -> Self {
        Self {
            wave,
            key: fx(key),
            slide_semitones: Fx::ZERO,
            length,
            volume: Fx::ONE,
            pan: Fx::ZERO,
            envelope: None,
            bus: 0,
            reverb: Fx::ZERO,
            delay: Fx::ZERO,
        }
    }

    /// The same at a frequency, if that is above zero.
    pub fn hertz(self, frequency: Fx) -> Self {
        let above_a = Interval::from_ratio(frequency / 440);
        Self { key: above_a.map_or(self.key, |it| it.semitones() + fx(69)), ..self }
    }

    /// The same, rising or falling.
    pub const fn slide(self, semitones: i32) -> Self {
        Self { slide_semitones: fx(semitones), ..self }
    }

    /// The same, at another volume.
    pub const fn volume(self, volume: Fx) -> Self {
        Self { volume, ..self }
    }

    /// The same, from one side.
    pub const fn pan(self, pan: Fx) -> Self {
        Self { pan, ..self }
    }

    /// The same, with an envelope.
    pub const fn shaped(self, envelope: Envelope) -> Self {
        Self { envelope: Some(envelope), ..self }
    }

    /// The same, sent to a bus.
    pub const fn sent(self, bus: u8, reverb: Fx, delay: Fx) -> Self {
        Self { bus, reverb, delay, ..self }
    }

    /// Reads the rest of a row: a wave, and any `name=value`s. In text, buses count from 1.
    pub fn read(row: &mut Row<'_>) -> Result<Self, TextError> {
        let wave = row.field("a wave")?.keyword(&WAVES)?;
        let time = || Fx::ZERO..=fx(60);
        let level = || Fx::ZERO..=Fx::ONE;
        let [hz, length, slide, volume, attack, decay, sustain, release, bus, reverb, delay] = row
            .settings([
                ("hz", fx(8)..=fx(20_000)),
                ("length", time()),
                ("slide", fx(-127)..=fx(127)),
                ("volume", level()),
                ("attack", time()),
                ("decay", time()),
                ("sustain", level()),
                ("release", time()),
                ("bus", fx(1)..=fx(Bus::MAX as i32)),
                ("reverb", level()),
                ("delay", level()),
            ])?;
        if bus.is_some_and(|bus| bus.fract() != Fx::ZERO) {
            return Err(row.error("`bus` is a whole number"));
        }
        let envelope = attack.or(decay).or(sustain).or(release).map(|_| {
            let [attack, decay, release] =
                [attack, decay, release].map(|it| Seconds(it.unwrap_or_default()));
            Envelope { attack, decay, sustain: sustain.unwrap_or(Fx::ONE), release }
        });
        let cue = Self::new(wave, 69, length.map_or(Seconds::millis(200), Seconds));
        Ok(Self { slide_semitones: slide.unwrap_or_default(), envelope, ..cue }
            .hertz(hz.unwrap_or_default())
            .volume(volume.unwrap_or(Fx::ONE))
            .sent(
                bus.map_or(0, |it| it.floor() as u8 - 1),
                reverb.unwrap_or_default(),
                delay.unwrap_or_default(),
            ))
    }
}

/// As [`read`](Cue::read) takes it, with the frequency to a hundredth, and without the pan.
impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wave = WAVES.iter().find(|it| it.1 == self.wave).map_or("", |it| it.0);
        let hundredths = (Interval::from_semitones(self.key - fx(69)).ratio() * 44_000).round();
        let Self { length, slide_semitones, volume, bus, reverb, delay, .. } = *self;
        let hz = Fx::ratio(hundredths.into(), 100);
        write!(f, "{wave} hz={hz} length={length} slide={slide_semitones} volume={volume}")?;
        if let Some(Envelope { attack, decay, sustain, release }) = self.envelope {
            write!(f, " attack={attack} decay={decay} sustain={sustain} release={release}")?;
        }
        if (bus, reverb, delay) != Default::default() {
            write!(f, " bus={} reverb={reverb} delay={delay}", u16::from(bus) + 1)?;
        }
        Ok(())
    }
}

impl Bus {
    /// How many the mixer has. It makes them all at start-up.
    pub const MAX: usize = 4;

    /// Reads the rest of a row: any `name=value`s.
    pub fn read(row: &mut Row<'_>) -> Result<Self, TextError> {
        let [reverb, delay, feedback] = row.settings([
            ("reverb", Fx::lit("0.1")..=fx(20)),
            ("delay", Fx::lit("0.001")..=Fx::ONE),
            ("feedback", Fx::ZERO..=Fx::lit("0.95")),
        ])?;
        let usual = Self::default();
        Ok(Self {
            reverb: reverb.map_or(usual.reverb, Seconds),
            delay: delay.map_or(usual.delay, Seconds),
            feedback: feedback.unwrap_or(usual.feedback),
        })
    }
}

impl Default for Bus {
    fn default() -> Self {
        Self { reverb: Seconds::whole(1), delay: Seconds::millis(250), feedback: Fx::lit("0.3") }
    }
}

/// As [`read`](Bus::read) takes it.
impl fmt::Display for Bus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "reverb={} delay={} feedback={}", self.reverb, self.delay, self.feedback)
    }
}

impl Setting for Cue {
    fn set(&mut self, row: &mut Row<'_>) -> Result<(), TextError> {
        Self::read(row).map(|cue| *self = cue)
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

impl Setting for Bus {
    fn set(&mut self, row: &mut Row<'_>) -> Result<(), TextError> {
        Self::read(row).map(|bus| *self = bus)
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

impl Perspective {
    /// A cue as it is heard from `source`. Pan follows how far that is to the side, and is full at half
    /// of its depth. Beyond `full_depth`, either way, the volume falls with the square of the depth.
    pub fn hears(&self, cue: Cue, source: Vec3, full_depth: Fx) -> Cue {
        let own = self.own(source);
        let share = full_depth / own.z.abs().max(full_depth);
        let pan = (own.x * 2 / own.z.abs()).clamp(-Fx::ONE, Fx::ONE);
        cue.volume(cue.volume * share * share).pan(pan)
    }
}
