//! The `KEY=VALUE` settings of a chart's row. One table for each kind of row serves the reader, the
//! writer and validation, so the three cannot disagree.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use dacapo_sim::text::{Field, Row, TextError};
use dacapo_sim::{Angle, Beat, Color, Fx, fx};

use super::rhythm::{Rhythm, Shot};

pub const BEAT: RangeInclusive<Fx> = fx(0)..=fx(1_000_000);
pub const OFFSET: RangeInclusive<Fx> = fx(-600)..=fx(600);
pub const PITCH: RangeInclusive<Fx> = fx(-12)..=fx(12);
pub const LIFE: RangeInclusive<Fx> = fx(0)..=fx(100_000);
pub const SPEED: RangeInclusive<Fx> = fx(40)..=fx(600);
pub const PLACE: RangeInclusive<Fx> = fx(-300)..=fx(300);
/// Degrees in a beat.
pub const SPIN: RangeInclusive<Fx> = fx(-3600)..=fx(3600);

const RATE: RangeInclusive<Fx> = Fx::ratio(1, 64)..=fx(16);
const PERCENT: RangeInclusive<u8> = 25..=250;

/// The settings of one row, by their keys.
pub type Settings<'a> = Vec<(&'static str, Setting<'a>)>;

/// A setting of one row, to read or to change.
pub enum Setting<'a> {
    Number(&'a mut Fx, RangeInclusive<Fx>),
    Angle(&'a mut Angle),
    Count(&'a mut u8, RangeInclusive<u8>),
    Word(&'a mut dyn Word),
    Color(&'a mut Color),
    /// Its key is `rate` or `shots`.
    Rhythm(&'a mut Rhythm),
}

/// An enum that a chart writes as one of a few words.
pub trait Keyword: Copy + PartialEq + 'static {
    /// What an error calls it, such as "a pattern".
    const EXPECTED: &'static str;
    const WORDS: &'static [(&'static str, Self)];
}

/// A [`Keyword`] of any type.
pub trait Word {
    fn read(&mut self, value: Field<'_>) -> Result<(), TextError>;
    fn word(&self) -> &'static str;
}

impl<K: Keyword> Word for K {
    fn read(&mut self, value: Field<'_>) -> Result<(), TextError> {
        value.expecting(K::EXPECTED).keyword(K::WORDS).map(|read| *self = read)
    }

    fn word(&self) -> &'static str {
        K::WORDS.iter().find(|(_, own)| own == self).map_or("", |(word, _)| word)
    }
}

/// Reads the rest of a row into its `settings`.
pub fn read(mut settings: Settings<'_>, row: &mut Row<'_>) -> Result<(), TextError> {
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
    Ok(())
}

/// A row that reads back to these `settings`. Those that have their `usual` values are left out.
pub fn written_row(at: Beat, kind: &str, settings: &Settings<'_>, usual: &Settings<'_>) -> String {
    let mut row = format!("{:<9} {kind:<7}", at.to_string());
    for ((key, own), (_, usual)) in settings.iter().zip(usual) {
        if own.written(key) != usual.written(key) {
            row = format!("{row} {}", own.written(key));
        }
    }
    row.trim_end().into()
}

pub fn are_in_range(settings: &Settings<'_>) -> bool {
    settings.iter().all(|(_, setting)| setting.is_in_range())
}

impl Setting<'_> {
    fn read(&mut self, key: Field<'_>, value: Field<'_>) -> Result<(), TextError> {
        let number = value.expecting("a number");
        match self {
            Self::Number(own, range) => **own = number.number(range.clone())?,
            Self::Angle(own) => **own = value.expecting("an angle in degrees").parse()?,
            Self::Count(own, range) => {
                **own = value.expecting("a whole number").number(range.clone())?;
            }
            Self::Word(own) => own.read(value)?,
            Self::Color(own) => **own = read_color(value)?,
            Self::Rhythm(own) if key.is("shots") => **own = Rhythm::Notes(read_shots(value)?),
            Self::Rhythm(own) => **own = Rhythm::Steady(number.number(RATE)?),
        }
        Ok(())
    }

    /// As `KEY=VALUE`.
    fn written(&self, key: &str) -> String {
        let value = match self {
            Self::Number(number, _) => number.to_string(),
            Self::Angle(angle) => angle.to_string().replace('°', ""),
            Self::Count(count, _) => count.to_string(),
            Self::Word(word) => word.word().into(),
            Self::Color(Color { r, g, b, .. }) => format!("{r:02x}{g:02x}{b:02x}"),
            Self::Rhythm(Rhythm::Steady(rate)) => rate.to_string(),
            Self::Rhythm(Rhythm::Notes(shots)) => {
                let shot = |&Shot { after, percent }: &Shot| match percent {
                    100 => after.to_string(),
                    _ => format!("{after}@{percent}"),
                };
                return format!("shots={}", shots.iter().map(shot).collect::<Vec<_>>().join("/"));
            }
        };
        format!("{key}={value}")
    }

    fn is_in_range(&self) -> bool {
        match self {
            Self::Number(number, range) => range.contains(&**number),
            Self::Angle(_) | Self::Word(_) => true,
            Self::Color(color) => color.a == u8::MAX,
            Self::Count(count, range) => range.contains(&**count),
            Self::Rhythm(Rhythm::Steady(rate)) => RATE.contains(rate),
            Self::Rhythm(Rhythm::Notes(shots)) => {
                shots.first().is_some_and(|first| first.after >= Beat::ZERO)
                    && shots.is_sorted_by(|a, b| a.after < b.after)
                    && shots.iter().all(|shot| PERCENT.contains(&shot.percent))
            }
        }
    }
}

/// Shots have slashes between them, since with commas `0,5` could be two shots or half a beat.
fn read_shots(list: Field<'_>) -> Result<Vec<Shot>, TextError> {
    let mut shots = Vec::<Shot>::new();
    let mut rest = Some(list);
    while let Some(list) = rest {
        let (shot, more) = list.split('/').map_or((list, None), |(shot, more)| (shot, Some(more)));
        let (after, percent) = match shot.split('@') {
            Some((after, percent)) => (after, percent.expecting("a percentage").number(PERCENT)?),
            None => (shot, 100),
        };
        let after = Beat(after.expecting("beats, with `/` between, each").number(LIFE)?);
        if shots.last().is_some_and(|last| last.after >= after) {
            return Err(shot.error("each shot must come after the one before it"));
        }
        shots.push(Shot { after, percent });
        rest = more;
    }
    Ok(shots)
}

fn read_color(value: Field<'_>) -> Result<Color, TextError> {
    let is_hex = value.text().len() == 6 && value.text().bytes().all(|it| it.is_ascii_hexdigit());
    let rgb = u32::from_str_radix(value.text(), 16).ok().filter(|_| is_hex);
    rgb.map(Color::hex).ok_or_else(|| value.expecting("a colour, such as ff2d48").unexpected())
}
