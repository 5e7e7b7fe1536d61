//! A replay whose checksums are mended first, so that the bytes reach what lies behind them.

#![no_main]

use twox_hash::XxHash3_64;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut file = file.to_vec();
    let _ = reseal(&mut file);
    dacapo_fuzz::read_replay(&file);
});

/// Stops at the first chunk that runs past the end.
fn reseal(file: &mut [u8]) -> Option<()> {
    let mut link = seal(file, 0..12, 0, 8)?;
    let mut start = 20;
    loop {
        seal(file, start..start + 8, link, 4)?;
        let end = start + 12 + u32::from_le_bytes(*file[start + 4..].first_chunk()?) as usize;
        (link, start) = (seal(file, start..end, link, 8)?, end + 8);
    }
}

/// Writes `len` bytes of a range's checksum after it.
fn seal(file: &mut [u8], range: std::ops::Range<usize>, link: u64, len: usize) -> Option<u64> {
    let sum = XxHash3_64::oneshot_with_seed(link, file.get(range.clone())?);
    file.get_mut(range.end..range.end + len)?.copy_from_slice(&sum.to_le_bytes()[..len]);
    Some(sum)
}
