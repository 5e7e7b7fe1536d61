//! The broad phase: a grid of tall rows and narrow columns, filled by counting sort.
//!
//! Boxes are cut down to 32 bits. That settles nearly every pair; one that only just touches, or only
//! just misses, is tried exactly.

use alloc::vec::Vec;

use super::pairs::Pairs;
use super::rough::{self, Rough};
use super::rows::Rows;
use crate::math::{Circle, Rect, Vec2};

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
    pairs: Pairs,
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
        let is_faithful = self.fill(items, &bounds);
        let touch = |[a, b]: [Rough; 2], pair: [u32; 2]| {
            let [first, second] = pair.map(|index| &items[index as usize]);
            let across = (a.left < b.right) & (b.left < a.right);
            let is_sure = is_faithful & across & (a.top < b.bottom) & (b.top < a.bottom);
            (is_sure || bounds(first).touches(bounds(second))) && wanted(first, second)
        };
        self.pairs.begin(items.len());
        self.rows.visit(&self.rough, touch, |batch| self.pairs.extend(batch));
        self.pairs.sorted()
    }

    /// Every two circles that touch, in the same form.
    pub fn circles(&mut self, circles: &[Circle]) -> &[(u32, u32)] {
        let mut pairs = core::mem::take(&mut self.pairs);
        pairs.begin(circles.len());
        self.visit_circles(circles, |&it| it, |batch| pairs.extend(batch));
        self.pairs = pairs;
        self.pairs.sorted()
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
        let touch = |[a, b]: [Rough; 2], [first, second]: [u32; 2]| {
            let sum = |a: i32, b: i32| i64::from(a) + i64::from(b);
            let x = sum(a.left, a.right) - sum(b.left, b.right);
            let y = sum(a.top, a.bottom) - sum(b.top, b.bottom);
            let reach = sum(a.right, b.right) - sum(a.left, b.left);
            let square = |it: i64| it.wrapping_mul(it);
            let overlap = square(reach).wrapping_sub(square(x)).wrapping_sub(square(y));
            // It must be more than the square of the reach would grow by, if the reach grew by `DOUBT`.
            if is_faithful && overlap.abs() > DOUBT * (2 * reach + DOUBT) {
                return overlap > 0;
            }
            circle(&items[first as usize]).touches(circle(&items[second as usize]))
        };
        self.rows.visit(&self.rough, touch, each);
    }

    /// Each of the last items once, with neighbours close together.
    pub(crate) fn by_place(&self) -> impl Iterator<Item = u32> {
        self.rows.by_place(&self.rough)
    }

    /// Returns whether the rough boxes are [faithful](rough::Survey::is_faithful).
    #[inline]
    fn fill<T>(&mut self, items: &[T], bounds: impl Fn(&T) -> Rect) -> bool {
        let survey = rough::cut(items, bounds, &mut self.rough);
        self.rows.fill(&self.rough, survey);
        survey.is_faithful
    }
}
