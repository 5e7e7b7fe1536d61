//! `Chart`, and the checks that every chart must pass.

use dacapo_sim::sound::Track;
use dacapo_sim::{Beat, Interval, Invalid, Seconds, State, TempoMap};

use super::attack::Attack;
use super::text::is_in_range;
use crate::chart::backing::Backing;
use crate::chart::tuning::Tuning;
use crate::clock::Timing;
use crate::limits::check_attacks;
use crate::options::Difficulty;

/// A song, and a level to it for each difficulty, under rules 1. [`Chart2`](crate::Chart2) is its successor.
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

    pub(super) fn new(backing: Backing, levels: [Vec<Attack>; 3]) -> Self {
        let Backing { title, music, midi_file, tempo, has_own_tempo, offset, end, pitches } =
            backing;
        let tuning = Tuning::default();
        Self { title, music, midi_file, tempo, has_own_tempo, offset, end, pitches, levels, tuning }
    }

    pub(super) fn backing(&self) -> Backing {
        Backing {
            title: self.title.clone(),
            music: self.music.clone(),
            midi_file: self.midi_file.clone(),
            tempo: self.tempo.clone(),
            has_own_tempo: self.has_own_tempo,
            offset: self.offset,
            end: self.end,
            pitches: self.pitches.clone(),
        }
    }

    pub(super) fn timing(&self) -> Timing<'_> {
        Timing { tempo: &self.tempo, pitches: &self.pitches, offset: self.offset }
    }

    pub(super) fn validate(&self) -> Result<(), Invalid> {
        self.backing().validate()?;
        self.tuning.validate()?;
        for attacks in &self.levels {
            if let Some(Attack { at, .. }) = attacks.iter().find(|attack| !is_in_range(attack)) {
                return Err(Invalid(format!("the attack at beat {at} is out of range")));
            }
            let spans = attacks.iter().map(|attack| (attack.at, attack.leaves(&self.tempo)));
            check_attacks(spans, &self.tempo, self.tuning.warning)?;
        }
        Ok(())
    }
}
