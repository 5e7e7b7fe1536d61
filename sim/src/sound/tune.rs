//! Short pieces of music that loop, and a notation for them.

use alloc::format;
use alloc::vec::Vec;

use super::song::{DRUM_CHANNEL, Message, Note, Song, SongEvent};
use super::{Music, Track};
use crate::content::text::{Row, TextError};
use crate::math::Fx;
use crate::state::State;
use crate::time::Seconds;

/// Music that loops.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Tune {
    /// What plays.
    pub track: Track,
    /// Of one time round.
    pub length: Seconds,
}

/// A [`Tune`] in the making, from a row of text for each voice.
///
/// ```
/// use dacapo_sim::Seconds;
/// use dacapo_sim::sound::Notation;
/// use dacapo_sim::text::Text;
///
/// // Beats a minute, a General MIDI program or `drums`, percent, and then KEY:EIGHTHS. Key 0 rests.
/// let (text, mut notation) = (Text::decode(b"120 73 80 60:2 64:1 0:1\n120 drums 50 36:4"), Notation::default());
/// text.rows().try_for_each(|mut row| notation.add_voice(&mut row))?;
/// assert_eq!(notation.finish().length, Seconds::whole(1));
/// # Ok::<(), dacapo_sim::text::TextError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notation {
    /// But for drums.
    voices: u8,
    events: Vec<SongEvent>,
    length: Seconds,
}

impl Tune {
    /// The tune when it has played for this long.
    pub fn at(&self, position: Seconds) -> Music {
        Music::new(&self.track, position).looped(self.length)
    }
}

impl Notation {
    /// Reads the rest of a row.
    pub fn add_voice(&mut self, row: &mut Row<'_>) -> Result<(), TextError> {
        let beats_a_minute = row.field("beats a minute")?.number(20..=400)?;
        let instrument = row.field("`drums`, or an instrument")?;
        let mut channel = DRUM_CHANNEL;
        if !instrument.is("drums") {
            if self.voices == DRUM_CHANNEL {
                return Err(instrument
                    .error(format!("a tune has at most {DRUM_CHANNEL} voices besides drums")));
            }
            channel = self.voices;
            self.voices += 1;
            let message = Message::Program(instrument.number(0..=127)?);
            self.events.push(SongEvent { at: Seconds::ZERO, channel, message });
        }
        let velocity = (row.field("a percentage")?.number(1..=100_u16)? * 127 / 100) as u8;
        let time = |eighths: i64| Seconds(Fx::ratio(30 * eighths, beats_a_minute));
        let mut passed = 0;
        let mut next = Some(row.field("KEY:EIGHTHS")?);
        while let Some(field) = next {
            let (key, eighths) = field.split(':').ok_or_else(|| field.unexpected())?;
            let (key, eighths) = (
                key.expecting("a key").number(0..=127)?,
                eighths.expecting("eighths").number(1..=64)?,
            );
            let message =
                Message::Note(Note { key, velocity, length: Seconds(time(eighths).0 * 9 / 10) });
            self.events.extend((key > 0).then_some(SongEvent {
                at: time(passed),
                channel,
                message,
            }));
            (passed, next) = (passed + eighths, row.optional_field("KEY:EIGHTHS")?);
        }
        self.length = time(passed).max(self.length);
        Ok(())
    }

    /// The voices together, as long as the longest.
    pub fn finish(self) -> Tune {
        // Every event has been checked as it was read.
        Tune { track: Track::Song(Song::new(self.events).unwrap_or_default()), length: self.length }
    }
}
