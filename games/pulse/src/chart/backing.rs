//! `Backing`: the music of a chart, and how its beats fall. Both versions of the rules have one.

use std::fmt::{self, Write};

use dacapo_sim::sound::Track;
use dacapo_sim::text::Quoted;
use dacapo_sim::{Beat, Fact, Interval, Invalid, Seconds, State, Tempo, TempoMap, Written};

use super::setting::{OFFSET, PITCH};
use crate::clock::Timing;
use crate::limits::LEVEL_MAX;
use crate::options::Difficulty;
use crate::score::{Score, rounded};

/// The level goes on for this long after the music, for the last bullets to pass.
const CODA: Seconds = Seconds::whole(2);

#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Backing {
    pub title: String,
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
}

/// The beat that ends a level whose music ends at `last`.
pub fn end_after(last: Seconds, tempo: &TempoMap) -> Beat {
    rounded(tempo.beat_at(last + CODA)).min(Beat::whole(1_000_000))
}

impl Backing {
    /// That of a whole song. One with no `midi_file` is a recording, whose tempo a chart must give.
    pub fn of_song(score: &Score, title: &str, music: Track, midi_file: Option<&str>) -> Self {
        Self {
            title: title.into(),
            music,
            midi_file: midi_file.map(String::from),
            tempo: score.tempo.clone(),
            has_own_tempo: midi_file.is_none(),
            offset: score.offset,
            end: end_after(score.length, &score.tempo),
            pitches: Vec::new(),
        }
    }

    pub fn timing(&self) -> Timing<'_> {
        Timing { tempo: &self.tempo, pitches: &self.pitches, offset: self.offset }
    }

    pub fn validate(&self) -> Result<(), Invalid> {
        let length = self.tempo.seconds_at(self.end);
        Invalid::when(length > LEVEL_MAX, "it lasts longer than the limit of two hours")?;
        Invalid::unless(OFFSET.contains(&self.offset.0), "the offset is in range")?;
        let is_pitch_valid = |(_, pitch): &(Beat, Interval)| PITCH.contains(&pitch.semitones());
        Invalid::unless(self.pitches.iter().all(is_pitch_valid), "each pitch is in range")?;
        Invalid::unless(self.pitches.is_sorted_by_key(|pitch| pitch.0), "the pitches are in order")
    }

    /// What `check` says of a chart with this music, at a `tempo`, and so many `attacks` on each difficulty.
    pub fn facts(&self, tempo: Tempo, attacks: [usize; 3]) -> Vec<(&'static str, Fact)> {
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
            ("bpm", Fact::Number(tempo.bpm())),
            ("beats", Fact::Number(self.end.0)),
            ("length_s", Fact::Number((self.tempo.seconds_at(self.end) + self.offset).0)),
        ]);
        let keys = ["attacks_easy", "attacks_normal", "attacks_hard"];
        facts.extend(keys.into_iter().zip(attacks.map(count)));
        facts
    }

    /// A chart as text: the rows of its music, some `rows` for all difficulties, and then each `level`.
    pub fn written(
        &self,
        rows: &str,
        level: impl Fn(&mut String, Difficulty) -> fmt::Result,
    ) -> Option<Written> {
        let layers = self.music.assets().iter().map(|asset| asset.name().to_owned());
        let files: Vec<String> = self.midi_file.iter().cloned().chain(layers).collect();
        let mut text = String::new();
        self.write(&mut text, &files).ok()?;
        text += rows;
        for difficulty in Difficulty::ALL {
            writeln!(text, "\ndifficulty {}\n# beat    attack  settings", difficulty.name())
                .ok()?;
            level(&mut text, difficulty).ok()?;
        }
        Some(Written { text, files })
    }

    fn write(&self, text: &mut String, files: &[String]) -> fmt::Result {
        writeln!(text, "title {}", Quoted(&self.title))?;
        let heading = if self.midi_file.is_some() { "midi" } else { "layer" };
        files.iter().try_for_each(|file| writeln!(text, "{heading} {}", Quoted(file)))?;
        for (beat, tempo) in self.tempo.changes().filter(|_| self.has_own_tempo) {
            let at = if beat == Beat::ZERO { String::new() } else { format!("{beat} ") };
            writeln!(text, "{at}bpm {}", bpm(tempo))?;
        }
        if self.offset != Seconds::ZERO {
            writeln!(text, "offset {}", self.offset)?;
        }
        writeln!(text, "end {}", self.end)?;
        for (beat, pitch) in &self.pitches {
            writeln!(text, "{beat} pitch {}", pitch.semitones())?;
        }
        Ok(())
    }
}

/// With the fewest decimals that give this very tempo.
fn bpm(tempo: Tempo) -> String {
    let is_exact = |text: &String| text.parse().is_ok_and(|bpm| Tempo::from_bpm(bpm) == Ok(tempo));
    let mut texts = (0..10).map(|decimals| format!("{:.decimals$}", tempo.bpm()));
    texts.find(is_exact).unwrap_or_else(|| tempo.bpm().to_string())
}
