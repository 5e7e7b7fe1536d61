//! Errors in text, and making text safe to show.

use alloc::string::String;
use core::fmt::{self, Write};

/// A mistake in a text file. Whoever opened the file puts its name in front.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct TextError {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// What was expected, and what was found.
    pub message: String,
}

/// Shows text that came from a file, with escapes in place of whatever could command a terminal or
/// reorder a line.
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaper(f), "{}", self.0)
    }
}

/// Writes text as one field, in quotes if it needs them, and [`Printable`]. A field cannot hold a
/// double quote, so each becomes a single one.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.replace(super::is_quote, "'").replace(char::REPLACEMENT_CHARACTER, "?");
        let is_plain = !text.is_empty()
            && !text.contains(char::is_whitespace)
            && !text.starts_with(['#', '/']);
        if is_plain { Printable(text).fmt(f) } else { write!(f, "\"{}\"", Printable(text)) }
    }
}

struct Escaper<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Escaper<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| match character {
            '\0'..='\u{1f}'
            | '\u{7f}'..='\u{9f}'
            | '\u{200e}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => write!(self.0, "{}", character.escape_default()),
            _ => self.0.write_char(character),
        })
    }
}

/// The one of `names` that `typed` is probably a slip for.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let edits_max = typed.len().min(9) / 3;
    let scored = names.into_iter().filter(|name| name.len().abs_diff(typed.len()) <= edits_max);
    let scored =
        scored.map(|name| (edit_distance(typed.as_bytes(), name.as_bytes(), edits_max), name));
    scored
        .filter(|&(edit_distance, _)| edit_distance <= edits_max)
        .min_by_key(|&(edit_distance, _)| edit_distance)
        .map(|(_, name)| name)
}

/// How many letters must be added, dropped, changed or swapped; anything above `budget` if more.
fn edit_distance(a: &[u8], b: &[u8], budget: usize) -> usize {
    match (a, b) {
        ([], rest) | (rest, []) => rest.len(),
        ([x, a @ ..], [y, b @ ..]) if x.eq_ignore_ascii_case(y) => edit_distance(a, b, budget),
        _ if budget == 0 => 1,
        _ => {
            let is_swap = matches!((a, b), ([w, x, ..], [y, z, ..]) if [*w, *x].eq_ignore_ascii_case(&[*z, *y]));
            let skips = [(1, 0), (0, 1), (1, 1)].into_iter().chain(is_swap.then_some((2, 2)));
            1 + skips.map(|(i, j)| edit_distance(&a[i..], &b[j..], budget - 1)).min().unwrap_or(0)
        }
    }
}
