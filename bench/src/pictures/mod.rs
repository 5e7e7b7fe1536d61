//! Painting pictures, beside other renderers that run on a processor.

pub mod circles;
pub mod frames;
pub mod sprites;
mod vello;

use std::num::NonZeroUsize;

use dacapo_media::Canvas;
use dacapo_sim::picture::Size;

const FULL_HD: Size = Size::new(1920, 1080);
/// As in a window of the `dacapo` program, and as vello_cpu would choose.
const THREADS_MAX: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// How many threads each side may use.
fn threads() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN).min(THREADS_MAX)
}

/// The two sides' edges are soft in slightly different ways, so their channels may differ by `most` of 255
/// on average. `theirs` has red, green, blue and alpha.
fn assert_alike(ours: &Canvas, theirs: &[u8], most: f64) {
    let theirs = theirs.chunks(4).flat_map(|pixel| &pixel[..3]);
    let differences = ours.to_rgb().into_iter().zip(theirs).map(|(a, &b)| f64::from(a.abs_diff(b)));
    let mean = differences.sum::<f64>() / (3 * ours.pixels().len()) as f64;
    assert!(mean <= most, "the two pictures differ by {mean} of 255");
}
