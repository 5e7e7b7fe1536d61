//! How large the arena, a song and a file may be.

use dacapo_sim::{ContentError, Fx, Seconds, fx};

/// The arena is a circle of this radius round (0, 0).
pub const ARENA_RADIUS: Fx = fx(300);
/// The longest song. A level goes on for a few seconds after its song's last note.
pub const SONG_MAX: Seconds = Seconds::whole(2 * 3600);
pub const LEVEL_MAX: Seconds = Seconds::whole(2 * 3600 + 60);
/// The most attacks that are announced or under way at one time.
pub const ATTACKS_AT_ONCE_MAX: usize = 400;

/// The limit for a MIDI file or a chart. Recordings have the host's.
pub const BYTES_MAX: usize = 16 << 20;

pub fn check_size(bytes: &[u8]) -> Result<(), ContentError> {
    if bytes.len() <= BYTES_MAX {
        return Ok(());
    }
    Err(ContentError::Whole(format!("it has {} bytes, and the limit is 16 MiB", bytes.len())))
}
