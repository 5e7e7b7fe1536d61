//! What is wrong with a MIDI file that can still be played.

use std::collections::BTreeMap;

use super::bytes::Bytes;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    TracksMissing,
    TracksUncounted,
    TrackLength,
    StrayBytes,
    SecondSong,
    ValueTooHigh,
    NoSuchKey,
    NoSuchController,
}

/// Each kind of flaw is told once, by its first case, however often a file has it.
#[derive(Default)]
pub struct Flaws(BTreeMap<Flaw, (String, usize)>);

impl Flaws {
    pub fn note(&mut self, flaw: Flaw, at: &Bytes<'_>, cause: impl FnOnce() -> String) {
        let first = || (format!("byte {}: {}", at.offset, cause()), 0);
        self.0.entry(flaw).or_insert_with(first).1 += 1;
    }

    pub fn warnings(self) -> impl Iterator<Item = String> {
        self.0.into_values().map(|(first, count)| match count {
            1 => first,
            _ => format!("{first} (and {} more like it)", count - 1),
        })
    }
}
