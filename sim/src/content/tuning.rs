//! Content that is a list of named numbers, colours and sounds, with a text file of `NAME VALUE` rows.
//!
//! ```
//! use dacapo_sim::tuning::Tuning;
//! use dacapo_sim::{Color, Fx};
//!
//! dacapo_sim::tuning! {
//!     /// How the hero handles.
//!     pub struct Hero {
//!         /// Units a second.
//!         speed: 200 in 10..=900,
//!         /// At the start.
//!         lives: 3 in 1..=9,
//!         /// How much of the speed is lost in a tick,
//!         /// on ice.
//!         #[state(since = 2)]
//!         drag: Fx = 0.25 in 0..=0.9,
//!         ;
//!         /// Of the cape.
//!         cape: Color = Color::WHITE,
//!     }
//! }
//!
//! let hero = Hero::read(b"speed 350 # quicker\ncape ff0000")?;
//! assert_eq!((hero.speed, hero.lives, hero.cape), (350, 3, Color::hex(0xff0000)));
//! # Ok::<(), dacapo_sim::ContentError>(())
//! ```

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::RangeInclusive;

use super::text::{Row, Text, TextError};
use super::{ContentError, Fact, Invalid, Written};
use crate::math::Fx;

const ERRORS_MAX: usize = 20;

/// Declares a struct of numbers, each with its default and its range, and makes it [`Tuning`]. After a
/// `;` come any fields whose type is a [`Setting`]. Every field has a doc comment.
///
/// | Field | Is |
/// |---|---|
/// | `lives: 3 in 1..=9,` | An `i32` |
/// | `drag: Fx = 0.25 in 0..=0.9,` | An [`Fx`] |
/// | `cape: Color = Color::WHITE,` | A [`Setting`], after the `;` |
///
/// A field that is added later takes `#[state(since = N)]`, where N is a new rules version. Under
/// older rules it is not stored, and has its default.
#[macro_export]
macro_rules! tuning {
    (
        $(#[$attribute:meta])* $visibility:vis struct $name:ident {
            $(
                $(#[state(since = $since:literal)])?
                $(#[doc = $about:literal])+
                $(#[state(since = $since_below:literal)])?
                $field:ident:
                    $($fx:ident = $decimal:literal in $min:literal..=$max:literal)?
                    $($whole:literal in $range:expr)?,
            )*
            $(; $(
                $(#[state(since = $other_since:literal)])?
                $(#[doc = $other_about:literal])+
                $(#[state(since = $other_since_below:literal)])?
                $other:ident: $kind:ty = $usual:expr,
            )*)?
        }
    ) => {
        $(#[$attribute])*
        #[derive($crate::State, Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $visibility struct $name {
            $(
                $(#[doc = $about])+
                #[state($(since = $since,)? $(since = $since_below,)? default = Self::default().$field)]
                pub $field: $crate::tuning!(@type $($fx)?),
            )*
            $($(
                $(#[doc = $other_about])+
                #[state($(since = $other_since,)? $(since = $other_since_below,)? default = Self::default().$other)]
                pub $other: $kind,
            )*)?
        }

        impl ::core::default::Default for $name {
            fn default() -> Self {
                Self {
                    $($field: $($whole)? $($crate::tuning!(@fx $decimal))?,)*
                    $($($other: $usual,)*)?
                }
            }
        }

        impl $crate::tuning::Tuning for $name {
            fn knobs(&mut self) -> impl ::core::iter::Iterator<Item = $crate::tuning::Knob<'_>> {
                [
                    $($crate::tuning::Knob {
                        name: ::core::stringify!($field),
                        about: ::core::concat!($($about),+),
                        value:
                            $($crate::tuning::Value::Whole(&mut self.$field, $range))?
                            $($crate::tuning::Value::Decimal(
                                &mut self.$field,
                                $crate::tuning!(@fx $min)..=$crate::tuning!(@fx $max),
                            ))?,
                    },)*
                    $($($crate::tuning::Knob {
                        name: ::core::stringify!($other),
                        about: ::core::concat!($($other_about),+),
                        value: $crate::tuning::Value::Other(&mut self.$other),
                    },)*)?
                ]
                .into_iter()
            }
        }
    };
    (@type) => { i32 };
    (@type $fx:ident) => { $fx };
    (@fx $number:literal) => { const { $crate::Fx::lit(::core::stringify!($number)) } };
}

/// Within an `impl Game` whose content is a [`Tuning`], the methods that read, write, validate and describe
/// it. It may be given a further check, as `fn(&Content, &Setup) -> Result<(), Invalid>`.
#[macro_export]
macro_rules! tuned {
    ($($check:path)?) => {
        fn read_content(
            source: &mut $crate::Source<'_>,
        ) -> ::core::result::Result<Self::Content, $crate::ContentError> {
            $crate::tuning::Tuning::read(source.bytes())
        }

        fn write_content(content: &Self::Content) -> ::core::option::Option<$crate::Written> {
            ::core::option::Option::Some($crate::tuning::Tuning::written(content))
        }

        fn validate(
            content: &Self::Content,
            _setup: &$crate::Setup,
        ) -> ::core::result::Result<(), $crate::Invalid> {
            $crate::tuning::Tuning::validate(content)$(.and_then(|()| $check(content, _setup)))?
        }

        fn describe(content: &Self::Content) -> $crate::tuning::Facts {
            $crate::tuning::Tuning::facts(content)
        }
    };
}

/// What `check` says, by JSON key.
pub type Facts = Vec<(&'static str, Fact)>;

/// One field of a [`Tuning`].
#[doc(hidden)]
pub struct Knob<'a> {
    /// Its keyword.
    pub name: &'static str,
    /// One line on what it is.
    pub about: &'static str,
    /// Its value.
    pub value: Value<'a>,
}

/// The value of a [`Knob`].
#[non_exhaustive]
#[doc(hidden)]
pub enum Value<'a> {
    /// A number, with the values that it takes.
    Whole(&'a mut i32, RangeInclusive<i32>),
    /// Anything else.
    Other(&'a mut dyn Setting),
    /// A number with a fraction, and the values that it takes.
    Decimal(&'a mut Fx, RangeInclusive<Fx>),
}

/// What a row of a tuning file can hold, besides a number with a range.
pub trait Setting {
    /// Takes its value from the rest of a row.
    fn set(&mut self, row: &mut Row<'_>) -> Result<(), TextError>;

    /// Its value, as `set` reads it.
    fn text(&self) -> String;
}

/// Named values. The [`tuning!`](crate::tuning!) macro implements it.
pub trait Tuning: Clone + Default {
    /// Each field, in order. Only the macro writes this.
    fn knobs(&mut self) -> impl Iterator<Item = Knob<'_>>;

    /// Reads a file. What it leaves out has its default.
    fn read(bytes: &[u8]) -> Result<Self, ContentError> {
        let text = Text::decode(bytes);
        let mut tuning = Self::default();
        if text.rows().next().is_none() {
            return Err(ContentError::Whole("it sets nothing; rows are a name and a value".into()));
        }
        let mut knobs: Vec<_> = tuning.knobs().map(|knob| (knob, None)).collect();
        let has_own_rules = knobs.iter().any(|(knob, _)| knob.name == "rules");
        let rows: Vec<_> =
            if has_own_rules { text.rows().collect() } else { text.rows_after_rules().collect() };
        let errors = rows.into_iter().filter_map(|row| read_row(row, &mut knobs).err());
        let errors: Vec<_> = errors.take(ERRORS_MAX).collect();
        if errors.is_empty() { Ok(tuning) } else { Err(ContentError::Text(errors)) }
    }

    /// Checks the ranges, for numbers that did not come through [`read`](Self::read).
    fn validate(&self) -> Result<(), Invalid> {
        let mut copy = self.clone();
        let stray = copy.knobs().find(|knob| match &knob.value {
            Value::Whole(number, range) => !range.contains(&**number),
            Value::Decimal(number, range) => !range.contains(&**number),
            Value::Other(_) => false,
        });
        stray.map_or(Ok(()), |knob| Err(Invalid(format!("`{}` is out of range", knob.name))))
    }

    /// A file with every value, and what each is.
    fn written(&self) -> Written {
        let row = |Knob { name, about, value }: Knob<'_>| {
            let (text, span) = match value {
                Value::Whole(number, range) => (number.to_string(), span(&range)),
                Value::Decimal(number, range) => (number.to_string(), span(&range)),
                Value::Other(setting) => (setting.text(), String::new()),
            };
            format!("{name:<23} {text:<7} #{}{span}\n", about.replace('\n', " "))
        };
        Written { text: self.clone().knobs().map(row).collect::<String>(), files: Vec::new() }
    }

    /// Every value, for `check`.
    fn facts(&self) -> Facts {
        let fact = |knob: Knob<'_>| match knob.value {
            Value::Whole(number, _) => (knob.name, Fact::Number(Fx::from(*number))),
            Value::Decimal(number, _) => (knob.name, Fact::Number(*number)),
            Value::Other(setting) => (knob.name, Fact::Text(setting.text())),
        };
        self.clone().knobs().map(fact).collect()
    }
}

fn span(range: &RangeInclusive<impl Display>) -> String {
    format!(" From {} to {}.", range.start(), range.end())
}

/// Each knob has the line that set it, once one has.
fn read_row(mut row: Row<'_>, knobs: &mut [(Knob<'_>, Option<u32>)]) -> Result<(), TextError> {
    let names: Vec<_> = knobs.iter().map(|(knob, _)| knob.name).zip(0_usize..).collect();
    let name = row.field("a name")?;
    let (knob, line) = &mut knobs[name.keyword(&names)?];
    if let Some(earlier) = line.replace(row.line()) {
        return Err(name.error(format!("line {earlier} has set `{}` already", knob.name)));
    }
    match &mut knob.value {
        Value::Whole(number, range) => {
            **number = row.field("a whole number")?.number(range.clone())?;
        }
        Value::Decimal(number, range) => **number = row.field("a number")?.number(range.clone())?,
        Value::Other(setting) => setting.set(&mut row)?,
    }
    row.finish()
}

/// Any number at all. Before the `;`, one can have a range.
impl Setting for Fx {
    fn set(&mut self, row: &mut Row<'_>) -> Result<(), TextError> {
        row.field("a number")?.number(Self::MIN..=Self::MAX).map(|number| *self = number)
    }

    fn text(&self) -> String {
        self.to_string()
    }
}
