//! Turns any song into a level.
//!
//! The song is cut into phrases of a bar or two. Each gets a budget of bullets by its length and
//! the difficulty, whatever its number of notes, which keeps the challenge steady. The budget is
//! spent on the notes that stand out, so every shot falls on a note.

mod level;
mod phrases;

use dacapo_sim::{ContentError, Source};

use super::chart::Chart;
use super::text::Levels;
use crate::chart::backing::Backing;
use crate::load::{self, Loaded, SILENT};
use crate::options::Difficulty;
use crate::score::Score;

/// The chart that a file is, or that its song gives.
pub fn chart_of(source: &mut Source<'_>) -> Result<Chart, ContentError> {
    let (score, backing) = match load::load(source)? {
        Loaded::Chart(backing, Levels(levels)) => return Ok(Chart::new(backing, levels)),
        Loaded::Midi(score, music) => {
            let backing = Backing::of_song(&score, source.stem(), music, Some(source.name()));
            (score, backing)
        }
        Loaded::Recording(heard, music) => {
            let score = Score::at_one_tempo(&heard).ok_or(ContentError::Whole(SILENT.into()))?;
            let backing = Backing::of_song(&score, source.stem(), music, None);
            (score, backing)
        }
    };
    Ok(Chart::new(backing, Difficulty::ALL.map(|difficulty| level::arrange(&score, difficulty))))
}
