//! Finds the tempo and the onsets of a recording.

mod flux;
mod onsets;
mod tempo;

use dacapo_sim::host::{Band, Heard};
use dacapo_sim::{Seconds, Tempo};

use super::Recording;
use crate::fixed;

const BANDS: [Band; 3] = [Band::Low, Band::Middle, Band::High];

/// What can be heard in a recording: where sounds begin in each band, and a steady beat that fits.
///
/// A sound begins where the spectrum rises. The beat is the period at which those rises line up
/// best over the whole recording.
pub fn listen(recording: &Recording) -> Heard {
    let flux = flux::Flux::of(recording);
    let (beat_s, first_beat_s) = tempo::find(&flux);
    let tempo = Tempo::from_bpm(fixed(60.0 / beat_s)).unwrap_or(Tempo::MODERATE);
    let length_s = recording.frames() as f64 / f64::from(recording.rate());
    Heard::new(Seconds(fixed(length_s)), tempo, Seconds(fixed(first_beat_s)), onsets::find(&flux))
}
