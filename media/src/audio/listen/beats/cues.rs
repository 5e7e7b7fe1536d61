//! What the network is told about each frame of a recording.
//!
//! No cue depends on the key or on the recording's own level. The network was trained on exactly
//! these numbers, so it must be trained again after any change to them.

use super::accents::{Accents, CURVES};
use super::slices::each;
use crate::audio::listen::flux::KEYS;
use crate::audio::listen::profile::{HOPS_PER_CHORD, Profile, REGISTERS};
use crate::task::Progress;

/// A frame lasts this many hops, which is about 20 ms.
pub const HOPS_PER_FRAME: usize = 2;
/// The harmony of a band is compared over so many chords either side of a frame.
const CHANGES: [(usize, usize); 6] = [(0, 3), (0, 10), (0, 30), (1, 3), (1, 10), (1, 30)];
/// The cues are the accents, the level of each register, and the changes of harmony.
pub const CUES: usize = CURVES + REGISTERS + CHANGES.len();
const DOING: &str = "Finding the changes of chord";

/// The strength of each pitch class from C.
type Harmony = [f32; 12];

/// The cues of each frame. They are all scaled to lie between about -1 and 3.
pub async fn of(accents: &Accents, profile: &Profile, progress: &Progress) -> Vec<[f32; CUES]> {
    let changes = changes(profile, progress).await;
    let cues_of = |frame: usize| {
        let hop = frame * HOPS_PER_FRAME;
        let accents = accents.most(hop..hop + HOPS_PER_FRAME).map(f32::asinh);
        let levels = profile.registers[hop].map(|amplitude| amplitude.ln_1p() / 2.0);
        let changes = changes[hop / HOPS_PER_CHORD].map(|change| 3.0 * change);
        let mut cues = accents.into_iter().chain(levels).chain(changes);
        std::array::from_fn(|_| cues.next().unwrap_or_default())
    };
    each(profile.registers.len().div_ceil(HOPS_PER_FRAME), DOING, progress, cues_of).await
}

/// For each chord, how far the harmony after it differs from the harmony before.
async fn changes(profile: &Profile, progress: &Progress) -> Vec<[f32; CHANGES.len()]> {
    let count = profile.chords.len();
    let bands_of =
        |chord: usize| [0, 1].map(|band| profile.chords[chord].classes(KEYS[band].clone()));
    let chords = each(count, DOING, progress, bands_of).await;
    let changes_at = |chord: usize| {
        CHANGES.map(|(band, reach)| {
            let before = &chords[chord.saturating_sub(reach)..chord];
            let after = &chords[chord..count.min(chord + reach)];
            unlikeness(&harmony(before, band), &harmony(after, band))
        })
    };
    each(count, DOING, progress, changes_at).await
}

/// The amplitude of each pitch class of one band, over some chords.
fn harmony(chords: &[[Harmony; 2]], band: usize) -> Harmony {
    let add =
        |sums: Harmony, chord: &[Harmony; 2]| std::array::from_fn(|it| sums[it] + chord[band][it]);
    chords.iter().fold([0.0; 12], add).map(|sum| (sum / chords.len().max(1) as f32).powi(2))
}

/// How far two harmonies differ, from 0 to 1. Faint ones hardly do.
fn unlikeness(a: &Harmony, b: &Harmony) -> f32 {
    let likeness =
        |a: &Harmony, b: &Harmony| 1.0 + a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    (1.0 - likeness(a, b) / (likeness(a, a) * likeness(b, b)).sqrt()).max(0.0).sqrt()
}
