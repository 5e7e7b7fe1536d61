//! A place in a MIDI file, so that every error can name its byte.

use dacapo_sim::ContentError;

#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    pub rest: &'a [u8],
    pub offset: usize,
}

impl<'a> Bytes<'a> {
    pub fn error(&self, cause: impl Into<String>) -> ContentError {
        ContentError::AtByte { offset: self.offset, cause: cause.into() }
    }

    /// The next `len` bytes, which are `what`.
    pub fn take(&mut self, len: usize, what: &str) -> Result<Self, ContentError> {
        let Some(taken) = self.rest.get(..len) else {
            let left = self.rest.len();
            return Err(
                self.error(format!("{what} is cut short: it needs {len} bytes, and has {left}"))
            );
        };
        let taken = Self { rest: taken, offset: self.offset };
        self.skip(len);
        Ok(taken)
    }

    /// Moves past bytes that are known to be there.
    pub fn skip(&mut self, len: usize) {
        self.rest = &self.rest[len..];
        self.offset += len;
    }

    /// A big-endian number of `len` bytes, up to four.
    pub fn number(&mut self, len: usize, what: &str) -> Result<u32, ContentError> {
        Ok(self.take(len, what)?.rest.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
    }

    pub fn byte(&mut self, what: &str) -> Result<u8, ContentError> {
        Ok(self.take(1, what)?.rest[0])
    }

    /// Seven bits to a byte, where the top bit says that more follow.
    pub fn variable(&mut self, what: &str) -> Result<u32, ContentError> {
        let start = *self;
        let mut sum = 0;
        for _ in 0..4 {
            let byte = self.byte(what)?;
            sum = sum << 7 | u32::from(byte & 0x7f);
            if byte < 0x80 {
                return Ok(sum);
            }
        }
        Err(start.error(format!("{what} has more than four bytes")))
    }
}
