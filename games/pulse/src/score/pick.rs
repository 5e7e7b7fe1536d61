//! Chooses the few notes of a phrase that will attack.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dacapo_sim::{Fx, Seconds, fx};

use super::{Note, Part};

/// The part that most sounds like the tune: loud, high, and with many different notes.
pub fn tune(notes: &[Note]) -> Option<Part> {
    let mut tops: BTreeMap<Part, Vec<Note>> = BTreeMap::new();
    for &note in notes.iter().filter(|note| matches!(note.part, Part::Lead(_))) {
        let line = tops.entry(note.part).or_default();
        match line.last_mut().filter(|last| note.at - last.at < Seconds::millis(30)) {
            Some(last) => *last = if note.key > last.key { note } else { *last },
            None => line.push(note),
        }
    }
    let tunefulness = |line: &[Note]| {
        let moves = line.windows(2).filter(|pair| pair[0].key != pair[1].key).count().min(4);
        let presence = line.iter().map(|note| note.force * (i32::from(note.key) - 24));
        presence.sum::<Fx>() / line.len() as i32 * (moves as i32 + 6)
    };
    tops.into_iter().max_by_key(|(_, line)| tunefulness(line)).map(|(part, _)| part)
}

/// The notes of `part` that stand out most, at least `gap` apart, in order of time.
pub fn thinned(notes: &[Note], part: Part, gap: Seconds) -> Vec<Note> {
    let mut candidates: Vec<&Note> = notes.iter().filter(|note| note.part == part).collect();
    candidates.sort_by_cached_key(|note| (Reverse(salience(note)), note.at));
    let mut kept: Vec<Note> = Vec::new();
    for &note in candidates {
        if kept.iter().all(|other| (other.at - note.at).0.abs() >= gap.0 && other.beat != note.beat)
        {
            kept.push(note);
        }
    }
    kept.sort_by_key(|note| note.at);
    kept
}

/// The phrase's greatest accent. Drums come first.
pub fn accent(notes: &[Note]) -> Option<&Note> {
    notes.iter().min_by_key(|note| (note.part != Part::Drums, Reverse(salience(note))))
}

/// How much a note stands out: by its force, by being on the beat, and by being the top of a tune,
/// the bottom of a bass, or more than a hi-hat.
pub fn salience(note: &Note) -> Fx {
    let off_beat = (note.beat.0 - fx(note.beat.0.round())).abs();
    let on_beat = if off_beat < Fx::lit("0.08") { Fx::lit("0.2") } else { Fx::ZERO };
    let place = match note.part {
        Part::Lead(_) => Fx::ratio(note.key.into(), 200) + note.length.0.min(Fx::ONE) / 5,
        Part::Bass => -Fx::ratio(note.key.into(), 400),
        Part::Drums if matches!(note.key, 49 | 52 | 55 | 57) => Fx::HALF,
        Part::Drums if matches!(note.key, 35..=40) => Fx::lit("0.25"),
        Part::Drums => Fx::ZERO,
    };
    note.force + on_beat + place
}
