//! Measures how long the pitch of each onset is held.

use dacapo_sim::Seconds;
use dacapo_sim::host::{Band, Onset};

use super::profile::{Chord, Profile};
use crate::fixed;
use crate::task::Progress;

/// A note's pitch and level are taken from this many chords after its attack.
const FIRST_CHORDS: usize = 3;
/// A note is held while it keeps this part of its first amplitude,
const HELD_SHARE: f32 = 0.3;
/// or loses it for no more than this many chords, as it may under a drum.
const GAP_CHORDS: usize = 2;
/// A pitch must be this many times as loud after an onset as before, or it is an older note's.
const NEW_FACTOR: f32 = 1.4;
/// A pitch that is fainter than this is not a note.
const AMPLITUDE_MIN: f32 = 1.0;
/// A sound that is shorter than this dies away at once.
const LENGTH_MIN_S: f64 = 0.15;
const LENGTH_MAX_S: f64 = 30.0;
const ONSETS_PER_SLICE: usize = 512;

/// Gives the onsets their lengths. Those of the high band have no pitch to hold.
pub async fn measure(mut onsets: Vec<Onset>, profile: &Profile, progress: &Progress) -> Vec<Onset> {
    // They are taken from the last, since a note ends when its key is struck again.
    let mut next_struck_s = [f64::INFINITY; 256];
    let count = onsets.len();
    for (done, onset) in onsets.iter_mut().rev().enumerate() {
        let at_s = onset.at.0.to_bits() as f64 / (1_u64 << 32) as f64;
        if let Some((key, end_s)) = note(onset, at_s, profile) {
            let next_s = &mut next_struck_s[usize::from(key)];
            // One note may be an onset in two bands.
            let is_same = *next_s - at_s < profile.chord_s();
            let length_s = if is_same { end_s } else { end_s.min(*next_s) } - at_s;
            if length_s >= LENGTH_MIN_S {
                *onset = onset.with_length(Seconds(fixed(length_s)));
            }
            *next_s = at_s;
        }
        if (done + 1).is_multiple_of(ONSETS_PER_SLICE) {
            progress.pause("Measuring the notes", done as u64, count as u64).await;
        }
    }
    onsets
}

/// The key of the note that an onset begins, and when it fades.
fn note(onset: &Onset, at_s: f64, profile: &Profile) -> Option<(u8, f64)> {
    if onset.band == Band::High {
        return None;
    }
    let chord_s = profile.chord_s();
    let start = (at_s / chord_s).round() as usize + 1;
    let first = profile.chords.get(start..start + FIRST_CHORDS)?;
    let before = &profile.chords[start.saturating_sub(FIRST_CHORDS + 1)..start.saturating_sub(2)];

    // An onset's key is only as exact as a bin, and an attack spreads to the next bins.
    let reach = (1.5 * profile.keys_per_bin(onset.key)).ceil() as u8;
    let keys = onset.key.saturating_sub(reach)..=onset.key.saturating_add(reach);
    let new_notes = keys
        .map(|key| (key, mean(first, |chord| chord.amplitude(key))))
        .filter(|&(key, level)| level > NEW_FACTOR * mean(before, |chord| chord.amplitude(key)));
    let (key, level) = new_notes.max_by(|a, b| a.1.total_cmp(&b.1))?;
    if level < AMPLITUDE_MIN {
        return None;
    }

    let mut last = 0;
    let chords = profile.chords[start..].iter().take((LENGTH_MAX_S / chord_s) as usize);
    for (index, chord) in chords.enumerate() {
        if index > last + GAP_CHORDS + 1 {
            break;
        }
        if chord.amplitude(key) >= HELD_SHARE * level {
            last = index;
        }
    }
    Some((key, (start + last) as f64 * chord_s))
}

fn mean(chords: &[Chord], amplitude: impl Fn(&Chord) -> f32) -> f32 {
    chords.iter().map(amplitude).sum::<f32>() / chords.len().max(1) as f32
}
