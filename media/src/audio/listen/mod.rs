//! Finds the tempo, the beats and the onsets of a recording.

mod beats;
mod flux;
mod held;
mod onsets;
mod profile;
mod tempo;

use dacapo_sim::host::{Band, Heard};
use dacapo_sim::{Seconds, Tempo};

use super::recording::Loudness;
use super::{Frame, Recording};
use crate::fixed;
use crate::task::{self, Progress};

/// Overwrites some frames with those of a recording, from a given one on.
type Read<'a> = &'a mut (dyn FnMut(i64, &mut [Frame]) + Send);

const BANDS: [Band; 3] = [Band::Low, Band::Middle, Band::High];

/// What can be heard in a recording: where sounds begin in each band and how long they are held,
/// one steady tempo that fits, and each beat and bar.
///
/// A sound begins where the spectrum rises. The tempo is the period at which those rises line up
/// best over the whole recording. The beats are followed through any changes of tempo.
pub fn listen(recording: &Recording) -> Heard {
    let mut loudness = Loudness::default();
    loudness.add(recording.samples(), recording.channels());
    let read = &mut |first: i64, frames: &mut [Frame]| {
        frames.iter_mut().zip(first..).for_each(|(frame, at)| *frame = recording.stereo_frame(at));
    };
    task::finish(async |progress| {
        listen_to(recording.rate(), recording.frames(), loudness, read, progress).await
    })
}

/// Listens to this many `frames`, which it reads from the first to the last.
pub(super) async fn listen_to(
    rate: u32,
    frames: usize,
    loudness: Loudness,
    read: Read<'_>,
    progress: &Progress,
) -> Heard {
    let (flux, profile) = flux::Flux::of(rate, frames, loudness, read, progress).await;
    let (beat_s, first_beat_s) = tempo::find(&flux, progress).await;
    let tempo = Tempo::from_bpm(fixed(60.0 / beat_s)).unwrap_or(Tempo::MODERATE);
    let length_s = frames as f64 / f64::from(rate);
    let onsets = held::measure(onsets::find(&flux), &profile, progress).await;
    let has_beats = !onsets.is_empty();
    let heard = Heard::new(Seconds(fixed(length_s)), tempo, Seconds(fixed(first_beat_s)), onsets);
    if has_beats {
        heard.with_beats(beats::follow(&flux, &profile, length_s, progress).await)
    } else {
        heard
    }
}
