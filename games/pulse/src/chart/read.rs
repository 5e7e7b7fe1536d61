//! Reads a text chart: its headings, its music and its tempo. The rest is each version of the rules' own.
//! `docs/pulse.md` describes the format.

use std::collections::BTreeSet;

use dacapo_sim::host::Heard;
use dacapo_sim::sound::{Layers, Track};
use dacapo_sim::text::{self, Field, Row, Text, TextError};
use dacapo_sim::{
    Asset, Beat, ContentError, Interval, Invalid, Seconds, Source, Tempo, TempoMap, fx,
};

use super::backing::{Backing, end_after};
use super::setting::{BEAT, OFFSET, PITCH};
use crate::limits;
use crate::midi::{self, Midi};
use crate::options::Difficulty;

const ERRORS_MAX: usize = 20;

/// The rows that begin with a beat, as one version of the rules reads and keeps them.
pub trait Rows: Default {
    /// A heading that only this version has.
    const HEADING: Option<&str> = None;

    /// Reads the rest of that heading's row.
    fn read_heading(&mut self, _: &mut Row<'_>) -> Result<(), TextError> {
        Ok(())
    }

    /// The words that may follow the beat.
    fn keywords() -> Vec<&'static str>;

    /// Reads the rest of a row with one of those. An attack is for these `difficulties`.
    fn read(
        &mut self,
        at: Beat,
        keyword: Field<'_>,
        row: &mut Row<'_>,
        difficulties: &[Difficulty],
    ) -> Result<(), TextError>;

    /// Puts what has been read in order of its beats.
    fn sort(&mut self);

    fn last_attack(&self, difficulty: Difficulty) -> Option<Beat>;

    /// When the last attack has gone.
    fn over_at(&self, tempo: &TempoMap) -> Option<Seconds>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Title,
    Midi,
    Layer,
    Bpm,
    Offset,
    End,
    Difficulty,
    /// See [`Rows::HEADING`].
    Own,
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
struct Draft<R> {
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
    rows: R,
}

pub fn read<R: Rows>(source: &mut Source<'_>) -> Result<(Backing, R), ContentError> {
    limits::check_size(source.bytes())?;
    let text = Text::decode(source.bytes());
    let mut draft = Draft::<R>::default();
    let errors = text.rows_after_rules().filter_map(|row| draft.row(row, source).err());
    let errors: Vec<TextError> = errors.take(ERRORS_MAX).collect();
    match errors.first() {
        None => draft.finish(source),
        Some(first) if draft.is_blank() => {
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

impl<R: Rows> Draft<R> {
    fn is_blank(&self) -> bool {
        self.seen.is_empty()
            && Difficulty::ALL.iter().all(|&it| self.rows.last_attack(it).is_none())
    }

    fn row(&mut self, mut row: Row<'_>, source: &mut Source<'_>) -> Result<(), TextError> {
        let first = row.field("a beat or a heading")?;
        if first.is("rules") {
            return Err(first.error("`rules` must be the first row, with a whole number"));
        } else if first.text().starts_with(char::is_alphabetic) {
            let own = R::HEADING.map(|word| (word, Heading::Own));
            let heading = first.keyword(&[&HEADINGS, own.as_slice()].concat())?;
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
            Heading::Own => self.rows.read_heading(row)?,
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
        let keywords = R::keywords().into_iter().chain(["pitch", "bpm"]);
        let keywords: Vec<_> = keywords.map(|keyword| (keyword, keyword)).collect();
        let kind = row.field("what happens")?;
        match kind.keyword(&keywords)? {
            "bpm" => self.tempo(at, row),
            "pitch" => {
                let semitones = row.field("semitones")?.number(PITCH)?;
                self.pitches.push((at, Interval::from_semitones(semitones)));
                Ok(())
            }
            _ => {
                let is_chosen =
                    |it: &Difficulty| self.chosen.is_empty() || self.chosen.contains(it);
                let chosen: Vec<_> = Difficulty::ALL.into_iter().filter(is_chosen).collect();
                self.rows.read(at, kind, row, &chosen)
            }
        }
    }

    fn finish(mut self, source: &mut Source<'_>) -> Result<(Backing, R), ContentError> {
        let whole = |cause: &str| ContentError::Whole(cause.into());
        if self.midi.is_none() && !self.seen.contains(&Heading::Layer) {
            return Err(whole("the chart names no music: add a `midi FILE` or a `layer FILE` row"));
        }
        let tempo = self.tempo_map()?;
        self.pitches.sort_by_key(|&(beat, _)| beat);
        self.rows.sort();
        let end = self.end.unwrap_or_else(|| self.natural_end(&tempo));
        for difficulty in Difficulty::ALL {
            let name = difficulty.name();
            match self.rows.last_attack(difficulty) {
                None => source.warn(format!("{name} has no attacks")),
                Some(at) if at >= end => {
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
        let backing = Backing {
            title: self.title.unwrap_or_else(|| source.stem().into()),
            music,
            midi_file,
            tempo,
            has_own_tempo: !self.tempos.is_empty(),
            offset: self.offset,
            end,
            pitches: self.pitches,
        };
        Ok((backing, self.rows))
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
        let attacks = self.rows.over_at(tempo);
        let last = music.map(|length| length - self.offset).chain(attacks).max();
        end_after(last.unwrap_or_default(), tempo)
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
