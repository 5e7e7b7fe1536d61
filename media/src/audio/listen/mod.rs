//! Finds the tempo, the beats and the onsets of a recording.

mod beats;
mod flux;
mod held;
mod onsets;
mod profile;
mod tempo;

use std::pin::Pin;

use dacapo_sim::host::{Band, Heard};
use dacapo_sim::{Seconds, Tempo};

use super::recording::Loudness;
use super::{Frame, Recording};
use crate::task::{self, Progress};
use crate::{decoders, fixed};

/// Overwrites some frames with those of a recording, from a given one on.
type Read<'a> = &'a mut (dyn FnMut(i64, &mut [Frame]) + Send);

const BANDS: [Band; 3] = [Band::Low, Band::Middle, Band::High];

/// What can be heard in a recording: where sounds begin in each band and how long they are held,
/// one steady tempo that fits, and each beat and bar.
///
/// A sound begins where the spectrum rises. The tempo is the period at which those rises line up
/// best over the whole recording. The beats are followed through any changes of tempo.
pub fn listen(recording: &Recording) -> Heard {
    let (rate, frames, loudness) = (recording.rate(), recording.frames(), loudness_of(recording));
    let read = &mut reader(recording);
    task::finish(async |progress| listen_to(rate, frames, loudness, read, progress).await)
}

/// What the network that finds beats is told about a recording. This is for `media/training`
/// alone, and may change in any version.
#[doc(hidden)]
pub fn beat_cues(recording: &Recording) -> Vec<f32> {
    let (rate, frames, loudness) = (recording.rate(), recording.frames(), loudness_of(recording));
    let read = &mut reader(recording);
    task::finish(async |progress| {
        let (flux, profile) = flux::Flux::of(rate, frames, loudness, read, progress).await;
        beats::all_cues(&flux, &profile, progress).await
    })
}

fn loudness_of(recording: &Recording) -> Loudness {
    let mut loudness = Loudness::default();
    loudness.add(recording.samples(), recording.channels());
    loudness
}

fn reader(recording: &Recording) -> impl FnMut(i64, &mut [Frame]) + Send {
    |first, frames| {
        frames.iter_mut().zip(first..).for_each(|(frame, at)| *frame = recording.stereo_frame(at));
    }
}

/// Listens to this many `frames`, which it reads from the first to the last.
///
/// The work is behind a pointer so that a page with no use for it can [leave it out](decoders). Of a plain
/// `async fn`, the optimiser would keep all that follows the first `await`, with the network's weights.
pub(super) fn listen_to<'a>(
    rate: u32,
    frames: usize,
    loudness: Loudness,
    read: Read<'a>,
    progress: &'a Progress,
) -> Pin<Box<dyn Future<Output = Heard> + Send + 'a>> {
    assert!(decoders::has_all(), "only a game that reads files can listen in a web page");
    Box::pin(hear(rate, frames, loudness, read, progress))
}

async fn hear(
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
