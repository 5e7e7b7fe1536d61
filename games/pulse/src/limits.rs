//! How large the arena, a song and a file may be.

use dacapo_sim::{Beat, ContentError, Fx, Invalid, Seconds, TempoMap, fx};

/// The arena is a circle of this radius round (0, 0).
pub const ARENA_RADIUS: Fx = fx(300);
/// The longest song. A level goes on for a few seconds after its song's last note.
pub const SONG_MAX: Seconds = Seconds::whole(2 * 3600);
pub const LEVEL_MAX: Seconds = Seconds::whole(2 * 3600 + 60);
/// The most attacks that are announced or under way at one time.
const ATTACKS_AT_ONCE_MAX: usize = 400;

/// The limit for a MIDI file or a chart. Recordings have the host's.
pub const BYTES_MAX: usize = 16 << 20;

pub fn check_size(bytes: &[u8]) -> Result<(), ContentError> {
    if bytes.len() <= BYTES_MAX {
        return Ok(());
    }
    Err(ContentError::Whole(format!("it has {} bytes, and the limit is 16 MiB", bytes.len())))
}

/// Checks the attacks of one difficulty, given the beat of each and when it leaves. One that found no
/// room among the entities would silently not happen.
pub fn check_attacks(
    attacks: impl Iterator<Item = (Beat, Seconds)>,
    tempo: &TempoMap,
    warning: Seconds,
) -> Result<(), Invalid> {
    let (beats, mut leavings): (Vec<Beat>, Vec<Seconds>) = attacks.unzip();
    Invalid::unless(beats.is_sorted(), "the attacks are in order")?;
    leavings.sort();
    let crowded = beats.iter().enumerate().find(|&(index, &at)| {
        let announced = tempo.seconds_at(at) - warning;
        index.saturating_sub(leavings.partition_point(|&left| left < announced))
            >= ATTACKS_AT_ONCE_MAX
    });
    crowded.map_or(Ok(()), |(_, at)| {
        Err(Invalid(format!("more than {ATTACKS_AT_ONCE_MAX} attacks overlap at beat {at}")))
    })
}
