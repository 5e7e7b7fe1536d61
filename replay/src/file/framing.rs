//! The preamble, and the checksummed, chained frame round each chunk.

use std::io::{self, Read, Seek, SeekFrom};

use twox_hash::XxHash3_64;

use super::limits::{LARGE_CHUNK_BYTES_MAX, SMALL_CHUNK_BYTES_MAX};
use crate::Fault;

/// The newest version of the file format. This build reads every version up to it, and writes the oldest
/// that can hold a run: 2 if its game has named actions, and otherwise 1.
pub const FORMAT_VERSION: u32 = 2;

const MAGIC: [u8; 8] = *b"\x89DACAPO\n";
const PREAMBLE_LEN: usize = 20;
const HEAD_LEN: usize = 12;
const CHECKSUM_LEN: usize = 8;

/// A chunk's type. One that begins with a lower-case letter may be skipped.
pub type Kind = [u8; 4];
pub const HEADER: Kind = *b"HEAD";
pub const CONTENT: Kind = *b"CONT";
pub const TICKS: Kind = *b"TICK";
pub const KEYFRAME: Kind = *b"KEYF";
pub const FAILURE: Kind = *b"FAIL";
pub const END: Kind = *b"DONE";

/// Whether a file that begins with these bytes is meant to be a replay.
pub fn is_replay(first_bytes: &[u8]) -> bool {
    first_bytes.starts_with(&MAGIC)
}

pub fn is_skippable(kind: Kind) -> bool {
    kind[0].is_ascii_lowercase()
}

fn len_max(kind: Kind) -> u32 {
    let is_small = [HEADER, TICKS, FAILURE, END].contains(&kind);
    if is_small { SMALL_CHUNK_BYTES_MAX } else { LARGE_CHUNK_BYTES_MAX }
}

fn checksum(previous: u64, bytes: &[u8]) -> [u8; CHECKSUM_LEN] {
    XxHash3_64::oneshot_with_seed(previous, bytes).to_le_bytes()
}

/// Frames chunks, one after another.
#[derive(Default)]
pub struct Framer {
    pub offset: u64,
    chain: u64,
    frame: Vec<u8>,
}

impl Framer {
    pub fn preamble(&mut self, version: u32) -> &[u8] {
        self.frame.clear();
        self.frame.extend(MAGIC.iter().chain(&version.to_le_bytes()));
        self.seal()
    }

    pub fn chunk(&mut self, kind: Kind, payload: &[u8]) -> io::Result<&[u8]> {
        let len = u32::try_from(payload.len()).ok().filter(|&len| len <= len_max(kind));
        let len = len.ok_or_else(|| io::Error::other("a chunk is larger than a replay allows"))?;
        self.frame.clear();
        self.frame.extend(kind.iter().chain(&len.to_le_bytes()));
        let head_check = checksum(self.chain, &self.frame);
        self.frame.extend(&head_check[..4]);
        self.frame.extend(payload);
        Ok(self.seal())
    }

    fn seal(&mut self) -> &[u8] {
        let sum = checksum(self.chain, &self.frame);
        self.chain = u64::from_le_bytes(sum);
        self.frame.extend(sum);
        self.offset += self.frame.len() as u64;
        &self.frame
    }
}

/// Reads and checks frames, one after another.
pub struct Deframer<R> {
    source: R,
    pub offset: u64,
    chain: u64,
    frame: Vec<u8>,
}

impl<R: Read> Deframer<R> {
    /// Reads the preamble, and gives the format's version too.
    pub fn open(source: R) -> Result<(Self, u32), Fault> {
        let mut this = Self { source, offset: 0, chain: 0, frame: Vec::new() };
        let filled = this.fill(PREAMBLE_LEN);
        if let Some(offset) =
            this.frame.iter().zip(MAGIC).position(|(&found, magic)| found != magic)
        {
            return Err(Fault::corrupt(offset as u64, "this is not a replay"));
        }
        filled?;
        this.unseal()?;
        match u32_at(&this.frame, MAGIC.len()) {
            version @ 1..=FORMAT_VERSION => Ok((this, version)),
            version => Err(Fault::Unsupported(format!(
                "it is in replay format {version}, and this build reads formats 1 to {FORMAT_VERSION}"
            ))),
        }
    }

    /// The next chunk's kind and payload.
    pub fn next(&mut self) -> Result<(Kind, &[u8]), Fault> {
        self.frame.clear();
        self.fill(HEAD_LEN)?;
        if checksum(self.chain, &self.frame[..8])[..4] != self.frame[8..] {
            return Err(Fault::corrupt(self.offset, "a chunk's head fails its checksum"));
        }
        let kind = u32_at(&self.frame, 0).to_le_bytes();
        let len = u32_at(&self.frame, 4);
        if len > len_max(kind) {
            let offset = self.offset;
            let limit = len_max(kind);
            let cause = format!("the chunk at byte {offset} has {len} bytes; the limit is {limit}");
            return Err(Fault::Rejected(cause));
        }
        self.fill(len as usize + CHECKSUM_LEN)?;
        self.unseal()?;
        Ok((kind, &self.frame[HEAD_LEN..][..len as usize]))
    }

    /// Fails unless the file ends here.
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.frame.clear();
        match self.fill(1) {
            Ok(()) => Err(Fault::corrupt(self.offset, "there are bytes after the end mark")),
            Err(Fault::Truncated { .. }) => Ok(()),
            Err(fault) => Err(fault),
        }
    }

    /// Memory grows with the bytes that arrive, not with the length that was claimed.
    fn fill(&mut self, len: usize) -> Result<(), Fault> {
        let read = self.source.by_ref().take(len as u64).read_to_end(&mut self.frame)?;
        if read == len {
            return Ok(());
        }
        Err(Fault::Truncated { offset: self.offset + self.frame.len() as u64 })
    }

    fn unseal(&mut self) -> Result<(), Fault> {
        let (sealed, stored) = self.frame.split_at(self.frame.len() - CHECKSUM_LEN);
        let sum = checksum(self.chain, sealed);
        if sum != stored {
            let cause = format!("the next {} bytes fail their checksum", self.frame.len());
            return Err(Fault::corrupt(self.offset, cause));
        }
        self.chain = u64::from_le_bytes(sum);
        self.offset += self.frame.len() as u64;
        Ok(())
    }
}

impl<R: Read + Seek> Deframer<R> {
    /// Moves to the chunk at `offset`. The eight bytes before it are its link in the chain.
    pub fn seek(&mut self, offset: u64) -> Result<(), Fault> {
        self.chain = self.u64_at(SeekFrom::Start(offset.saturating_sub(CHECKSUM_LEN as u64)))?;
        self.offset = offset;
        Ok(())
    }

    /// Moves to where the file's last bytes say that its end mark is.
    pub fn seek_end_mark(&mut self) -> Result<(), Fault> {
        let offset = self.u64_at(SeekFrom::End(-16))?;
        self.seek(offset)
    }

    fn u64_at(&mut self, position: SeekFrom) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.source.seek(position)?;
        self.source.read_exact(&mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }
}

fn u32_at(bytes: &[u8], start: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[start + index]))
}
