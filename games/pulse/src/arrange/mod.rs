//! Turns any song into a level.
//!
//! | Step | Module |
//! |---|---|
//! | A recording's beats become a tempo and bars, and its sounds become notes on them | `recording` |
//! | The song is cut into bars, and each is described by its energy, harmony and texture | `bars` |
//! | The bars are grouped into sections, and sections that sound alike share a theme | `structure` |
//! | The song picks its palette, and a few of the patterns | `style` |
//! | Each section gets its theme's pattern, a phrase at a time | `level`, `phrase` |
//! | The patterns | `centrepieces`, `figures`, `accents` |

mod accents;
mod bars;
mod centrepieces;
mod figures;
mod level;
mod pace;
mod phrase;
mod recording;
mod structure;
mod style;

use dacapo_sim::host::HeardBeat;
use dacapo_sim::{Beat, ContentError, Source, state};
use style::Style;

use crate::chart::backing::Backing;
use crate::chart::content::Chart2;
use crate::chart::timeline::{BAR, Timeline};
use crate::load::{self, Loaded, SILENT};
use crate::options::Difficulty;
use crate::score::{Score, rounded};

/// The chart that a file is, or that its song gives.
pub fn chart_of(source: &mut Source<'_>) -> Result<Chart2, ContentError> {
    Ok(match load::load(source)? {
        Loaded::Chart(backing, timeline) => Chart2::new(backing, timeline),
        Loaded::Midi(score, music) => arrange(
            &score,
            &[],
            Backing::of_song(&score, source.stem(), music, Some(source.name())),
        ),
        Loaded::Recording(heard, music) => {
            let (score, beats) =
                recording::score_of(&heard).ok_or(ContentError::Whole(SILENT.into()))?;
            arrange(&score, beats, Backing::of_song(&score, source.stem(), music, None))
        }
    })
}

/// A recording also has the sound of its `beats`, from beat 0.
fn arrange(score: &Score, beats: &[HeardBeat], backing: Backing) -> Chart2 {
    // A song keeps its style under any name.
    let fingerprint = match backing.music.assets() {
        [recording] => recording.hash(),
        _ => state::hash(&state::encode(&backing.music, 2)),
    };
    let style = Style::of(fingerprint);
    let bars = bars::of(score, beats, backing.end);
    let passages = structure::passages(&bars);
    let metres = score.metres.iter().map(|&(from, bar)| (rounded(from), rounded(bar)));
    let timeline = Timeline {
        lives: None,
        sections: passages.iter().map(|passage| passage.section).collect(),
        metres: metres.filter(|(from, bar)| *from < backing.end && BAR.contains(&bar.0)).collect(),
        palettes: vec![(Beat::ZERO, style.palette)],
        captions: Vec::new(),
        levels: Difficulty::ALL.map(|it| level::arrange(&passages, &backing, &style, it)),
    };
    Chart2::new(backing, timeline)
}
