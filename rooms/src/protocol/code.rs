//! The short code that names a room.

use std::fmt::{self, Write};

/// No two look alike, and with no vowels they spell no words.
const ALPHABET: &[u8; 21] = b"CDFHJKMNPQRTVWXY34679";
const LENGTH: usize = 6;

/// A room's code, such as `KMT-4XW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code([u8; LENGTH]);

impl Code {
    /// The code that a random number picks. The number is so large that no code is favoured.
    pub fn of_number(mut number: u128) -> Self {
        let base = ALPHABET.len() as u128;
        Self(std::array::from_fn(|_| {
            let digit = number % base;
            number /= base;
            ALPHABET[digit as usize]
        }))
    }

    /// Reads a code as a person types it: in any case, with or without spaces and dashes.
    pub fn read(text: &str) -> Option<Self> {
        // A chat program may have turned the dash into a longer one.
        let is_dash = |it: char| matches!(it, '-' | '\u{2010}'..='\u{2015}');
        let mut typed = text.chars().filter(|&it| !it.is_whitespace() && !is_dash(it));
        let mut code = [0; LENGTH];
        for place in &mut code {
            let symbol = u8::try_from(typed.next()?.to_ascii_uppercase()).ok()?;
            *place = ALPHABET.contains(&symbol).then_some(symbol)?;
        }
        typed.next().is_none().then_some(Self(code))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &symbol) in self.0.iter().enumerate() {
            if index == LENGTH / 2 {
                f.write_char('-')?;
            }
            f.write_char(symbol.into())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_in_any_case_and_with_any_spacing() {
        for typed in ["KMT-4XW", "kmt4xw", " kMt 4xw\n", "KMT\u{2013}4XW"] {
            assert_eq!(Code::read(typed).unwrap().to_string(), "KMT-4XW");
        }
    }

    #[test]
    fn other_lengths_and_look_alike_letters_are_no_code() {
        for typed in ["", "KMT-4X", "KMT-4XWW", "KMT-4X0", "KMT-4XO", "KMT-4X1", "KMT-4X\u{157}"] {
            assert_eq!(Code::read(typed), None, "{typed}");
        }
    }

    #[test]
    fn every_place_of_a_code_depends_on_the_number() {
        assert_eq!(Code::of_number(0).to_string(), "CCC-CCC");
        assert_eq!(Code::of_number(21u128.pow(6) - 1).to_string(), "999-999");
    }
}
