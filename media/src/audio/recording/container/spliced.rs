//! `Spliced`: reads a piece as if it were a file, without copying it.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;

use super::Piece;
use crate::audio::recording::Bytes;

pub struct Spliced<'a> {
    file: Bytes<'a>,
    piece: Piece,
    /// Where each of the piece's ranges ends, counting from the start of its header.
    ends: Vec<u64>,
    position: u64,
}

impl<'a> Spliced<'a> {
    pub fn new(file: &Bytes<'a>, piece: &Piece) -> Self {
        let ends = piece.ranges.iter().scan(piece.header.len() as u64, |end, range| {
            *end += range.len() as u64;
            Some(*end)
        });
        Self { file: file.clone(), piece: piece.clone(), ends: ends.collect(), position: 0 }
    }

    fn length(&self) -> u64 {
        self.ends.last().copied().unwrap_or(self.piece.header.len() as u64)
    }

    /// The bytes from the present position to the next splice.
    fn ahead(&self) -> &[u8] {
        if self.position < self.piece.header.len() as u64 {
            return &self.piece.header[self.position as usize..];
        }
        let index = self.ends.partition_point(|&end| end <= self.position);
        self.piece.ranges.get(index).map_or(&[], |range| {
            let left = (self.ends[index] - self.position) as usize;
            &self.file[range.end - left..range.end]
        })
    }
}

impl Read for Spliced<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.ahead().read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Spliced<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for Spliced<'_> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length())
    }
}
