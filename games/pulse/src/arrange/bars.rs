//! `Bar`: a bar of the song, and how it sounds.

use std::array;

use dacapo_sim::host::HeardBeat;
use dacapo_sim::{Beat, Fx, Seconds, fx};

use crate::score::{Note, Part, Score, rounded};

/// A bar that is shorter or longer is doubled or halved.
const SHORTEST: Seconds = Seconds::millis(1100);
const LONGEST: Seconds = Seconds::millis(3600);
/// A change of metre that comes sooner into a bar does not end it.
const STUB_MIN: Seconds = Seconds::millis(250);
/// A note that is played this early belongs to the bar that it anticipates.
const ANTICIPATION: Seconds = Seconds::millis(40);
/// The sixteen channels, the bass and the drums.
const VOICES: usize = 18;

pub struct Bar<'a> {
    pub from: Beat,
    pub to: Beat,
    pub length: Seconds,
    pub notes: &'a [Note],
    pub energy: Fx,
    pub sound: Sound,
}

/// What tells one bar from another.
#[derive(Clone, Copy)]
pub struct Sound {
    /// How much it has of each pitch class.
    harmony: [Fx; 12],
    /// How much it has of each voice, or in a recording of each band.
    texture: [Fx; VOICES],
}

/// The bars of a song whose level has this `end`. A recording has the sound of its `beats`.
pub fn of<'a>(score: &'a Score, beats: &[HeardBeat], end: Beat) -> Vec<Bar<'a>> {
    let mut bars = Vec::new();
    let mut rest = &score.notes[..];
    let mut from = Beat::ZERO;
    while score.tempo.seconds_at(from) < score.length && from < end {
        let to = end_of_bar(score, from);
        let ends = score.tempo.seconds_at(to);
        let length = ends - score.tempo.seconds_at(from);
        let count = rest.partition_point(|note| note.at < ends - ANTICIPATION);
        let notes = rest.split_off(..count).unwrap_or_default();
        let heard = beats.get(from.0.floor() as usize..beats.len().min(to.0.round() as usize));
        let (sound, energy) = match heard.filter(|_| !beats.is_empty()) {
            Some(beats) => Sound::of_beats(beats, notes, length),
            None => Sound::of_notes(notes, length),
        };
        bars.push(Bar { from, to, length, notes, energy, sound });
        from = to;
    }
    bars
}

fn end_of_bar(score: &Score, from: Beat) -> Beat {
    let (past, coming) =
        score.metres.split_at(score.metres.partition_point(|own| rounded(own.0) <= from));
    let seconds_to = |to: Beat| score.tempo.seconds_at(to) - score.tempo.seconds_at(from);
    let mut beats = past.last().map_or(fx(4), |&(_, bar)| bar.0).max(Fx::ratio(1, 64));
    while seconds_to(from + Beat(beats)) > LONGEST && beats > Fx::ratio(1, 64) {
        beats /= 2;
    }
    while seconds_to(from + Beat(beats)) < SHORTEST && beats < fx(1_000_000) {
        beats *= 2;
    }
    let change = coming.first().map(|&(beat, _)| beat).filter(|&beat| seconds_to(beat) >= STUB_MIN);
    rounded(change.into_iter().fold(from + Beat(beats), Beat::min))
}

impl Sound {
    /// With its energy. Square roots let many voices count for more than one that is busy.
    fn of_notes(notes: &[Note], length: Seconds) -> (Self, Fx) {
        let mut harmony = [Fx::ZERO; 12];
        let mut voices = [Fx::ZERO; VOICES];
        for note in notes {
            let held = if note.part == Part::Drums { Fx::ZERO } else { note.length.0.min(Fx::ONE) };
            let weight = note.force * note.force * (Fx::lit("0.3") + held / 2) / length.0;
            voices[voice(note.part)] += weight;
            if note.part != Part::Drums {
                harmony[usize::from(note.key % 12)] += weight;
            }
        }
        let texture = voices.map(Fx::sqrt);
        (Self { harmony, texture }, texture.into_iter().sum())
    }

    fn of_beats(beats: &[HeardBeat], notes: &[Note], length: Seconds) -> (Self, Fx) {
        let mean =
            |of: &dyn Fn(&HeardBeat) -> Fx| beats.iter().map(of).sum::<Fx>() / beats.len() as i32;
        // Squares bring out the chord from among its overtones.
        let harmony =
            array::from_fn(|class| mean(&|beat| fx(i32::from(beat.harmony[class]).pow(2))));
        let loudness: [Fx; 3] = array::from_fn(|band| mean(&|beat| beat.loudness[band]));
        let mut texture = Self::of_notes(notes, length).0.texture.map(|busyness| busyness / 4);
        texture[1..4].copy_from_slice(&loudness);
        (Self { harmony, texture }, loudness.into_iter().sum())
    }

    /// That of some bars together.
    pub fn mean(bars: &[Bar<'_>]) -> Self {
        let mean = |of: &dyn Fn(&Self) -> Fx| {
            bars.iter().map(|bar| of(&bar.sound)).sum::<Fx>() / bars.len() as i32
        };
        Self {
            harmony: array::from_fn(|class| mean(&|sound| sound.harmony[class])),
            texture: array::from_fn(|voice| mean(&|sound| sound.texture[voice])),
        }
    }

    /// From 0 for the same chords to 1 for none in common.
    pub fn harmony_distance(&self, other: &Self) -> Fx {
        let shares = |harmony: [Fx; 12]| harmony.map(|own| own / harmony.into_iter().sum::<Fx>());
        difference(&shares(self.harmony), &shares(other.harmony))
    }

    /// From 0 for the same voices, as loud, to 1 for none in common.
    pub fn texture_distance(&self, other: &Self) -> Fx {
        difference(&self.texture, &other.texture)
    }
}

fn voice(part: Part) -> usize {
    match part {
        Part::Lead(channel) => usize::from(channel % 16),
        Part::Bass => 16,
        Part::Drums => 17,
    }
}

fn difference(one: &[Fx], other: &[Fx]) -> Fx {
    let apart: Fx = one.iter().zip(other).map(|(&a, &b)| (a - b).abs()).sum();
    apart / one.iter().chain(other).copied().sum::<Fx>()
}
