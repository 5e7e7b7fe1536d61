//! `Chart`, and the checks that every chart must pass.

use dacapo_sim::sound::Track;
use dacapo_sim::{Beat, Fact, Interval, Invalid, Seconds, State, TempoMap};

use super::attack::Attack;
use super::settings;
use super::tuning::Tuning;
use crate::limits::{ATTACKS_AT_ONCE_MAX, LEVEL_MAX};
use crate::options::Difficulty;

/// A song, and a level to it for each difficulty.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chart {
    /// What the game calls it.
    pub title: String,
    /// What plays.
    pub music: Track,
    /// The file that the music came from, if it is MIDI.
    pub midi_file: Option<String>,
    /// When each beat falls, counted from beat 0.
    pub tempo: TempoMap,
    /// Whether that is not simply the MIDI file's.
    pub has_own_tempo: bool,
    /// Where in the music beat 0 falls.
    pub offset: Seconds,
    /// The beat at which the level is won.
    pub end: Beat,
    /// From each of these beats on, the song plays this much higher.
    pub pitches: Vec<(Beat, Interval)>,
    /// For each difficulty, in order of their beats.
    pub levels: [Vec<Attack>; 3],
    /// How the ship handles.
    pub tuning: Tuning,
}

impl Chart {
    /// The attacks of one difficulty.
    pub fn attacks(&self, difficulty: Difficulty) -> &[Attack] {
        &self.levels[difficulty as usize]
    }

    /// When `beat` falls in the music.
    pub fn music_time(&self, beat: Beat) -> Seconds {
        self.tempo.seconds_at(beat) + self.offset
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let length = self.tempo.seconds_at(self.end);
        Invalid::when(length > LEVEL_MAX, "it lasts longer than the limit of two hours")?;
        Invalid::unless(settings::OFFSET.contains(&self.offset.0), "the offset is in range")?;
        let is_pitch_valid =
            |(_, pitch): &(Beat, Interval)| settings::PITCH.contains(&pitch.semitones());
        Invalid::unless(self.pitches.iter().all(is_pitch_valid), "each pitch is in range")?;
        Invalid::unless(
            self.pitches.is_sorted_by_key(|pitch| pitch.0),
            "the pitches are in order",
        )?;
        self.tuning.validate()?;
        self.levels.iter().try_for_each(|attacks| {
            Invalid::unless(
                attacks.is_sorted_by_key(|attack| attack.at),
                "the attacks are in order",
            )?;
            attacks.iter().try_for_each(Attack::validate)?;
            self.check_crowding(attacks)
        })
    }

    /// An attack that found no room among the entities would silently not happen.
    fn check_crowding(&self, attacks: &[Attack]) -> Result<(), Invalid> {
        let leaves = |attack: &Attack| attack.leaves(&self.tempo);
        let mut leavings: Vec<Seconds> = attacks.iter().map(leaves).collect();
        leavings.sort();
        let crowded = attacks.iter().enumerate().find(|(index, attack)| {
            let announced = self.tempo.seconds_at(attack.at) - self.tuning.warning;
            index.saturating_sub(leavings.partition_point(|&left| left < announced))
                >= ATTACKS_AT_ONCE_MAX
        });
        crowded.map_or(Ok(()), |(_, Attack { at, .. })| {
            Err(Invalid(format!("more than {ATTACKS_AT_ONCE_MAX} attacks overlap at beat {at}")))
        })
    }

    pub(crate) fn facts(&self) -> Vec<(&'static str, Fact)> {
        let count = |count: usize| Fact::Count(count as u64);
        let mut facts = vec![("title", Fact::Text(self.title.clone()))];
        if let Track::Song(song) = &self.music {
            let times = || song.notes().map(|(event, _)| Fact::Number(event.at.0));
            facts.push(("notes", count(song.notes().count())));
            facts.extend(times().next().map(|first| ("first_note_s", first)));
            facts.extend(times().next_back().map(|last| ("last_note_s", last)));
        } else {
            facts.push(("layers", count(self.music.assets().len())));
        }
        facts.extend([
            ("bpm", Fact::Number(self.tempo.tempo_at(Beat::ZERO).bpm())),
            ("beats", Fact::Number(self.end.0)),
            ("length_s", Fact::Number(self.music_time(self.end).0)),
        ]);
        let keys = ["attacks_easy", "attacks_normal", "attacks_hard"];
        facts.extend(keys.into_iter().zip(self.levels.iter().map(|attacks| count(attacks.len()))));
        facts
    }
}
