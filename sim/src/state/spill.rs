//! Where a state of megabytes is saved.
//!
//! A ring of such snapshots fits no cache. An ordinary store would first fetch each line that it is about
//! to overwrite, and hashing would fetch it again. So each piece is hashed while it is at hand, and then
//! stored past the cache. That instruction has no safe form, and this is the only `unsafe` in this crate.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hasher;

use twox_hash::XxHash3_64;

#[derive(Clone)]
pub struct Spill {
    buffer: Vec<u8>,
    len: usize,
    hasher: XxHash3_64,
}

impl Spill {
    pub fn new(buffer: Vec<u8>) -> Self {
        Self { buffer, len: 0, hasher: XxHash3_64::new() }
    }

    pub fn begin(&mut self) {
        self.len = 0;
        self.hasher = XxHash3_64::new();
    }

    pub fn write(&mut self, piece: &[u8]) {
        let start = self.len;
        self.len += piece.len();
        self.buffer.resize(self.len.max(self.buffer.len()), 0);
        copy_past_cache(piece, &mut self.buffer[start..self.len], &mut self.hasher);
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    pub fn hash(&self) -> u64 {
        self.hasher.finish()
    }
}

impl fmt::Debug for Spill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().fmt(f)
    }
}

/// Copies and hashes. The stores drain while the hash is worked out.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[expect(unsafe_code, reason = "see the top of this file")]
fn copy_past_cache(piece: &[u8], to: &mut [u8], hasher: &mut XxHash3_64) {
    use core::arch::x86_64::{_mm_loadu_si128, _mm_sfence, _mm_stream_si128};
    const LINE: usize = 64;

    let (head, to) = to.split_at_mut(to.as_ptr().align_offset(LINE).min(to.len()));
    let (first, from) = piece.split_at(head.len());
    let ((lines, tail), (sources, last)) = (to.as_chunks_mut::<LINE>(), from.as_chunks::<LINE>());
    head.copy_from_slice(first);
    tail.copy_from_slice(last);
    for (line, source) in lines.iter_mut().zip(sources) {
        for (to, from) in line.chunks_exact_mut(16).zip(source.chunks_exact(16)) {
            // SAFETY: the target has SSE2. Both are 16 bytes long, and `to` is aligned to 16. It stays
            // borrowed, and untouched, until the fence.
            unsafe {
                _mm_stream_si128(to.as_mut_ptr().cast(), _mm_loadu_si128(from.as_ptr().cast()));
            }
        }
    }
    hasher.write(piece);
    // SAFETY: the target has SSE2.
    unsafe { _mm_sfence() }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
fn copy_past_cache(piece: &[u8], to: &mut [u8], hasher: &mut XxHash3_64) {
    to.copy_from_slice(piece);
    hasher.write(piece);
}
