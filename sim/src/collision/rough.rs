//! Boxes cut down to 32 bits, in units that suit their usual size.

use alloc::vec::Vec;

use multiversion::multiversion;

use crate::math::{Fx, Rect};

/// A column is 2 to this many rough units wide, and about as wide as a usual box.
pub const COLUMN_BITS: u32 = 10;
/// No rough edge is further from zero, so that any width fits in 31 bits.
const REACH: i64 = (1 << 30) - 1;

/// A box whose edges have been rounded down. Boxes that touch still do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rough {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// What some rough boxes are like, taken together.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// The least box that holds them all.
    pub around: Rough,
    pub mean_height: u64,
    /// Whether each is its exact box, rounded: none was inside out, or very far away.
    pub is_faithful: bool,
}

/// Replaces `boxes` with the `bounds` of each item.
#[inline]
pub fn cut<T>(items: &[T], bounds: impl Fn(&T) -> Rect, boxes: &mut Vec<Rough>) -> Survey {
    let sample = items.iter().step_by(items.len() / 16 + 1).map(&bounds);
    let shift = usual_bits(sample).saturating_sub(COLUMN_BITS);
    boxes.resize(items.len(), Rough::default());
    cut_each(items, bounds, shift, boxes);
    survey(boxes, cut_edge(Fx::MAX, shift).min(1 << 29))
}

#[multiversion(targets("x86_64+avx2"))]
fn cut_each<T, F: Fn(&T) -> Rect>(items: &[T], bounds: F, shift: u32, boxes: &mut [Rough]) {
    for (rough, item) in boxes.iter_mut().zip(items) {
        let Rect { min, max } = bounds(item);
        let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|it| cut_edge(it, shift));
        *rough = Rough { left, top, right, bottom };
    }
}

#[inline(always)]
fn cut_edge(edge: Fx, shift: u32) -> i32 {
    edge.to_bits().wrapping_shr(shift).clamp(-REACH, REACH) as i32
}

/// An edge as `far` from zero may have been clamped, or may overflow when it is squared.
/// Also turns a box that is inside out the right way, which keeps all that it touches.
#[multiversion(targets("x86_64+avx2"))]
fn survey(boxes: &mut [Rough], far: i32) -> Survey {
    let mut around = boxes.first().copied().unwrap_or_default();
    let mut heights = 0_u64;
    let mut narrowest = 0;
    for it in &*boxes {
        let (width, height) = (it.right.wrapping_sub(it.left), it.bottom.wrapping_sub(it.top));
        (around.left, around.top) = (around.left.min(it.left), around.top.min(it.top));
        (around.right, around.bottom) = (around.right.max(it.right), around.bottom.max(it.bottom));
        heights = heights.wrapping_add(u64::from(height as u32));
        narrowest = narrowest.min(width.min(height));
    }
    if narrowest < 0 {
        for Rough { left, top, right, bottom } in &mut *boxes {
            (*left, *right) = ((*left).min(*right), (*left).max(*right));
            (*top, *bottom) = ((*top).min(*bottom), (*top).max(*bottom));
        }
        return Survey { is_faithful: false, ..survey(boxes, far) };
    }
    let is_faithful = -far < around.left.min(around.top) && around.right.max(around.bottom) < far;
    Survey { around, mean_height: heights / boxes.len().max(1) as u64, is_faithful }
}

/// The logarithm of the geometric mean of some boxes' sizes, in steps of an `Fx`.
fn usual_bits(sample: impl ExactSizeIterator<Item = Rect>) -> u32 {
    let count = sample.len().max(1) as u32;
    let bits = sample.map(|it| it.size().x.max(it.size().y).to_bits().max(1 << 24).ilog2());
    bits.sum::<u32>() / count
}
