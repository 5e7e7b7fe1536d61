//! The rows that register an animation, a sound or a tune by name.

use std::collections::BTreeMap;

use dacapo_sim::picture::{Crop, Flipbook, Sprite};
use dacapo_sim::song::{DRUM_CHANNEL, Message, Note, SongEvent};
use dacapo_sim::sound::{Track, Wave};
use dacapo_sim::text::{Row, TextError};
use dacapo_sim::{ContentError, Cue, Fx, Seconds, Song};

use super::{Reader, SIDE_MAX};
use crate::content::Tune;

#[derive(Clone, Copy)]
pub enum Keyword {
    Animation,
    Sound,
    Tune,
}

pub const KEYWORDS: [(&str, Keyword); 3] =
    [("ANIMATION", Keyword::Animation), ("SOUND", Keyword::Sound), ("TUNE", Keyword::Tune)];
const WAVES: [(&str, Wave); 5] = [
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("saw", Wave::Saw),
    ("square", Wave::Square),
    ("noise", Wave::Noise),
];

/// For each tune of a file: how many voices it has, their events, and the length of the longest.
pub type Voices = BTreeMap<String, (u8, Vec<SongEvent>, Seconds)>;

impl Reader<'_, '_> {
    /// Reads a file of such rows.
    pub(super) fn asset_list(&mut self, bytes: &[u8]) -> Result<(), ContentError> {
        let mut voices = Voices::default();
        self.each_row(bytes, |reader, row| {
            let keyword = row.field("a keyword")?.keyword(&KEYWORDS)?;
            reader.asset_row(keyword, row, &mut voices)
        })?;
        self.add_tunes(voices)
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
                self.universe.animations.insert(name, flipbook);
            }
            Keyword::Sound => _ = self.universe.sounds.insert(name, cue(row)?),
            Keyword::Tune => voice(row, voices.entry(name).or_default())?,
        }
        Ok(())
    }

    pub(super) fn add_tunes(&mut self, voices: Voices) -> Result<(), ContentError> {
        for (name, (_, events, length)) in voices {
            let song = Song::new(events).map_err(|error| ContentError::Whole(error.to_string()))?;
            self.universe.tunes.insert(name, Tune { track: Track::Song(song), length });
        }
        Ok(())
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

fn cue(row: &mut Row<'_>) -> Result<Cue, TextError> {
    let (wave, key) = (row.field("a wave")?.keyword(&WAVES)?, row.field("a key")?.number(0..=127)?);
    let (slide, length) =
        (row.field("a slide")?.number(-127..=127)?, row.field("milliseconds")?.number(1..=10_000)?);
    let volume = Fx::ratio(row.field("a percentage")?.number(0..=100)?, 100);
    Ok(Cue::new(wave, key, Seconds::millis(length)).slide(slide).volume(volume))
}

fn voice(
    row: &mut Row<'_>,
    (count, events, length): &mut (u8, Vec<SongEvent>, Seconds),
) -> Result<(), TextError> {
    if *count == DRUM_CHANNEL {
        return Err(row.error(format!("a tune has at most {DRUM_CHANNEL} voices")));
    }
    let channel = std::mem::replace(count, *count + 1);
    let eighth = Fx::ratio(30, row.field("beats a minute")?.number(20..=400)?);
    let program = row.field("an instrument")?.number(0..=127)?;
    let velocity = (row.field("a percentage")?.number(1..=100_u16)? * 127 / 100) as u8;
    let mut at = Seconds::ZERO;
    events.push(SongEvent { at, channel, message: Message::Program(program) });
    let mut next = Some(row.field("KEY:EIGHTHS")?);
    while let Some(field) = next {
        let (key, eighths) = field.split(':').ok_or_else(|| field.unexpected())?;
        let (key, eighths) =
            (key.expecting("a key").number(0..=127)?, eighths.expecting("eighths").number(1..=64)?);
        let note = Note { key, velocity, length: Seconds(eighth * eighths * 9 / 10) };
        events.extend((key > 0).then_some(SongEvent { at, channel, message: Message::Note(note) }));
        (at, next) = (at + Seconds(eighth * eighths), row.optional_field("KEY:EIGHTHS")?);
    }
    *length = at.max(*length);
    Ok(())
}
