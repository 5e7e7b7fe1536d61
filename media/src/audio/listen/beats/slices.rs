//! Work on every beat, chord or hop, in slices.

use std::ops::Range;

use crate::task::Progress;

const ITEMS_PER_SLICE: usize = 512;

/// The result of some work for each of `count` items.
pub async fn each<T>(
    count: usize,
    doing: &'static str,
    progress: &Progress,
    work: impl Fn(usize) -> T,
) -> Vec<T> {
    each_of_part(0..count, count, doing, progress, work).await
}

/// The same for a `part` of a `total` amount of work. Its items are numbered from 0.
pub async fn each_of_part<T>(
    part: Range<usize>,
    total: usize,
    doing: &'static str,
    progress: &Progress,
    work: impl Fn(usize) -> T,
) -> Vec<T> {
    let mut results = Vec::with_capacity(part.len());
    for done in part {
        results.push(work(results.len()));
        if results.len().is_multiple_of(ITEMS_PER_SLICE) {
            progress.pause(doing, done as u64, total as u64).await;
        }
    }
    results
}
