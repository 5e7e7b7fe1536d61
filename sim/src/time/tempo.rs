//! The tempo map, which converts between beats and seconds with no error that adds up.

use alloc::vec;
use alloc::vec::Vec;

use super::{Beat, Seconds, Tick};
use crate::math::Fx;
use crate::state::{DecodeError, Decoder, EditError, Room, Sink, State, Tree, inspect_whole};

const NANOS_PER_SECOND: i128 = 1_000_000_000;

/// How long a beat lasts: from a microsecond to a minute.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(check = Self::check)]
pub struct Tempo {
    nanos_per_beat: u64,
}

/// A tempo or a change of tempo that makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TempoError {
    /// Too fast or too slow.
    #[error("a beat must last from a microsecond to a minute")]
    OutOfRange,
    /// A change before the last one, or before beat 0.
    #[error("tempo changes must be in order")]
    OutOfOrder,
}

impl Tempo {
    /// 120 beats a minute.
    pub const MODERATE: Self = Self { nanos_per_beat: 500_000_000 };

    /// A tempo as MIDI files give it.
    pub fn from_micros_per_beat(micros: u32) -> Result<Self, TempoError> {
        Self::from_nanos(u64::from(micros) * 1000)
    }

    /// A tempo in beats a minute.
    pub fn from_bpm(bpm: Fx) -> Result<Self, TempoError> {
        let nanos = Fx::quotient((60 * NANOS_PER_SECOND) << 32, bpm.to_bits().into()).to_bits();
        Self::from_nanos(nanos.max(0) as u64)
    }

    /// Beats a minute.
    pub fn bpm(self) -> Fx {
        Fx::ratio(60 * NANOS_PER_SECOND as i64, self.nanos_per_beat as i64)
    }

    fn from_nanos(nanos_per_beat: u64) -> Result<Self, TempoError> {
        let tempo = Self { nanos_per_beat };
        tempo.check().map(|()| tempo).map_err(|_| TempoError::OutOfRange)
    }

    fn check(&self) -> Result<(), &'static str> {
        let in_range = (1000..=60_000_000_000).contains(&self.nanos_per_beat);
        if in_range { Ok(()) } else { Err("a tempo out of range") }
    }
}

/// A piece's tempo at every beat. Beat 0 is at 0 seconds, and the first tempo also holds before it.
///
/// ```
/// use dacapo_sim::{Beat, Seconds, Tempo, TempoMap, fx};
///
/// let mut map = TempoMap::new(Tempo::from_bpm(fx(120))?);
/// map.change(Beat::whole(8), Tempo::from_bpm(fx(60))?)?;
/// assert_eq!(map.seconds_at(Beat::whole(10)), Seconds::whole(6));
/// # Ok::<(), dacapo_sim::TempoError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TempoMap {
    stretches: Vec<Stretch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    from: Beat,
    tempo: Tempo,
    /// When it starts, in 2⁻³² nanoseconds: the unit in which beats × tempo is exact.
    start: i128,
}

impl Stretch {
    fn time_at(&self, beat: Beat) -> i128 {
        let beats = i128::from(beat.0.to_bits()) - i128::from(self.from.0.to_bits());
        self.start + beats * i128::from(self.tempo.nanos_per_beat)
    }
}

impl TempoMap {
    /// One tempo throughout.
    pub fn new(tempo: Tempo) -> Self {
        Self { stretches: vec![Stretch { from: Beat::ZERO, tempo, start: 0 }] }
    }

    /// Sets the tempo from a beat on. A second change at one beat replaces the first.
    pub fn change(&mut self, from: Beat, tempo: Tempo) -> Result<(), TempoError> {
        let last = self.stretches[self.stretches.len() - 1];
        if from < last.from {
            return Err(TempoError::OutOfOrder);
        }
        if from == last.from {
            self.stretches.pop();
        }
        self.stretches.push(Stretch { from, tempo, start: last.time_at(from) });
        Ok(())
    }

    /// The tempo in force at `beat`.
    pub fn tempo_at(&self, beat: Beat) -> Tempo {
        self.last_where(|stretch| stretch.from <= beat).tempo
    }

    /// When `beat` falls.
    pub fn seconds_at(&self, beat: Beat) -> Seconds {
        let time = self.last_where(|stretch| stretch.from <= beat).time_at(beat);
        Seconds(Fx::quotient(time, NANOS_PER_SECOND))
    }

    /// The tick nearest to `beat`.
    pub fn tick_at(&self, beat: Beat) -> Tick {
        self.seconds_at(beat).tick()
    }

    /// The beat at a moment.
    pub fn beat_at(&self, moment: Seconds) -> Beat {
        let time = i128::from(moment.0.to_bits()) * NANOS_PER_SECOND;
        let stretch = self.last_where(|stretch| stretch.start <= time);
        stretch.from + Beat(Fx::quotient(time - stretch.start, stretch.tempo.nanos_per_beat.into()))
    }

    /// Each tempo, with the beat from which it holds.
    pub fn changes(&self) -> impl Iterator<Item = (Beat, Tempo)> {
        self.stretches.iter().map(|stretch| (stretch.from, stretch.tempo))
    }

    fn last_where(&self, has_begun: impl Fn(&Stretch) -> bool) -> &Stretch {
        &self.stretches[self.stretches.partition_point(has_begun).saturating_sub(1)]
    }
}

impl Default for TempoMap {
    fn default() -> Self {
        Self::new(Tempo::MODERATE)
    }
}

impl State for TempoMap {
    fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.stretches.len());
        for stretch in &self.stretches {
            (stretch.from, stretch.tempo).encode(out);
        }
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let changes = Vec::<(Beat, Tempo)>::decode(from)?;
        let mut map = Self::default();
        let in_order = changes.iter().all(|&(beat, tempo)| map.change(beat, tempo).is_ok());
        if in_order && map.changes().eq(changes) {
            Ok(map)
        } else {
            Err(from.invalid("tempo changes that do not rise from beat 0"))
        }
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list(self.changes())
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
