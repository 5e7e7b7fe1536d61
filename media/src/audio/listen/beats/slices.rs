//! Work on every beat, chord or hop, in slices.

use crate::task::Progress;

const ITEMS_PER_SLICE: usize = 512;

/// The result of some work for each of `count` items.
pub async fn each<T>(
    count: usize,
    doing: &'static str,
    progress: &Progress,
    work: impl Fn(usize) -> T,
) -> Vec<T> {
    let mut results = Vec::with_capacity(count);
    for item in 0..count {
        results.push(work(item));
        if results.len().is_multiple_of(ITEMS_PER_SLICE) {
            progress.pause(doing, item as u64, count as u64).await;
        }
    }
    results
}
