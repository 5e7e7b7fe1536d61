//! The most that a replay may hold. A file that claims more is rejected before anything is allocated
//! for it, and a recorder that would pass a limit stops with a warning.

use dacapo_sim::TICKS_PER_SECOND;

/// Ticks in a run: 100 hours.
pub const TICKS_MAX: u32 = 100 * 3600 * TICKS_PER_SECOND;

/// Bytes of one state, unpacked.
pub const STATE_BYTES_MAX: u32 = 64 << 20;

/// Bytes of content, unpacked.
pub const CONTENT_BYTES_MAX: u32 = 128 << 20;

/// Bytes of a chunk that holds content, a keyframe or something skippable.
pub const LARGE_CHUNK_BYTES_MAX: u32 = 130 << 20;

/// Bytes of any other chunk.
pub const SMALL_CHUNK_BYTES_MAX: u32 = 1 << 20;

/// Edits in one tick.
pub const EDITS_PER_TICK_MAX: usize = 64;
