//! Content that is a list of named whole numbers, with a text file of `NAME VALUE` rows.
//!
//! ```
//! use dacapo_sim::tuning::Tuning;
//!
//! dacapo_sim::tuning! {
//!     /// How the hero handles.
//!     pub struct Hero {
//!         /// Units a second.
//!         speed: 200 in 10..=900,
//!         /// At the start.
//!         lives: 3 in 1..=9,
//!     }
//! }
//!
//! let hero = Hero::read(b"speed 350 # quicker")?;
//! assert_eq!((hero.speed, hero.lives), (350, 3));
//! # Ok::<(), dacapo_sim::ContentError>(())
//! ```

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::text::{Row, Text, TextError};
use crate::{ContentError, Fact, Fx, Invalid, Written};

const ERRORS_MAX: usize = 20;

/// Declares a struct of `i32`s, each with its default and its range, and makes it [`Tuning`].
#[macro_export]
macro_rules! tuning {
    (
        $(#[$attribute:meta])* $visibility:vis struct $name:ident {
            $(#[doc = $about:literal] $field:ident: $default:literal in $range:expr,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive($crate::State, Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $visibility struct $name {
            $(#[doc = $about] pub $field: i32,)*
        }

        impl ::core::default::Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::tuning::Tuning for $name {
            fn knobs(&mut self) -> impl ::core::iter::Iterator<Item = $crate::tuning::Knob<'_>> {
                [$($crate::tuning::Knob {
                    name: ::core::stringify!($field),
                    about: $about,
                    range: $range,
                    value: &mut self.$field,
                }),*]
                .into_iter()
            }
        }
    };
}

/// One number of a [`Tuning`].
pub struct Knob<'a> {
    /// Its keyword.
    pub name: &'static str,
    /// One line on what it is.
    pub about: &'static str,
    /// The values that it takes.
    pub range: RangeInclusive<i32>,
    /// Its value.
    pub value: &'a mut i32,
}

/// Named numbers. The [`tuning!`](crate::tuning!) macro implements it.
pub trait Tuning: Clone + Default {
    /// Each number, in order.
    fn knobs(&mut self) -> impl Iterator<Item = Knob<'_>>;

    /// Reads a file. What it leaves out has its default.
    fn read(bytes: &[u8]) -> Result<Self, ContentError> {
        let (text, mut tuning) = (Text::decode(bytes), Self::default());
        if text.rows().next().is_none() {
            return Err(ContentError::Whole(
                "it sets nothing; rows are a name and a number".into(),
            ));
        }
        let mut knobs: Vec<_> = tuning.knobs().map(|knob| (knob, None)).collect();
        let errors = text.rows().filter_map(|row| read_row(row, &mut knobs).err());
        let errors: Vec<_> = errors.take(ERRORS_MAX).collect();
        if errors.is_empty() { Ok(tuning) } else { Err(ContentError::Text(errors)) }
    }

    /// Checks the ranges, for numbers that did not come through [`read`](Self::read).
    fn validate(&self) -> Result<(), Invalid> {
        let mut copy = self.clone();
        let stray = copy.knobs().find(|knob| !knob.range.contains(knob.value));
        stray.map_or(Ok(()), |knob| Err(Invalid(format!("`{}` is out of range", knob.name))))
    }

    /// A file with every number, and what each is.
    fn written(&self) -> Written {
        let row = |Knob { name, about, range, value }: Knob<'_>| {
            format!("{name:<24}{value:<8}#{about} From {} to {}.\n", range.start(), range.end())
        };
        Written { text: self.clone().knobs().map(row).collect::<String>(), files: Vec::new() }
    }

    /// Every number, for `check`.
    fn facts(&self) -> Vec<(&'static str, Fact)> {
        self.clone().knobs().map(|knob| (knob.name, Fact::Number(Fx::from(*knob.value)))).collect()
    }
}

/// Each knob has the line that set it, once one has.
fn read_row(mut row: Row<'_>, knobs: &mut [(Knob<'_>, Option<u32>)]) -> Result<(), TextError> {
    let names: Vec<_> = knobs.iter().map(|(knob, _)| knob.name).zip(0_usize..).collect();
    let name = row.field("a name")?;
    let (knob, line) = &mut knobs[name.keyword(&names)?];
    if let Some(earlier) = line.replace(row.line()) {
        return Err(name.error(format!("line {earlier} has set `{}` already", knob.name)));
    }
    *knob.value = row.field("a whole number")?.number(knob.range.clone())?;
    row.finish()
}
