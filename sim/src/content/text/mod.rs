//! The one reader behind input logs, charts and levels: rows of fields.
//!
//! Fields are split by spaces or tabs, and a part in double quotes may hold them. `#` and `//` begin
//! a comment, except inside a field. Keywords match in any letter case. UTF-8, UTF-16 and UTF-32,
//! byte-order marks and every kind of line end are all read alike.
//!
//! ```
//! use dacapo_sim::text::Text;
//!
//! let text = Text::decode(b"# kind  radius\r\nMoon  300\r\n");
//! for mut row in text.rows() {
//!     assert_eq!(row.field("a kind")?.keyword(&[("sun", 0), ("moon", 1)])?, 1);
//!     assert_eq!(row.field("a radius")?.number(1..=1000)?, 300);
//!     row.finish()?;
//! }
//! # Ok::<(), dacapo_sim::text::TextError>(())
//! ```

mod encoding;
mod error;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::RangeInclusive;
use core::str::FromStr;

pub use encoding::decode;
pub use error::{Printable, Quoted, TextError, closest};

#[doc(hidden)]
pub use crate::state::tree::clipped;

use crate::math::Fx;

/// An error quotes this many characters of a field.
const QUOTED_MAX: usize = 40;

/// A decoded text file.
#[derive(Clone, Debug)]
pub struct Text(String);

/// What is left of a line that has fields.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    rest: &'a str,
    line: u32,
    column: u32,
}

/// One field, with its place and what it is meant to be.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    text: &'a str,
    line: u32,
    column: u32,
    expected: &'a str,
}

impl Text {
    /// Decodes a file.
    pub fn decode(bytes: &[u8]) -> Self {
        Self(encoding::decode(bytes))
    }

    /// The lines that hold more than a comment.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.0.lines().zip(1..).map(|(rest, line)| Row { rest, line, column: 1 });
        rows.filter(|row| !row.is_done())
    }

    /// The same less a first row such as `rules 2`, which [has been read](crate::Source::named_rules)
    /// by the time that a game's reader is called.
    pub fn rows_after_rules(&self) -> impl Iterator<Item = Row<'_>> {
        let mut rows = self.rows().peekable();
        rows.next_if(|row| row.clone().named_rules().is_some());
        rows
    }

    /// Every line as one field, for a grid such as a map. Nothing here is a comment or a quote, and
    /// only the spaces at a line's end are dropped.
    ///
    /// ```
    /// let text = dacapo_sim::text::Text::decode(b"###\r\n#x#");
    /// let mut tiles = text.lines().flat_map(|line| line.characters("a tile"));
    /// let error = tiles.find_map(|tile| tile.keyword(&[("#", 1), (".", 0)]).err()).unwrap();
    /// assert_eq!(error.to_string(), "2:2: expected a tile (#, .), found `x`");
    /// ```
    pub fn lines(&self) -> impl Iterator<Item = Field<'_>> {
        let lines = self.0.lines().map(str::trim_end).zip(1..);
        lines.map(|(text, line)| Field { text, line, column: 1, expected: "another line" })
    }
}

impl<'a> Row<'a> {
    /// Its line, from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    pub(super) fn named_rules(mut self) -> Option<u16> {
        self.field("a name").ok().filter(|name| name.is("rules"))?;
        let rules = self.field("a rules version").ok()?.parse().ok();
        rules.filter(|_| self.is_done())
    }

    /// Whether no field is left.
    pub fn is_done(&self) -> bool {
        let rest = self.rest.trim_start();
        rest.is_empty() || rest.starts_with('#') || rest.starts_with("//")
    }

    /// The next field. `expected` says what it should be, as in "a radius", for errors.
    pub fn field(&mut self, expected: &'a str) -> Result<Field<'a>, TextError> {
        let field = self.optional_field(expected)?;
        let found = if self.rest.trim().is_empty() { "the end of the row" } else { "a comment" };
        field.ok_or_else(|| self.error(format!("expected {expected}, found {found}")))
    }

    /// The next field, if there is one.
    pub fn optional_field(&mut self, expected: &'a str) -> Result<Option<Field<'a>>, TextError> {
        if self.is_done() {
            return Ok(None);
        }
        self.skip(self.rest.len() - self.rest.trim_start().len());
        let mut is_quoted = false;
        let is_end = |character: char| {
            is_quoted ^= is_quote(character);
            character.is_whitespace() && !is_quoted
        };
        let text = &self.rest[..self.rest.find(is_end).unwrap_or(self.rest.len())];
        let field = Field { text, line: self.line, column: self.column, expected };
        if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(field.error("this is not text: save the file as UTF-8"));
        }
        if is_quoted {
            return Err(field.error("a quotation mark is not closed"));
        }
        self.skip(text.len());
        Ok(Some(field.unquoted()))
    }

    /// The rest of the row as one field, for a name that may have spaces in it and no quotes.
    pub fn words(&mut self, expected: &'a str) -> Result<Field<'a>, TextError> {
        let whole = self.rest.trim_start();
        let first = self.field(expected)?;
        if self.is_done() {
            return Ok(first);
        }
        while self.optional_field(expected)?.is_some() {}
        Ok(Field { text: &whole[..whole.len() - self.rest.len()], ..first })
    }

    /// The rest of the row as `name=value`s, in any order: for each of these names, its number if it has
    /// one.
    pub fn settings<const N: usize>(
        &mut self,
        known: [(&str, RangeInclusive<Fx>); N],
    ) -> Result<[Option<Fx>; N], TextError> {
        let names: [_; N] = core::array::from_fn(|index| (known[index].0, index));
        let mut values = [None; N];
        while let Some(field) = self.optional_field("NAME=VALUE")? {
            let (name, value) = field.split('=').ok_or_else(|| field.unexpected())?;
            let index = name.expecting("a name").keyword(&names)?;
            let number = value.expecting("a number").number(known[index].1.clone())?;
            if values[index].replace(number).is_some() {
                return Err(name.error(format!("this row has set `{}` already", known[index].0)));
            }
        }
        Ok(values)
    }

    /// Fails if a field is left.
    pub fn finish(mut self) -> Result<(), TextError> {
        self.optional_field("the end of the row")?.map_or(Ok(()), |field| Err(field.unexpected()))
    }

    /// An error at the place that has been reached.
    pub fn error(&self, message: impl Into<String>) -> TextError {
        TextError { line: self.line, column: self.column, message: message.into() }
    }

    fn skip(&mut self, len: usize) {
        let (skipped, rest) = self.rest.split_at(len);
        self.column = self.column.saturating_add(skipped.chars().count() as u32);
        self.rest = rest;
    }
}

impl<'a> Field<'a> {
    /// Its characters, without any quotes round them.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether it is `keyword`, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// The same field, with another account of what it should be.
    pub fn expecting(self, expected: &'a str) -> Self {
        Self { expected, ..self }
    }

    /// The two sides of the first `separator`, as in `key=value`.
    pub fn split(&self, separator: char) -> Option<(Self, Self)> {
        let (before, after) = self.text.split_once(separator)?;
        let column = self.column.saturating_add(before.chars().count() as u32 + 1);
        Some((Self { text: before, ..*self }, Self { text: after, column, ..*self }.unquoted()))
    }

    /// Each of its characters as a field, which should be what is `expected`.
    pub fn characters(self, expected: &'a str) -> impl Iterator<Item = Self> {
        let each = self.text.split_inclusive(|_| true).zip(self.column..=u32::MAX);
        each.map(move |(text, column)| Self { text, column, expected, ..self })
    }

    /// Its value as any type that parses.
    pub fn parse<T: FromStr>(&self) -> Result<T, TextError> {
        self.text.parse().map_err(|_| self.unexpected())
    }

    /// Its value as a number in `range`.
    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, TextError>
    where
        T: FromStr + PartialOrd + Display,
    {
        // Word processors turn a hyphen into a true minus sign.
        let number = self.text.replace('−', "-").parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let hint = if self.text.contains(',') {
                " (numbers have a decimal point, and no commas)"
            } else {
                ""
            };
            self.mismatch(&format!(" from {} to {}", range.start(), range.end()), hint)
        })
    }

    /// The value that goes with it in a table of keywords. An error lists them.
    pub fn keyword<T: Copy>(&self, table: &[(&str, T)]) -> Result<T, TextError> {
        let found = table.iter().find(|(keyword, _)| self.is(keyword));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let keywords: Vec<&str> = table.iter().map(|&(keyword, _)| keyword).collect();
            let hint = closest(self.text, keywords.iter().copied())
                .map(|name| format!("; did you mean `{name}`?"));
            self.mismatch(&format!(" ({})", keywords.join(", ")), &hint.unwrap_or_default())
        })
    }

    /// The error that says what was expected here, and what was found.
    pub fn unexpected(&self) -> TextError {
        self.mismatch("", "")
    }

    /// An error at this field.
    pub fn error(&self, message: impl Into<String>) -> TextError {
        TextError { line: self.line, column: self.column, message: message.into() }
    }

    fn mismatch(&self, detail: &str, hint: &str) -> TextError {
        let found = clipped(self.text, QUOTED_MAX);
        self.error(format!(
            "expected {}{detail}, found `{}`{hint}",
            self.expected,
            Printable(found)
        ))
    }

    fn unquoted(self) -> Self {
        let inner = self.text.strip_prefix(is_quote).and_then(|text| text.strip_suffix(is_quote));
        Self { text: inner.unwrap_or(self.text), ..self }
    }
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”')
}
