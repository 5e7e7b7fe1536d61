//! Writes a chart as text that reads back to the same chart.

use std::fmt;
use std::mem::discriminant;

use dacapo_sim::text::Quoted;
use dacapo_sim::{Beat, Seconds, Tempo, Written};

use super::attack::Attack;
use super::content::Chart;
use super::settings::{kinds, settings};
use crate::options::Difficulty;

impl Chart {
    pub(crate) fn written(&self) -> Written {
        let layers = self.music.assets().iter().map(|asset| asset.name().to_owned());
        let files: Vec<String> = self.midi_file.iter().cloned().chain(layers).collect();
        let text = fmt::from_fn(|f| self.write(f, &files)).to_string();
        Written { text, files }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, files: &[String]) -> fmt::Result {
        writeln!(f, "title {}", Quoted(&self.title))?;
        let heading = if self.midi_file.is_some() { "midi" } else { "layer" };
        files.iter().try_for_each(|file| writeln!(f, "{heading} {}", Quoted(file)))?;
        for (beat, tempo) in self.tempo.changes().filter(|_| self.has_own_tempo) {
            let at = if beat == Beat::ZERO { String::new() } else { format!("{beat} ") };
            writeln!(f, "{at}bpm {}", bpm(tempo))?;
        }
        if self.offset != Seconds::ZERO {
            writeln!(f, "offset {}", self.offset)?;
        }
        writeln!(f, "end {}", self.end)?;
        for (beat, pitch) in &self.pitches {
            writeln!(f, "{beat} pitch {}", pitch.semitones())?;
        }
        for difficulty in Difficulty::ALL {
            writeln!(f, "\ndifficulty {}\n# beat    attack  settings", difficulty.name())?;
            self.attacks(difficulty).iter().try_for_each(|attack| write_attack(f, attack))?;
        }
        Ok(())
    }
}

/// Settings that have their defaults are left out.
fn write_attack(f: &mut fmt::Formatter<'_>, attack: &Attack) -> fmt::Result {
    let is_own = |(_, plan): &(_, _)| discriminant(plan) == discriminant(&attack.plan);
    let (kind, mut default) = kinds().into_iter().find(is_own).ok_or(fmt::Error)?;
    let mut row = format!("{:<9} {kind:<7}", attack.at.to_string());
    for ((key, own), (_, usual)) in
        settings(&mut attack.plan.clone()).iter().zip(settings(&mut default))
    {
        if own.written(key) != usual.written(key) {
            row = format!("{row} {}", own.written(key));
        }
    }
    writeln!(f, "{}", row.trim_end())
}

/// With the fewest decimals that give this very tempo.
fn bpm(tempo: Tempo) -> String {
    let is_exact = |text: &String| text.parse().is_ok_and(|bpm| Tempo::from_bpm(bpm) == Ok(tempo));
    let mut texts = (0..10).map(|decimals| format!("{:.decimals$}", tempo.bpm()));
    texts.find(is_exact).unwrap_or_else(|| tempo.bpm().to_string())
}
