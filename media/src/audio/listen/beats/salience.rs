//! How much each hop sounds like a beat, rather than a moment between two.
//!
//! Loudness alone is a poor guide, since off-beats are often the louder. But they tend to be all
//! alike, where kick and snare take turns on the beats. Chords change on beats. And a short note
//! leads up to a beat more often than it follows one.
//!
//! The weights were fitted to songs whose beats are known, and rounded.

use super::accents::{Accents, CURVES, Mix, dot, unlikeness};
use super::pace::Pace;
use super::slices::each;
use crate::audio::listen::flux::KEYS;
use crate::audio::listen::profile::{HOPS_PER_CHORD, Profile};
use crate::task::Progress;

const DOING: &str = "Telling beats from off-beats";
/// The weights of a hop's accents,
const OWN: Mix = [0.2, 1.1, 2.2, 1.0, 2.0, 1.3, 1.2, 0.3, -0.6, 0.8];
/// and of as much of them as also sounds both a beat before and a beat after.
const REPEATED: Mix = [0.3, -1.8, 0.5, -0.3, -0.9, -1.4, -0.1, -1.4, -0.2, -0.9];
/// No accent counts for more than this.
const ACCENT_MAX: f32 = 4.0;
/// Where notes may fall round a beat, in beats, and the weight of one at each place.
const NEIGHBOURS: [f32; 4] = [-0.25, 0.25, -0.333, 0.333];
const NEIGHBOUR_WEIGHTS: [f32; 4] = [0.7, -1.4, 0.6, -1.8];
/// Notes are heard in all curves but those of new pitches.
const NOTE_CURVES: usize = CURVES - 2;
/// The harmony of a band is compared over so many beats either side of a moment.
const CHANGES: [(usize, f32); 4] = [(0, 0.5), (0, 2.0), (1, 0.5), (1, 2.0)];
/// The weight of each change, and of how far it exceeds those at the half beats round it.
const CHANGE_WEIGHTS: [f32; 4] = [7.0, 0.6, -1.3, 6.5];
const PEAK_WEIGHTS: [f32; 4] = [5.8, 2.8, 5.7, 0.8];

/// The salience of each hop.
pub async fn of(
    accents: &Accents,
    profile: &Profile,
    pace: &Pace,
    progress: &Progress,
) -> Vec<f32> {
    let harmonic = harmonic(profile, pace, progress).await;
    let salience =
        |hop: usize| rhythmic(accents, hop, pace.period(hop)) + harmonic[hop / HOPS_PER_CHORD];
    each(profile.registers.len(), DOING, progress, salience).await
}

/// What the accents say for a beat at a hop.
fn rhythmic(accents: &Accents, hop: usize, period: f32) -> f32 {
    let after = |beats: f32| {
        let accents =
            accents.near_hop(hop.saturating_add_signed((beats * period).round() as isize));
        accents.map(|accent| accent / (1.0 + accent / ACCENT_MAX))
    };
    let [before, own, next] = [-1.0, 0.0, 1.0].map(after);
    let repeated: Mix = std::array::from_fn(|it| own[it].min(before[it]).min(next[it]));
    let note = |beats| after(beats)[..NOTE_CURVES].iter().sum::<f32>() / NOTE_CURVES as f32;
    dot(&own, &OWN) + dot(&repeated, &REPEATED) + dot(&NEIGHBOURS.map(note), &NEIGHBOUR_WEIGHTS)
}

/// What the changes of harmony say for a beat at each chord.
async fn harmonic(profile: &Profile, pace: &Pace, progress: &Progress) -> Vec<f32> {
    let count = profile.chords.len();
    let chords_in = |beats: f32, chord: usize| {
        (beats * pace.period(chord * HOPS_PER_CHORD) / HOPS_PER_CHORD as f32).round() as isize
    };
    let classes_of =
        |chord: usize| [0, 1].map(|band| profile.chords[chord].classes(KEYS[band].clone()));
    let classes = each(count, DOING, progress, classes_of).await;
    let changes_at = |chord: usize| {
        CHANGES.map(|(band, beats)| {
            let reach = chords_in(beats, chord).unsigned_abs();
            let before = &classes[chord.saturating_sub(reach)..chord];
            let after = &classes[chord..count.min(chord + reach)];
            unlikeness(&harmony(before, band), &harmony(after, band))
        })
    };
    let changes = each(count, DOING, progress, changes_at).await;
    let salience = |chord: usize| {
        let others = [-1.0, -0.5, 0.5, 1.0].map(|beats| {
            changes[chord.saturating_add_signed(chords_in(beats, chord)).min(count - 1)]
        });
        let peaks: [f32; CHANGES.len()] = std::array::from_fn(|it| {
            let most = others.iter().map(|other| other[it]).fold(0.0, f32::max);
            (changes[chord][it] - most).max(0.0)
        });
        dot(&changes[chord], &CHANGE_WEIGHTS) + dot(&peaks, &PEAK_WEIGHTS)
    };
    each(count, DOING, progress, salience).await
}

/// The amplitude of each pitch class of one band, over some chords.
fn harmony(chords: &[[[f32; 12]; 2]], band: usize) -> [f32; 12] {
    let add = |sums: [f32; 12], chord: &[[f32; 12]; 2]| {
        std::array::from_fn(|it| sums[it] + chord[band][it])
    };
    chords.iter().fold([0.0; 12], add).map(|sum| (sum / chords.len().max(1) as f32).powi(2))
}
