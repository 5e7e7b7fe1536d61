//! The broad phase: a grid of tall rows and narrow columns, filled by counting sort.
//!
//! Boxes are cut down to 32 bits. That settles nearly every pair; one that only just touches, or only
//! just misses, is tried exactly.

use alloc::vec::Vec;

use super::radix::Radix;
use super::rows::{COLUMN_BITS, REACH, Rough, Rows};
use crate::{Circle, Fx, Rect, Vec2};

/// Finds which of many boxes or circles touch. It is not state: results depend on the shapes alone,
/// never on the size of its cells. Keep one, and its memory is used again.
///
/// ```
/// use dacapo_sim::Rect;
/// use dacapo_sim::collision::Grid;
///
/// let boxes = [Rect::new(0, 0, 10, 10), Rect::new(50, 0, 10, 10), Rect::new(5, 5, 50, 1)];
/// assert_eq!(Grid::default().boxes(&boxes, |&it| it, |_, _| true), [(0, 2), (1, 2)]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Grid {
    rough: Vec<Rough>,
    rows: Rows,
    pairs: Vec<(u32, u32)>,
    sorters: (Radix<Rough>, Radix<(u32, u32)>),
}

impl Grid {
    /// Every two items whose `bounds` touch and that are `wanted`, by their places in the list: the
    /// earlier first, in rising order.
    #[inline]
    pub fn boxes<T>(
        &mut self,
        items: &[T],
        bounds: impl Fn(&T) -> Rect,
        wanted: impl Fn(&T, &T) -> bool,
    ) -> &[(u32, u32)] {
        let (is_faithful, item) =
            (self.fill(items, &bounds), |it: Rough| &items[it.index as usize]);
        let touch = |a: Rough, b: Rough| {
            let (first, second) = if a.index < b.index { (a, b) } else { (b, a) };
            let across = (a.left < b.right) & (b.left < a.right);
            let is_sure = is_faithful & across & (a.top < b.bottom) & (b.top < a.bottom);
            (is_sure || bounds(item(a)).touches(bounds(item(b))))
                && wanted(item(first), item(second))
        };
        self.pairs.clear();
        self.rows.visit(touch, |batch| self.pairs.extend_from_slice(batch));
        self.sorted_pairs()
    }

    /// Every two circles that touch, in the same form.
    pub fn circles(&mut self, circles: &[Circle]) -> &[(u32, u32)] {
        let mut pairs = core::mem::take(&mut self.pairs);
        pairs.clear();
        self.visit_circles(circles, |&it| it, |batch| pairs.extend_from_slice(batch));
        self.pairs = pairs;
        self.sorted_pairs()
    }

    /// The same pairs in batches, in an order that no result may depend on.
    #[inline]
    pub(crate) fn visit_circles<T>(
        &mut self,
        items: &[T],
        circle: impl Fn(&T) -> Circle,
        each: impl FnMut(&[(u32, u32)]),
    ) {
        // Each edge is less than a unit off. So twice the distance is less than 3 off, and the two
        // diameters less than 2.
        const DOUBT: i64 = 5;
        let is_faithful = self.fill(items, |it| {
            let (center, radius) = (circle(it).center, circle(it).radius);
            Rect::around(center, Vec2::new(radius, radius))
        });
        let touch = |a: Rough, b: Rough| {
            let sum = |a: i32, b: i32| i64::from(a) + i64::from(b);
            let x = sum(a.left, a.right) - sum(b.left, b.right);
            let y = sum(a.top, a.bottom) - sum(b.top, b.bottom);
            let reach = sum(a.right, b.right) - sum(a.left, b.left);
            let square = |it: i64| it.wrapping_mul(it);
            let distance = square(x).wrapping_add(square(y));
            let (is_near, is_far) =
                (distance < square((reach - DOUBT).max(0)), distance > square(reach + DOUBT));
            if is_faithful & (is_near != is_far) {
                return is_near;
            }
            circle(&items[a.index as usize]).touches(circle(&items[b.index as usize]))
        };
        self.rows.visit(touch, each);
    }

    /// Each of the last items once, with neighbours close together.
    pub(crate) fn by_place(&self) -> impl Iterator<Item = u32> {
        self.rows.by_place()
    }

    /// Returns whether every rough box is its exact one, rounded: none is inside out, or very far away.
    #[inline]
    fn fill<T>(&mut self, items: &[T], bounds: impl Fn(&T) -> Rect) -> bool {
        let sample = items.iter().step_by(items.len() / 16 + 1).map(&bounds);
        let shift = usual_bits(sample).saturating_sub(COLUMN_BITS);
        let cut = |edge: Fx| (edge.to_bits() >> shift).clamp(-REACH, REACH) as i32;
        let (mut heights, mut has_inside_out) = (0, false);
        let (mut least, mut most) = (i32::MAX, i32::MIN);
        let (mut highest, mut lowest) = (0, 0);
        self.rough.clear();
        self.rough.extend(items.iter().map(bounds).zip(0..).map(|(Rect { min, max }, index)| {
            let [left, top, right, bottom] = [cut(min.x), cut(min.y), cut(max.x), cut(max.y)];
            has_inside_out |= (min.x > max.x) | (min.y > max.y);
            // One that is inside out is turned the right way, which keeps all that it touches.
            let (left, right) = (left.min(right), left.max(right));
            let (top, bottom) = (top.min(bottom), top.max(bottom));
            (least, most) = (least.min(left), most.max(right));
            (highest, lowest) = (highest.min(top), lowest.max(bottom));
            heights += u64::from(bottom.abs_diff(top));
            Rough { left, top, right, bottom, index }
        }));
        self.arrange((least, most), heights / items.len().max(1) as u64);
        let bound = cut(Fx::MAX).min(1 << 29).unsigned_abs();
        !has_inside_out && [least, most, highest, lowest].iter().all(|it| it.unsigned_abs() < bound)
    }

    fn arrange(&mut self, (least, most): (i32, i32), mean_height: u64) {
        let column =
            |x: i32| u64::from((x >> COLUMN_BITS).wrapping_sub(least >> COLUMN_BITS) as u32);
        let bits = if self.rough.is_empty() { 0 } else { u64::BITS - column(most).leading_zeros() };
        self.sorters.0.sort(&mut self.rough, bits, |it| column(it.left));
        // Rows are four to eight times as high as the mean box, so few boxes are in two.
        self.rows.deal(&self.rough, (mean_height.max(1 << COLUMN_BITS >> 1).ilog2() + 3).min(31));
    }

    fn sorted_pairs(&mut self) -> &[(u32, u32)] {
        let bits = self.rough.len().next_power_of_two().ilog2();
        let key = |&(a, b): &(u32, u32)| u64::from(a) << bits | u64::from(b);
        self.sorters.1.sort(&mut self.pairs, 2 * bits, key);
        &self.pairs
    }
}

/// The logarithm of the geometric mean of some boxes' sizes, in steps of an `Fx`.
fn usual_bits(sample: impl ExactSizeIterator<Item = Rect>) -> u32 {
    let count = sample.len().max(1) as u32;
    let bits = sample.map(|it| it.size().x.max(it.size().y).to_bits().max(1 << 24).ilog2());
    bits.sum::<u32>() / count
}
