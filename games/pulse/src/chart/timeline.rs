//! `Timeline`: all that happens in a chart, and the rows that say so.

use std::fmt::{self, Write};
use std::mem::discriminant;
use std::ops::RangeInclusive;

use dacapo_sim::text::{Field, Quoted, Row, TextError};
use dacapo_sim::{Beat, Fx, Invalid, Seconds, State, TempoMap, fx};

use super::attack::{Attack, Plan};
use super::palette::Palette;
use super::read::Rows;
use super::section::Section;
use super::setting::{self, BEAT, LIFE, Setting, Settings, are_in_range, written_row};
use crate::options::Difficulty;

/// Beats in a bar.
pub const BAR: RangeInclusive<Fx> = Fx::ratio(1, 8)..=fx(64);
const SECTIONS_MAX: usize = 9999;
const CAPTION_LETTERS_MAX: usize = 120;

/// Each list is in order of its beats.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// How many a ship starts with, if the chart says.
    pub lives: Option<u8>,
    pub sections: Vec<Section>,
    /// From each of these beats on, the length of a bar. Before any, that is four beats.
    pub metres: Vec<(Beat, Beat)>,
    pub palettes: Vec<(Beat, Palette)>,
    pub captions: Vec<Caption>,
    /// The attacks of each difficulty.
    pub levels: [Vec<Attack>; 3],
}

/// Words for the player.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub at: Beat,
    pub life: Beat,
    pub words: String,
}

impl Caption {
    const USUAL: Self = Self { at: Beat::ZERO, life: Beat::whole(8), words: String::new() };

    fn settings(&mut self) -> Settings<'_> {
        vec![("life", Setting::Number(&mut self.life.0, LIFE))]
    }
}

impl Timeline {
    /// How many sections have begun by a `beat`.
    pub fn sections_begun(&self, beat: Beat) -> usize {
        self.sections.partition_point(|section| section.at <= beat)
    }

    /// The first palette also holds before its beat.
    pub fn palette_at(&self, beat: Beat) -> Palette {
        let begun = self.palettes.partition_point(|&(from, _)| from <= beat);
        self.palettes.get(begun.saturating_sub(1)).map_or(Palette::USUAL, |&(_, palette)| palette)
    }

    /// How many beats it is since the last downbeat.
    pub fn beat_of_bar(&self, beat: Beat) -> Fx {
        let begun = &self.metres[..self.metres.partition_point(|&(from, _)| from <= beat)];
        let (from, bar) = begun.last().copied().unwrap_or((Beat::ZERO, Beat::whole(4)));
        let since = (beat - from).0;
        since - bar.0 * (since / bar.0).floor()
    }

    /// Checks all but the attacks.
    pub fn validate(&self, end: Beat) -> Result<(), Invalid> {
        if let Some(Section { at, .. }) = self.sections.iter().find(|section| section.at >= end) {
            return Err(Invalid(format!(
                "the section at beat {at} is not before the end, at beat {end}"
            )));
        }
        let is_section_valid = |section: &Section| {
            section.at >= Beat::ZERO && are_in_range(&section.clone().settings())
        };
        let is_caption_valid = |caption: &Caption| {
            LIFE.contains(&caption.life.0) && caption.words.chars().count() <= CAPTION_LETTERS_MAX
        };
        Invalid::unless(self.sections.iter().all(is_section_valid), "each section is in range")?;
        Invalid::unless(
            self.sections.is_sorted_by(|a, b| a.at < b.at),
            "each section has a beat of its own",
        )?;
        Invalid::unless(self.captions.iter().all(is_caption_valid), "each caption is in range")?;
        let is_metre_valid =
            |(from, bar): &(Beat, Beat)| BEAT.contains(&from.0) && BAR.contains(&bar.0);
        Invalid::unless(self.metres.iter().all(is_metre_valid), "each bar's length is in range")?;
        let is_palette_valid =
            |&(_, mut palette): &(Beat, Palette)| are_in_range(&palette.settings());
        Invalid::unless(self.palettes.iter().all(is_palette_valid), "each colour is opaque")?;
        let is_in_order = self.metres.is_sorted_by_key(|metre| metre.0)
            && self.palettes.is_sorted_by_key(|palette| palette.0)
            && self.captions.is_sorted_by_key(|caption| caption.at);
        Invalid::unless(is_in_order, "the bars, palettes and captions are in order")
    }

    /// The rows that hold for all difficulties.
    pub fn write_shared_rows(&self, text: &mut String) -> fmt::Result {
        self.lives.iter().try_for_each(|lives| writeln!(text, "lives {lives}"))?;
        for (from, bar) in &self.metres {
            writeln!(text, "{from} bar {bar}")?;
        }
        writeln!(text)?;
        for &(at, mut palette) in &self.palettes {
            let mut usual = Palette::USUAL;
            writeln!(
                text,
                "{}",
                written_row(at, "palette", &palette.settings(), &usual.settings())
            )?;
        }
        for mut section in self.sections.iter().copied() {
            let mut usual = Section::USUAL;
            writeln!(
                text,
                "{}",
                written_row(section.at, "section", &section.settings(), &usual.settings())
            )?;
        }
        for mut caption in self.captions.iter().cloned() {
            let mut usual = Caption::USUAL;
            let kind = format!("say     {}", Quoted(&caption.words));
            writeln!(
                text,
                "{}",
                written_row(caption.at, &kind, &caption.settings(), &usual.settings())
            )?;
        }
        Ok(())
    }

    pub fn write_level(&self, text: &mut String, difficulty: Difficulty) -> fmt::Result {
        for mut attack in self.levels[difficulty as usize].iter().cloned() {
            let is_own = |(_, plan): &(_, Plan)| discriminant(plan) == discriminant(&attack.plan);
            let (kind, plan) = Plan::kinds().into_iter().find(is_own).ok_or(fmt::Error)?;
            let mut usual = Attack { at: attack.at, tone: 1, plan };
            writeln!(
                text,
                "{}",
                written_row(attack.at, kind, &attack.settings(), &usual.settings())
            )?;
        }
        Ok(())
    }

    /// Returns false if its beat has one already.
    fn add_section(&mut self, section: Section) -> bool {
        let Err(index) = self.sections.binary_search_by_key(&section.at, |own| own.at) else {
            return false;
        };
        self.sections.insert(index, section);
        true
    }

    fn read_caption(&mut self, at: Beat, row: &mut Row<'_>) -> Result<(), TextError> {
        let words = row.field("words, in double quotes")?;
        if words.text().chars().count() > CAPTION_LETTERS_MAX {
            return Err(words.error(format!("the limit is {CAPTION_LETTERS_MAX} characters")));
        }
        let mut caption = Caption { at, words: words.text().into(), ..Caption::USUAL };
        setting::read(caption.settings(), row)?;
        self.captions.push(caption);
        Ok(())
    }
}

impl Rows for Timeline {
    const HEADING: Option<&str> = Some("lives");

    fn read_heading(&mut self, row: &mut Row<'_>) -> Result<(), TextError> {
        row.field("a number of lives")?.number(1..=9).map(|lives| self.lives = Some(lives))
    }

    fn keywords() -> Vec<&'static str> {
        let attacks = Plan::kinds().map(|(keyword, _)| keyword);
        [&attacks[..], &["section", "bar", "palette", "say"]].concat()
    }

    fn read(
        &mut self,
        at: Beat,
        keyword: Field<'_>,
        row: &mut Row<'_>,
        difficulties: &[Difficulty],
    ) -> Result<(), TextError> {
        if let Some((_, plan)) = Plan::kinds().into_iter().find(|(kind, _)| keyword.is(kind)) {
            let mut attack = Attack { at, tone: 1, plan };
            setting::read(attack.settings(), row)?;
            if !attack.shots_fit() {
                return Err(row.error("its last shot is after the end of its `life`"));
            }
            difficulties.iter().for_each(|&it| self.levels[it as usize].push(attack.clone()));
        } else if keyword.is("section") {
            let mut section = Section { at, ..Section::USUAL };
            setting::read(section.settings(), row)?;
            if self.sections.len() == SECTIONS_MAX {
                return Err(keyword.error(format!("a chart has at most {SECTIONS_MAX} sections")));
            } else if !self.add_section(section) {
                return Err(keyword.error(format!("beat {at} has a section already")));
            }
        } else if keyword.is("palette") {
            let mut palette = Palette::USUAL;
            setting::read(palette.settings(), row)?;
            self.palettes.push((at, palette));
        } else if keyword.is("bar") {
            self.metres.push((at, Beat(row.field("the beats in a bar")?.number(BAR)?)));
        } else {
            self.read_caption(at, row)?;
        }
        Ok(())
    }

    fn sort(&mut self) {
        self.metres.sort_by_key(|metre| metre.0);
        self.palettes.sort_by_key(|palette| palette.0);
        self.captions.sort_by_key(|caption| caption.at);
        self.levels.iter_mut().for_each(|attacks| attacks.sort_by_key(|attack| attack.at));
    }

    fn last_attack(&self, difficulty: Difficulty) -> Option<Beat> {
        self.levels[difficulty as usize].last().map(|attack| attack.at)
    }

    fn over_at(&self, tempo: &TempoMap) -> Option<Seconds> {
        let attacks = self.levels.iter().flatten().map(|attack| attack.leaves(tempo));
        let sections = self.sections.iter().map(|section| tempo.seconds_at(section.at));
        attacks.chain(sections).max()
    }
}
