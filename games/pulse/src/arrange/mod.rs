//! Turns any song into a level.
//!
//! The song is cut into phrases of a bar or two. Each gets a budget of bullets by its length and
//! the difficulty, whatever its number of notes, which keeps the challenge steady. The budget is
//! spent on the notes that stand out, so every shot falls on a note.

mod level;
mod pick;
mod score;

use dacapo_sim::sound::Track;
use dacapo_sim::{Beat, Seconds, TempoMap};
pub use level::place;
pub use score::Score;
use score::rounded;

use crate::chart::{Chart, Tuning};
use crate::options::Difficulty;

/// The level goes on for this long after the music, for the last bullets to pass.
const CODA: Seconds = Seconds::whole(2);

pub fn arrange(score: &Score, title: &str, music: Track) -> Chart {
    Chart {
        title: title.into(),
        music,
        midi_file: None,
        tempo: score.tempo.clone(),
        has_own_tempo: false,
        offset: score.offset,
        end: end_after(score.length, &score.tempo),
        pitches: Vec::new(),
        levels: Difficulty::ALL.map(|difficulty| level::arrange(score, difficulty)),
        tuning: Tuning::default(),
    }
}

/// The beat that ends a level whose music ends at `last`.
pub fn end_after(last: Seconds, tempo: &TempoMap) -> Beat {
    rounded(tempo.beat_at(last + CODA)).min(Beat::whole(1_000_000))
}
