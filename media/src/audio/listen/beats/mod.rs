//! Follows the beat through changes of tempo.
//!
//! [`accents`] says how much happens at each hop, and [`cues`] adds the levels and the changes of
//! chord. From those, the [`network`] gives the odds of a beat at each moment. [`track`] lays the
//! run of beats that fits the odds best, [`steady`] takes the jitter out of them, and [`bars`]
//! counts them.

mod accents;
mod bars;
mod cues;
mod network;
mod path;
mod slices;
mod steady;
mod track;

use std::ops::Range;

use dacapo_sim::Seconds;
use dacapo_sim::host::HeardBeat;

use self::accents::Accents;
use self::cues::HOPS_PER_FRAME;
use super::flux::Flux;
use super::profile::{PITCHES, Profile};
use crate::fixed;
use crate::task::Progress;

/// A shorter recording has no beats.
const LENGTH_MIN_S: f64 = 2.0;
/// Nor has one with so few samples that its hops are longer than this.
const HOP_MAX_S: f64 = 0.02;
/// A beat that seems to fall this long before the start is at the start.
const EARLY_S: f64 = 0.03;

pub async fn follow(
    flux: &Flux,
    profile: &Profile,
    length_s: f64,
    progress: &Progress,
) -> Vec<HeardBeat> {
    if length_s < LENGTH_MIN_S || flux.hop_s > HOP_MAX_S {
        return Vec::new();
    }
    let accents = Accents::of(flux, profile, progress).await;
    let odds = network::judge(&cues::of(&accents, profile, progress).await, progress).await;
    let hops = track::find(&odds, progress).await;
    let times_s = cover(steady::times_s(&hops, &accents, progress).await, length_s);
    let ends_s = times_s.iter().skip(1).chain([&length_s]);
    let spans_s: Vec<_> = times_s.iter().zip(ends_s).map(|(&start, &end)| start..end).collect();
    let frame_s = flux.hop_s * HOPS_PER_FRAME as f64;
    let odds_at = |at_s: &f64| odds[((at_s / frame_s) as usize).min(odds.len() - 1)];
    let downbeats = bars::find(times_s.iter().map(odds_at));
    describe(&spans_s, &downbeats, profile, progress).await
}

/// The cues of all the frames, one frame after another.
pub async fn all_cues(flux: &Flux, profile: &Profile, progress: &Progress) -> Vec<f32> {
    let accents = Accents::of(flux, profile, progress).await;
    cues::of(&accents, profile, progress).await.into_flattened()
}

/// Carries the first and the last tempo on to the ends of the recording.
fn cover(times_s: Vec<f64>, length_s: f64) -> Vec<f64> {
    let (Some(&[first, second]), Some(&[before, last])) =
        (times_s.first_chunk(), times_s.last_chunk())
    else {
        return Vec::new();
    };
    let onward = |from: f64, step: f64| (1..).map(move |beats| from + step * f64::from(beats));
    let mut all: Vec<_> = onward(first, first - second).take_while(|&at| at > -EARLY_S).collect();
    all.reverse();
    all.extend(times_s);
    all.extend(onward(last, last - before).take_while(|&at| at < length_s));
    all.into_iter().filter(|at| (-EARLY_S..length_s).contains(at)).map(|at| at.max(0.0)).collect()
}

async fn describe(
    spans_s: &[Range<f64>],
    downbeats: &[bool],
    profile: &Profile,
    progress: &Progress,
) -> Vec<HeardBeat> {
    let sound_of = |beat: usize| {
        (profile.loudness(spans_s[beat].clone()), profile.harmony(PITCHES, spans_s[beat].clone()))
    };
    let sounds = slices::each(spans_s.len(), "Hearing the chords", progress, sound_of).await;
    let loudest: [f32; 3] = std::array::from_fn(|band| {
        sounds.iter().map(|(loudness, _)| loudness[band]).fold(f32::MIN_POSITIVE, f32::max)
    });
    let beat = |(index, (loudness, harmony)): (usize, ([f32; 3], [f32; 12]))| {
        let loudness = std::array::from_fn(|band| fixed(f64::from(loudness[band] / loudest[band])));
        let strongest = harmony.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        let harmony = harmony.map(|class| (class / strongest * 255.0).round() as u8);
        HeardBeat::new(Seconds(fixed(spans_s[index].start)), downbeats[index], loudness, harmony)
    };
    sounds.into_iter().enumerate().map(beat).collect()
}
