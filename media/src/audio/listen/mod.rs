//! Finds the tempo and the onsets of a recording.

mod flux;
mod onsets;
mod tempo;

use dacapo_sim::host::{Band, Heard};
use dacapo_sim::{Seconds, Tempo};

use super::recording::Loudness;
use super::{Frame, Recording};
use crate::fixed;

/// Overwrites some frames with those of a recording, from a given one on.
type Read<'a> = &'a mut dyn FnMut(i64, &mut [Frame]);

const BANDS: [Band; 3] = [Band::Low, Band::Middle, Band::High];

/// What can be heard in a recording: where sounds begin in each band, and a steady beat that fits.
///
/// A sound begins where the spectrum rises. The beat is the period at which those rises line up
/// best over the whole recording.
pub fn listen(recording: &Recording) -> Heard {
    let mut loudness = Loudness::default();
    loudness.add(recording.samples(), recording.channels());
    listen_to(recording.rate(), recording.frames(), loudness, &mut |first, frames| {
        frames.iter_mut().zip(first..).for_each(|(frame, at)| *frame = recording.stereo_frame(at));
    })
}

/// Listens to this many `frames`, which it reads from the first to the last.
pub(super) fn listen_to(rate: u32, frames: usize, loudness: Loudness, read: Read<'_>) -> Heard {
    let flux = flux::Flux::of(rate, frames, loudness, read);
    let (beat_s, first_beat_s) = tempo::find(&flux);
    let tempo = Tempo::from_bpm(fixed(60.0 / beat_s)).unwrap_or(Tempo::MODERATE);
    let length_s = frames as f64 / f64::from(rate);
    Heard::new(Seconds(fixed(length_s)), tempo, Seconds(fixed(first_beat_s)), onsets::find(&flux))
}
