//! `Chart2`, and the checks that every chart must pass.

use dacapo_sim::{Beat, Fact, Invalid, Seconds, State, Tempo, Written};

use super::attack::Attack;
use super::backing::Backing;
use super::section::Section;
use super::setting::Word;
use super::timeline::Timeline;
use super::tuning::Tuning;
use crate::limits::check_attacks;
use crate::options::Difficulty;

/// `check` names this many sections.
const NAMED_SECTIONS_MAX: usize = 40;

/// A song, and a level to it for each difficulty.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Chart2 {
    pub(crate) backing: Backing,
    pub(crate) timeline: Timeline,
    pub(crate) tuning: Tuning,
    /// The points for a section in which nobody is hit.
    pub(crate) clean_score: u32,
    /// The points that a rewind takes away.
    pub(crate) rewind_cost: u32,
}

impl Chart2 {
    pub(crate) fn new(backing: Backing, timeline: Timeline) -> Self {
        let usual = Tuning::default();
        let tuning = Tuning { lives: timeline.lives.unwrap_or(usual.lives), ..usual };
        Self { backing, timeline, tuning, clean_score: 500, rewind_cost: 1000 }
    }

    /// The parts of the song, in order.
    pub fn sections(&self) -> &[Section] {
        &self.timeline.sections
    }

    /// The beat at which the level is won.
    pub fn end(&self) -> Beat {
        self.backing.end
    }

    /// When `beat` falls in the music.
    pub fn music_time(&self, beat: Beat) -> Seconds {
        self.backing.tempo.seconds_at(beat) + self.backing.offset
    }

    /// The beats on which a gun fires, or a beam, a blast, a ring or a wave sets off. They are in no order.
    pub fn shots(&self, difficulty: Difficulty) -> impl Iterator<Item = Beat> {
        self.attacks(difficulty).iter().flat_map(Attack::shots)
    }

    /// The beats on which attacks of any kind begin, in order.
    pub fn beginnings(&self, difficulty: Difficulty) -> impl Iterator<Item = Beat> {
        self.attacks(difficulty).iter().map(|attack| attack.at)
    }

    pub(crate) fn attacks(&self, difficulty: Difficulty) -> &[Attack] {
        &self.timeline.levels[difficulty as usize]
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let tempo = &self.backing.tempo;
        self.backing.validate()?;
        self.tuning.validate()?;
        self.timeline.validate(self.end())?;
        for attacks in &self.timeline.levels {
            if let Some(Attack { at, .. }) = attacks.iter().find(|attack| !attack.is_in_range()) {
                return Err(Invalid(format!("the attack at beat {at} is out of range")));
            }
            let spans = attacks.iter().map(|attack| (attack.at, attack.leaves(tempo)));
            check_attacks(spans, tempo, self.tuning.warning)?;
        }
        Ok(())
    }

    pub(crate) fn written(&self) -> Option<Written> {
        let mut rows = String::new();
        self.timeline.write_shared_rows(&mut rows).ok()?;
        self.backing.written(&rows, |text, difficulty| self.timeline.write_level(text, difficulty))
    }

    pub(crate) fn facts(&self) -> Vec<(&'static str, Fact)> {
        let attacks = self.timeline.levels.each_ref().map(Vec::len);
        let mut facts = self.backing.facts(self.usual_tempo(), attacks);
        let named = self.sections().iter().take(NAMED_SECTIONS_MAX);
        let moods: Vec<_> = named.map(|section| section.mood.word()).collect();
        facts.push(("sections", Fact::Count(self.sections().len() as u64)));
        facts.push(("moods", Fact::Text(moods.join(" "))));
        facts
    }

    /// The one that a MIDI file begins with. A recording's often wavers, and then this is the median.
    fn usual_tempo(&self) -> Tempo {
        const SAMPLES: i32 = 101;
        let Backing { tempo, midi_file, end, .. } = &self.backing;
        if midi_file.is_some() {
            return tempo.tempo_at(Beat::ZERO);
        }
        let samples = (0..SAMPLES).map(|index| tempo.tempo_at(Beat(end.0 * index / SAMPLES)));
        let mut tempos: Vec<_> = samples.collect();
        tempos.sort_by_key(|tempo| tempo.bpm());
        tempos[tempos.len() / 2]
    }
}
