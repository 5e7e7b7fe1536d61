//! The rows that register an animation, a sound or a tune by name.

use std::collections::BTreeMap;

use dacapo_sim::picture::{Crop, Flipbook, Sprite};
use dacapo_sim::sound::Notation;
use dacapo_sim::text::{Row, TextError};
use dacapo_sim::{ContentError, Cue};

use super::reader::{Reader, SIDE_MAX};

#[derive(Clone, Copy)]
pub enum Keyword {
    Animation,
    Sound,
    Tune,
}

pub const KEYWORDS: [(&str, Keyword); 3] =
    [("ANIMATION", Keyword::Animation), ("SOUND", Keyword::Sound), ("TUNE", Keyword::Tune)];

/// The tunes of one file.
pub type Voices = BTreeMap<String, Notation>;

impl Reader<'_, '_> {
    /// Reads a file of such rows.
    pub fn asset_list(&mut self, bytes: &[u8]) -> Result<(), ContentError> {
        let mut voices = Voices::default();
        self.each_row(bytes, |reader, row| {
            let keyword = row.field("a keyword")?.keyword(&KEYWORDS)?;
            reader.asset_row(keyword, row, &mut voices)
        })?;
        self.add_tunes(voices);
        Ok(())
    }

    /// What a level registers takes the place of the built-in one of that name.
    pub(super) fn asset_row(
        &mut self,
        keyword: Keyword,
        row: &mut Row<'_>,
        voices: &mut Voices,
    ) -> Result<(), TextError> {
        let name = row.field("a name")?.text().to_lowercase();
        match keyword {
            Keyword::Animation => {
                let flipbook = self.flipbook(row)?;
                self.library.animations.insert(name, flipbook);
            }
            Keyword::Sound => _ = self.library.sounds.insert(name, Cue::read(row)?),
            Keyword::Tune => voices.entry(name).or_default().add_voice(row)?,
        }
        Ok(())
    }

    pub(super) fn add_tunes(&mut self, voices: Voices) {
        self.library
            .tunes
            .extend(voices.into_iter().map(|(name, notation)| (name, notation.finish())));
    }

    /// The frames lie to the right of the first.
    fn flipbook(&mut self, row: &mut Row<'_>) -> Result<Flipbook, TextError> {
        let (first, size) = self.sprite(row)?;
        let room = (size.map_or(2 * SIDE_MAX, |it| it.width) - first.crop.x) / first.crop.width;
        let count = row.field("a number of frames")?.number(1..=room.min(256))?;
        let frame = |index| Sprite {
            crop: Crop { x: first.crop.x + index * first.crop.width, ..first.crop },
            ..first.clone()
        };
        Ok(Flipbook {
            frames: (0..count).map(frame).collect(),
            frame_ticks: row.field("ticks a frame")?.number(1..=600)?,
        })
    }
}
