//! Work on every beat, in slices.

use crate::task::Progress;

const BEATS_PER_SLICE: usize = 512;

/// The result of some work for each of `count` beats.
pub async fn each_beat<T>(
    count: usize,
    doing: &'static str,
    progress: &Progress,
    work: impl Fn(usize) -> T,
) -> Vec<T> {
    let mut results = Vec::with_capacity(count);
    for beat in 0..count {
        results.push(work(beat));
        if results.len().is_multiple_of(BEATS_PER_SLICE) {
            progress.pause(doing, beat as u64, count as u64).await;
        }
    }
    results
}
