//! Coverage masks, kept so that a small shape that is drawn often is worked out once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::lanes::LANES_MAX;

/// Masks are made for this many positions within a pixel, on each axis.
pub const SUBPIXELS: f32 = 4.0;
/// A cache that has grown past this starts again.
const BYTES_MAX: usize = 16 << 20;

/// How much of each pixel a shape covers, from 0 to 255.
#[derive(Default)]
pub struct Mask {
    /// Its first pixel, from the shape's origin.
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// Row after row, and then room for a vector to run past the last.
    levels: Vec<u8>,
}

pub struct Masks<K> {
    by_key: HashMap<K, Arc<Mask>>,
    bytes: usize,
}

impl Mask {
    /// An empty mask, to [`cover`](Self::cover).
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, width, height, levels: vec![0; (width * height) as usize + LANES_MAX] }
    }

    pub fn bytes(&self) -> usize {
        self.levels.len()
    }

    /// A vector's worth of pixels, from one that is counted from its first.
    #[inline(always)]
    pub fn levels_from(&self, x: i32, y: i32) -> &[u8] {
        &self.levels[(y * self.width + x) as usize..][..LANES_MAX]
    }

    /// Sets a pixel, counted from its first one, to a coverage from 0 to 1.
    pub fn cover(&mut self, x: u32, y: u32, coverage: f32) {
        self.levels[(y * self.width as u32 + x) as usize] = (coverage * 255.0).round() as u8;
    }
}

impl<K: Hash + Eq> Masks<K> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> Mask) -> &Arc<Mask> {
        if self.bytes > BYTES_MAX {
            *self = Self::default();
        }
        self.by_key.entry(key).or_insert_with(|| {
            let mask = make();
            self.bytes += size_of::<(K, Mask)>() + mask.bytes();
            Arc::new(mask)
        })
    }
}

impl<K> Default for Masks<K> {
    fn default() -> Self {
        Self { by_key: HashMap::new(), bytes: 0 }
    }
}

/// The pixel that a position is in, and how many subpixels into it.
pub fn split(position: f32) -> (i32, u8) {
    let steps = (position * SUBPIXELS + 0.5_f32.copysign(position)) as i32;
    (steps.div_euclid(SUBPIXELS as i32), steps.rem_euclid(SUBPIXELS as i32) as u8)
}
