//! Looks into each of ggrs's messages before ggrs does.
//!
//! ggrs 0.13 trusts its peers: it allocates whatever a run length says, and asserts on frame numbers.
//! Its messages are opaque, so their layout is mirrored here, and the version is pinned.

use bincode::Options;
use serde::Deserialize;

use super::wire::{INPUT_BYTES_MAX, INPUT_BYTES_MIN};
use super::{INPUT_DELAY_TICKS_MAX, PREDICTION_TICKS_MAX};

/// Each input follows its length.
const RECORD_BYTES_MAX: usize = 2 + INPUT_BYTES_MAX;
/// An honest peer's inputs are never further ahead of our frame. ggrs's queue holds 128.
const LEAD_MAX: i64 = 2 * (PREDICTION_TICKS_MAX + INPUT_DELAY_TICKS_MAX) as i64;
const INPUTS_MAX: usize = 128;
/// Room for a full queue of the longest inputs, however badly they pack.
const MESSAGE_BYTES_MAX: usize = 2 * INPUTS_MAX * RECORD_BYTES_MAX;

#[derive(Deserialize)]
#[expect(dead_code, reason = "what needs no check must still be read past")]
enum GgrsBody {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each player: whether they are disconnected, and their last frame.
        statuses: Vec<(bool, i32)>,
        wants_disconnect: bool,
        start_frame: i32,
        ack_frame: i32,
        runs: Vec<u8>,
    },
    InputAck(i32),
    QualityReport(i16, u128),
    /// It gives back the stamp of our report.
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

/// `frame` is the one that our session has come to.
pub fn admit(bytes: &[u8], frame: i32, players: u8) -> Option<ggrs::Message> {
    let is_frame = |it: i64| (-1..=i64::from(frame) + LEAD_MAX).contains(&it);
    let is_safe = match decode_body(bytes)? {
        GgrsBody::Input { statuses, wants_disconnect, start_frame, ack_frame, runs } => {
            // Leaving is said in a report: ggrs would roll back to play on without the player.
            !wants_disconnect
                && statuses.len() == usize::from(players)
                && statuses.iter().all(|&(is_gone, last)| !is_gone && is_frame(last.into()))
                && is_frame(ack_frame.into())
                && start_frame >= 0
                && is_frame(i64::from(start_frame) + count_inputs(&runs)? as i64 - 1)
        }
        GgrsBody::InputAck(ack_frame) => is_frame(ack_frame.into()),
        // ggrs would time it by the real clock, and multiply that in 32 bits. It needs no round trip
        // to tell who is ahead, since it compares two leads that both include it.
        GgrsBody::QualityReply(_) => false,
        GgrsBody::ChecksumReport(..) => false,
        GgrsBody::SyncRequest(_) | GgrsBody::SyncReply(_) => true,
        GgrsBody::QualityReport(..) | GgrsBody::KeepAlive => true,
    };
    is_safe.then(|| wire().deserialize(bytes).ok())?
}

/// Whether the other side cannot go on without this message of ours.
pub fn is_urgent(bytes: &[u8]) -> bool {
    matches!(decode_body(bytes), Some(GgrsBody::SyncRequest(_) | GgrsBody::Input { .. }))
}

/// The stamp of a message that begins a round trip.
pub fn ping_stamp(bytes: &[u8]) -> Option<u128> {
    if let GgrsBody::QualityReport(_, stamp) = decode_body(bytes)? { Some(stamp) } else { None }
}

/// The stamp of a message that ends one.
pub fn pong_stamp(bytes: &[u8]) -> Option<u128> {
    if let GgrsBody::QualityReply(stamp) = decode_body(bytes)? { Some(stamp) } else { None }
}

pub fn wire() -> impl Options {
    bincode::options().with_fixint_encoding()
}

fn decode_body(bytes: &[u8]) -> Option<GgrsBody> {
    let bytes = Some(bytes).filter(|bytes| bytes.len() <= MESSAGE_BYTES_MAX)?;
    wire().deserialize(bytes).ok().map(|(_magic, body): (u16, _)| body)
}

/// Unpacks run-length coding within bounds, and finds whole inputs in it.
fn count_inputs(mut runs: &[u8]) -> Option<usize> {
    let mut plain = Vec::new();
    while !runs.is_empty() {
        let head = take_varint(&mut runs)?;
        if head & 1 == 0 {
            plain.extend(runs.split_off(..head >> 1)?);
        } else {
            plain.resize(plain.len() + (head >> 2), if head & 2 == 0 { 0 } else { 0xff });
        }
        if plain.len() > INPUTS_MAX * RECORD_BYTES_MAX {
            return None;
        }
    }
    let mut rest = &plain[..];
    let mut count = 0;
    while !rest.is_empty() {
        let (length, after) = rest.split_first_chunk()?;
        let length = usize::from(u16::from_le_bytes(*length));
        rest = after
            .get(length..)
            .filter(|_| (INPUT_BYTES_MIN..=INPUT_BYTES_MAX).contains(&length))?;
        count += 1;
    }
    (count <= INPUTS_MAX).then_some(count)
}

/// Two bytes are enough for any run that can pass.
fn take_varint(bytes: &mut &[u8]) -> Option<usize> {
    match *bytes.split_off_first()? {
        only @ ..0x80 => Some(only.into()),
        low => {
            let high = *bytes.split_off_first().filter(|&&high| high < 0x80)?;
            Some(usize::from(high) << 7 | usize::from(low & 0x7f))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE_INPUT: [u8; 3] = [1 << 1, 8, 9 << 2 | 1];

    fn inputs(start_frame: i32, runs: &[u8]) -> Vec<u8> {
        let statuses = vec![(false, -1); 2];
        wire().serialize(&(7_u16, 2_u32, statuses, false, start_frame, -1, runs)).unwrap()
    }

    #[test]
    fn only_whole_inputs_for_frames_that_are_near_get_through() {
        let passes = |bytes: Vec<u8>| admit(&bytes, 100, 2).is_some();
        assert!(passes(inputs(100, &ONE_INPUT)) && passes(inputs(0, &ONE_INPUT.repeat(128))));
        for (what, bytes) in [
            ("a number that is cut short", inputs(100, &[0x80])),
            ("bytes that are not there", inputs(100, &[40 << 1, 8])),
            ("a run of 200 MiB", inputs(100, &[0x81, 0x80, 0x80, 0x90, 0x03])),
            ("too many inputs", inputs(0, &ONE_INPUT.repeat(129))),
            ("inputs that run too far ahead", inputs(100, &ONE_INPUT.repeat(60))),
            ("an input of another size", inputs(100, &[1 << 1, 3, 9 << 2 | 1])),
            ("an input with too many seats", inputs(100, &[1 << 1, 129, 0x89, 0x04])),
            ("the last frame of all", inputs(i32::MAX, &ONE_INPUT)),
            ("a frame before the first", inputs(-1, &ONE_INPUT)),
            ("a round trip since 1970", wire().serialize(&(7_u16, 5_u32, 0_u128)).unwrap()),
            ("a checksum", wire().serialize(&(7_u16, 6_u32, 0_u128, 0)).unwrap()),
            ("a list longer than memory", wire().serialize(&(7_u16, 2_u32, u64::MAX)).unwrap()),
        ] {
            assert!(!passes(bytes), "{what}");
        }
    }
}
