//! Finds the first beat of each bar.
//!
//! A bar tends to begin with a kick drum, a bass note and a new chord, and not with a snare. Each
//! beat is scored for those signs, and the best way to count through the scores is found.

use std::ops::Range;

use super::accents::{Accents, CURVES, dot, unlikeness};
use super::path;
use super::slices::each;
use crate::audio::listen::flux::KEYS;
use crate::audio::listen::profile::Profile;
use crate::task::Progress;

/// The signs are a beat's accents, and then the changes that [`signs`] lists.
const SIGNS: usize = CURVES + 10;
/// These were fitted to songs whose bars are known, and rounded.
const WEIGHTS: [f32; SIGNS] = [
    0.05, 0.0, 0.1, 0.65, -0.2, -0.05, 0.15, -0.1, 0.2, 0.3, 0.25, 0.1, 0.1, 0.3, 0.15, 0.05, 0.0,
    0.1, 0.0, 0.0,
];
/// A sign is measured against those within this many beats.
const CONTEXT_BEATS: usize = 12;
/// The states of the count: each beat of a bar of four, and then of a bar of three.
const COUNTS: [(usize, usize); 7] = [(0, 4), (1, 4), (2, 4), (3, 4), (0, 3), (1, 3), (2, 3)];
/// What it costs to end a bar early or late, and to change the metre.
const ODD_BAR_COST: f32 = 10.0;
const NEW_METRE_COST: f32 = 14.0;
/// Each beat in three costs this, since four is more common.
const TRIPLE_COST: f32 = 0.05;
/// Most music begins on a downbeat.
const OPENING_BONUS: f32 = 2.0;
/// It begins with the first beat that has a band above this level.
const OPENING_LEVEL: f32 = 2.0;
/// An accent of this size is as large a sign as a wholly new chord.
const ACCENT_SCALE: f32 = 8.0;

/// How one beat sounds.
struct Sound {
    /// The harmony of the low and middle bands.
    harmony: [[f32; 12]; 2],
    /// The logarithm of each band's loudness.
    levels: [f32; 3],
}

/// Whether each beat is a downbeat.
pub async fn find(
    spans_s: &[Range<f64>],
    accents: &Accents,
    profile: &Profile,
    progress: &Progress,
) -> Vec<bool> {
    const DOING: &str = "Finding the bars";
    let sound_of = |beat: usize| Sound {
        harmony: [0, 1].map(|band| profile.harmony(KEYS[band].clone(), spans_s[beat].clone())),
        levels: profile.loudness(spans_s[beat].clone()).map(f32::ln_1p),
    };
    let sounds = each(spans_s.len(), DOING, progress, sound_of).await;
    let signs_of = |beat: usize| signs(beat, accents.near(spans_s[beat].start), &sounds);
    let signs = each(spans_s.len(), DOING, progress, signs_of).await;
    let score_of = |beat| dot(&standard(beat, &signs), &WEIGHTS);
    let mut scores = each(spans_s.len(), DOING, progress, score_of).await;
    if let Some(first) =
        sounds.iter().position(|sound| sound.levels.iter().any(|&it| it > OPENING_LEVEL))
    {
        scores[first] += OPENING_BONUS;
    }
    count(&scores)
}

fn signs(beat: usize, accents: [f32; CURVES], sounds: &[Sound]) -> [f32; SIGNS] {
    let sides = |beats: usize| {
        [&sounds[beat.saturating_sub(beats)..beat], &sounds[beat..sounds.len().min(beat + beats)]]
    };
    let new_chord = |band: usize, beats: usize| {
        let [before, after] = sides(beats).map(|side| -> [f32; 12] {
            std::array::from_fn(|class| side.iter().map(|it| it.harmony[band][class]).sum())
        });
        unlikeness(&before, &after)
    };
    let gain = |band: usize, beats: usize| {
        let [before, after] = sides(beats).map(|side| {
            side.iter().map(|it| it.levels[band]).sum::<f32>() / side.len().max(1) as f32
        });
        after - before
    };
    let changes = [
        new_chord(0, 1),
        new_chord(0, 2),
        new_chord(0, 4),
        new_chord(1, 1),
        new_chord(1, 2),
        new_chord(1, 4),
        gain(0, 1),
        gain(1, 1),
        gain(2, 2),
        (0..3).map(|band| gain(band, 4).abs()).sum(),
    ];
    std::array::from_fn(|sign| {
        if sign < CURVES { accents[sign] / ACCENT_SCALE } else { changes[sign - CURVES] }
    })
}

/// How far each sign of a beat stands out from those round it.
fn standard(beat: usize, signs: &[[f32; SIGNS]]) -> [f32; SIGNS] {
    let near = &signs[beat.saturating_sub(CONTEXT_BEATS)..signs.len().min(beat + CONTEXT_BEATS)];
    std::array::from_fn(|sign| {
        let values = || near.iter().map(|signs| signs[sign]);
        let mean = values().sum::<f32>() / near.len() as f32;
        let variance = values().map(|it| (it - mean).powi(2)).sum::<f32>() / near.len() as f32;
        (signs[beat][sign] - mean) / (variance + 0.001).sqrt()
    })
}

/// The downbeats of the count that fits the scores best for what its odd bars cost.
fn count(scores: &[f32]) -> Vec<bool> {
    let mut totals = [0.0; COUNTS.len()];
    let mut origins = Vec::with_capacity(scores.len());
    for &score in scores {
        let best = COUNTS.map(|to| {
            path::best(COUNTS.into_iter().zip(totals).map(|(from, total)| total - cost(from, to)))
        });
        totals = std::array::from_fn(|state| {
            let (beat, metre) = COUNTS[state];
            let gain = if beat == 0 { score } else { 0.0 };
            best[state].1 - best[0].1 + gain - if metre == 3 { TRIPLE_COST } else { 0.0 }
        });
        origins.push(best.map(|(from, _)| from as u8));
    }
    let states = path::retrace(&origins, path::best(totals).0);
    states.into_iter().map(|state| COUNTS[state].0 == 0).collect()
}

fn cost((beat, metre): (usize, usize), (next, next_metre): (usize, usize)) -> f32 {
    let is_last = beat + 1 == metre;
    if metre != next_metre {
        if is_last && next == 0 { NEW_METRE_COST } else { f32::INFINITY }
    } else if next == (beat + 1) % metre {
        0.0
    } else if (next == 0 && beat > 0) || (is_last && next == beat) {
        ODD_BAR_COST
    } else {
        f32::INFINITY
    }
}
