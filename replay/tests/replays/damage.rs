//! Accidents: cuts and flipped bits.

use std::io::Cursor;

use dacapo_replay::{Fault, Info, Playback, Verdict, VerifyOptions, verify};
use dacapo_sim::Tick;

use crate::{GAMES, check, record};

#[test]
fn a_file_cut_at_any_byte_is_truncated_with_its_prefix_verified() {
    let file = record(1, 100);
    let mut ticks = Vec::new();
    for len in 0..file.len() {
        let report = check(&file[..len]);
        assert_eq!(report.fault, Some(Fault::Truncated { offset: len as u64 }));
        ticks.extend(report.verified.map(|summary| summary.tick.0));
    }
    ticks.dedup();
    assert_eq!(ticks, [0, 30, 60, 90, 100]);
    assert_eq!(check(&file).verdict(), Verdict::Verified);
}

#[test]
fn a_file_with_any_bit_flipped_is_corrupt_at_or_before_that_byte() {
    let mut file = record(1, 100);
    for (byte, bit) in (0..file.len()).flat_map(|byte| (0..8).map(move |bit| (byte, 1 << bit))) {
        file[byte] ^= bit;
        let fault = verify(&file[..], GAMES, &VerifyOptions::default()).fault;
        assert!(
            matches!(fault, Some(Fault::Corrupt { offset, .. }) if offset <= byte as u64),
            "{byte}"
        );
        file[byte] ^= bit;
    }
}

#[test]
fn a_cut_file_plays_back_as_far_as_it_goes() {
    let file = record(1, 1000);
    let cut = &file[..file.len() * 3 / 4];
    let verified = check(cut).verified.unwrap();
    let mut playback = Playback::open(Cursor::new(cut), GAMES).unwrap();
    playback.seek(Tick(u32::MAX)).unwrap();
    assert!(verified.tick > Tick(600) && Info::read(cut).unwrap().truncated);
    assert_eq!((playback.run().tick(), playback.run().hash()), (verified.tick, verified.hash));
}

#[test]
fn playback_of_a_flipped_file_fails_or_shows_the_true_run() {
    let mut file = record(1, 700);
    let end = check(&file).verified.unwrap();
    for byte in (0..file.len()).step_by(7) {
        file[byte] ^= 16;
        if let Ok(mut playback) = Playback::open(Cursor::new(&file), GAMES)
            && playback.seek(end.tick).is_ok()
        {
            assert_eq!(playback.run().hash(), end.hash, "{byte}");
        }
        file[byte] ^= 16;
    }
}

#[test]
fn what_is_no_replay_and_what_follows_one_is_corrupt() {
    assert_eq!(check(b"MThd").fault.unwrap().to_string(), "at byte 0: this is not a replay");
    let doubled = record(1, 5).repeat(2);
    assert_eq!(check(&doubled).verdict(), Verdict::Corrupt);
}
