//! Reads a text chart. `docs/pulse.md` describes the format.

use std::collections::BTreeSet;

use dacapo_sim::host::Heard;
use dacapo_sim::sound::{Layers, Track};
use dacapo_sim::text::{self, Field, Row, Text, TextError};
use dacapo_sim::{
    Asset, Beat, ContentError, Interval, Invalid, Seconds, Source, Tempo, TempoMap, fx,
};

use crate::chart::settings::{self, BEAT, OFFSET, PITCH};
use crate::chart::{Attack, Chart, Plan, Tuning};
use crate::midi::{self, Midi};
use crate::options::Difficulty;
use crate::{arrange, limits};

const ERRORS_MAX: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Title,
    Midi,
    Layer,
    Bpm,
    Offset,
    End,
    Difficulty,
}

const HEADINGS: [(&str, Heading); 7] = [
    ("title", Heading::Title),
    ("midi", Heading::Midi),
    ("layer", Heading::Layer),
    ("bpm", Heading::Bpm),
    ("offset", Heading::Offset),
    ("end", Heading::End),
    ("difficulty", Heading::Difficulty),
];

/// What the rows have said so far.
#[derive(Default)]
struct Draft {
    seen: BTreeSet<Heading>,
    title: Option<String>,
    midi: Option<(String, Midi)>,
    layers: Vec<(Asset, Heard)>,
    tempos: Vec<(Beat, Tempo)>,
    offset: Seconds,
    end: Option<Beat>,
    pitches: Vec<(Beat, Interval)>,
    /// The levels that the next attacks go to. With none, they go to all.
    chosen: Vec<Difficulty>,
    levels: [Vec<Attack>; 3],
}

pub fn read(source: &mut Source<'_>) -> Result<Chart, ContentError> {
    limits::check_size(source.bytes())?;
    let text = Text::decode(source.bytes());
    let mut draft = Draft::default();
    let errors = text.rows().filter_map(|row| draft.row(row, source).err());
    let errors: Vec<TextError> = errors.take(ERRORS_MAX).collect();
    match errors.first() {
        None => draft.finish(source),
        Some(first) if draft.seen.is_empty() && draft.levels.iter().all(Vec::is_empty) => {
            // Why it is no chart is of use only if it is text at all.
            let is_text = !text::decode(source.bytes()).contains('\0');
            let detail = if is_text { format!(" ({first})") } else { String::new() };
            Err(ContentError::Whole(format!(
                "this is not a MIDI file, a recording or a chart{detail}"
            )))
        }
        Some(_) => Err(ContentError::Text(errors)),
    }
}

impl Draft {
    fn row(&mut self, mut row: Row<'_>, source: &mut Source<'_>) -> Result<(), TextError> {
        let first = row.field("a beat or a heading")?;
        if first.text().starts_with(char::is_alphabetic) {
            let heading = first.keyword(&HEADINGS)?;
            let is_new = self.seen.insert(heading);
            if !is_new && !matches!(heading, Heading::Layer | Heading::Difficulty) {
                return Err(first.error(format!("a chart has one `{}` row", first.text())));
            }
            if self.seen.is_superset(&[Heading::Midi, Heading::Layer].into()) {
                return Err(first.error("a chart has a MIDI file or layers, not both"));
            }
            self.heading(heading, &mut row, source)?;
        } else {
            self.event(Beat(first.expecting("a beat").number(BEAT)?), &mut row)?;
        }
        row.finish()
    }

    fn heading(
        &mut self,
        heading: Heading,
        row: &mut Row<'_>,
        source: &mut Source<'_>,
    ) -> Result<(), TextError> {
        match heading {
            Heading::Title => self.title = Some(row.words("a title")?.text().into()),
            Heading::Midi => self.midi = Some(read_midi(row.words("a file")?, source)?),
            Heading::Layer => self.layer(row.words("a file")?, source)?,
            Heading::Bpm => self.tempo(Beat::ZERO, row)?,
            Heading::Offset => self.offset = Seconds(row.field("seconds")?.number(OFFSET)?),
            Heading::End => self.end = Some(Beat(row.field("a beat")?.number(BEAT)?)),
            Heading::Difficulty => {
                let names = Difficulty::ALL.map(|difficulty| (difficulty.name(), difficulty));
                self.chosen = vec![row.field("a difficulty")?.keyword(&names)?];
                while let Some(field) = row.optional_field("a difficulty")? {
                    self.chosen.push(field.keyword(&names)?);
                }
            }
        }
        Ok(())
    }

    fn layer(&mut self, field: Field<'_>, source: &mut Source<'_>) -> Result<(), TextError> {
        if self.layers.len() == Layers::MAX {
            return Err(field.error(format!("a chart has at most {} layers", Layers::MAX)));
        }
        let (name, bytes) = named_file(field, source);
        match bytes {
            Ok(bytes) => {
                let heard = source
                    .listen(&bytes)
                    .map_err(|error| field.error(format!("{name}: {error}")))?;
                self.layers.push((Asset::new(&name, &bytes), heard));
            }
            Err(error) => {
                source.warn(field.error(format!("{name} is silent: {error}")).to_string());
            }
        }
        Ok(())
    }

    fn tempo(&mut self, at: Beat, row: &mut Row<'_>) -> Result<(), TextError> {
        let field = row.field("beats a minute")?;
        let tempo = Tempo::from_bpm(field.number(fx(10)..=fx(1000))?);
        if self.tempos.iter().any(|&(beat, _)| beat == at) {
            return Err(field.error(format!("beat {at} has a tempo already")));
        }
        self.tempos.push((at, tempo.map_err(|error| field.error(error.to_string()))?));
        Ok(())
    }

    fn event(&mut self, at: Beat, row: &mut Row<'_>) -> Result<(), TextError> {
        let kinds = settings::kinds();
        let mut names: Vec<_> = kinds.iter().map(|(name, plan)| (*name, Some(plan))).collect();
        names.extend([("pitch", None), ("bpm", None)]);
        let kind = row.field("what happens")?;
        match kind.keyword(&names)? {
            Some(plan) => {
                let attack = Attack { at, plan: read_plan(plan.clone(), row)? };
                let is_chosen =
                    |own: &Difficulty| self.chosen.is_empty() || self.chosen.contains(own);
                for difficulty in Difficulty::ALL.into_iter().filter(is_chosen) {
                    self.levels[difficulty as usize].push(attack.clone());
                }
            }
            None if kind.is("bpm") => self.tempo(at, row)?,
            None => self
                .pitches
                .push((at, Interval::from_semitones(row.field("semitones")?.number(PITCH)?))),
        }
        Ok(())
    }

    fn finish(mut self, source: &mut Source<'_>) -> Result<Chart, ContentError> {
        let whole = |cause: &str| ContentError::Whole(cause.into());
        if self.midi.is_none() && !self.seen.contains(&Heading::Layer) {
            return Err(whole("the chart names no music: add a `midi FILE` or a `layer FILE` row"));
        }
        let tempo = self.tempo_map()?;
        self.pitches.sort_by_key(|&(beat, _)| beat);
        self.levels.iter_mut().for_each(|attacks| attacks.sort_by_key(|attack| attack.at));
        let end = self.end.unwrap_or_else(|| self.natural_end(&tempo));
        for difficulty in Difficulty::ALL {
            let attacks = &self.levels[difficulty as usize];
            let name = difficulty.name();
            match attacks.last() {
                None => source.warn(format!("{name} has no attacks")),
                Some(Attack { at, .. }) if *at >= end => {
                    source.warn(format!("on {name}, the attack at beat {at} is after the end"));
                }
                Some(_) => {}
            }
        }
        let layers = Layers::new(self.layers.into_iter().map(|(asset, _)| asset).collect());
        let (midi_file, music) = match self.midi {
            Some((name, midi)) => (Some(name), Track::Song(midi.song)),
            None => {
                (None, Track::Recording(layers.ok_or_else(|| whole("it has too many layers"))?))
            }
        };
        Ok(Chart {
            title: self.title.unwrap_or_else(|| source.stem().into()),
            music,
            midi_file,
            tempo,
            has_own_tempo: !self.tempos.is_empty(),
            offset: self.offset,
            end,
            pitches: self.pitches,
            levels: self.levels,
            tuning: Tuning::default(),
        })
    }

    fn tempo_map(&mut self) -> Result<TempoMap, ContentError> {
        self.tempos.sort_by_key(|&(beat, _)| beat);
        match (self.tempos.first(), &self.midi) {
            (None, Some((_, midi))) => Ok(midi.tempo.clone()),
            (Some(&(at, first)), _) if at == Beat::ZERO => {
                let mut map = TempoMap::new(first);
                let changed =
                    self.tempos.iter().try_for_each(|&(beat, tempo)| map.change(beat, tempo));
                changed.map(|()| map).map_err(|error| ContentError::Whole(error.to_string()))
            }
            _ => {
                let heard = self.layers.first().map(|(_, heard)| heard.tempo.bpm());
                let hint = heard.map(|bpm| format!(" (the music sounds like `bpm {bpm:.2}`)"));
                Err(ContentError::Whole(format!(
                    "the chart needs a `bpm` row{}",
                    hint.unwrap_or_default()
                )))
            }
        }
    }

    /// When both the music and the attacks are over.
    fn natural_end(&self, tempo: &TempoMap) -> Beat {
        let song = self.midi.iter().map(|(_, midi)| midi.length());
        let music = song.chain(self.layers.iter().map(|(_, heard)| heard.length));
        let attacks = self.levels.iter().flatten().map(|attack| attack.leaves(tempo));
        let last = music.map(|length| length - self.offset).chain(attacks).max();
        arrange::end_after(last.unwrap_or_default(), tempo)
    }
}

/// A backslash parts folders, as on Windows, unless only a file with it in its name is there.
fn named_file(field: Field<'_>, source: &mut Source<'_>) -> (String, Result<Vec<u8>, Invalid>) {
    let name = field.text().replace('\\', "/");
    let found = source.file(&name);
    if found.is_err()
        && name != field.text()
        && let Ok(bytes) = source.file(field.text())
    {
        return (field.text().into(), Ok(bytes));
    }
    (name, found)
}

fn read_midi(field: Field<'_>, source: &mut Source<'_>) -> Result<(String, Midi), TextError> {
    let (name, bytes) = named_file(field, source);
    let bytes = bytes.map_err(|error| field.error(format!("{name}: {error}")))?;
    let midi = midi::read(&bytes, &mut |warning| source.warn(format!("{name}: {warning}")));
    let midi = midi.map_err(|error| field.error(error.in_file(&name).to_string()))?;
    Ok((name, midi))
}

fn read_plan(mut plan: Plan, row: &mut Row<'_>) -> Result<Plan, TextError> {
    let mut settings = settings::settings(&mut plan);
    let mut keys: Vec<_> = settings.iter().enumerate().map(|(index, own)| (own.0, index)).collect();
    keys.extend(keys.iter().find(|(key, _)| *key == "rate").map(|&(_, index)| ("shots", index)));
    let mut given = BTreeSet::new();
    while let Some(field) = row.optional_field("KEY=VALUE")? {
        let (key, value) = field.split('=').ok_or_else(|| field.unexpected())?;
        let index = key.expecting("a setting").keyword(&keys)?;
        if !given.insert(index) {
            let is_rhythm = key.is("rate") || key.is("shots");
            let cause = if is_rhythm {
                "a turret has one `rate` or one `shots`"
            } else {
                "this row has set that already"
            };
            return Err(key.error(cause));
        }
        settings[index].1.read(key, value)?;
    }
    if settings::shots_fit(&plan) {
        Ok(plan)
    } else {
        Err(row.error("the turret's last shot is after the end of its `life`"))
    }
}
