//! Refuses collision shapes that would take too long to merge. A thousand edges can cross a quarter of a
//! million times, and a map can repeat them in each cell.

use alloc::vec::Vec;

use dacapo_sim::Invalid;

/// Its coordinates are within ±2³⁰, so products of differences fit in 64 bits.
pub type Point = i_overlay::i_float::int::point::IntPoint<i32>;

/// The most places where an edge meets another between its ends.
const CROSSINGS_MAX: u64 = 1_000_000;
/// The check's own work: the most edges that it files under squares,
const ENTRIES_MAX: usize = 8_000_000;
/// and the most pairs of edges that share a square.
const PAIRS_MAX: u64 = 100_000_000;

#[derive(Clone, Copy)]
struct Edge {
    from: Point,
    to: Point,
}

/// Each group of polygons will be merged by itself. Edges are compared only if they are in the same
/// square of a grid, whose squares have this `side`.
pub fn check<'a>(groups: impl Iterator<Item = &'a [Vec<Point>]>, side: i32) -> Result<(), Invalid> {
    let within = |holds: bool| {
        let why = "the collision shapes of the map's tiles overlap too much to be merged";
        Invalid::when(!holds, why)
    };
    let square_of = |point: Point| (point.y.div_euclid(side), point.x.div_euclid(side));
    let mut entries_left = ENTRIES_MAX;
    let mut pairs = 0;
    let mut crossings = 0;
    for polygons in groups {
        let edges: Vec<_> = polygons.iter().flat_map(|polygon| edges_of(polygon)).collect();
        let mut entries = Vec::new();
        for (index, edge) in (0_u32..).zip(&edges) {
            let (top, left) = square_of(edge.min());
            let (bottom, right) = square_of(edge.max());
            for row in top..=bottom {
                entries.extend((left..=right).map(|column| ((row, column), index)));
                within(entries.len() <= entries_left)?;
            }
        }
        entries_left -= entries.len();
        entries.sort_unstable();
        for square in entries.chunk_by(|a, b| a.0 == b.0) {
            pairs += (square.len() as u64).pow(2) / 2;
            within(pairs <= PAIRS_MAX)?;
            for (count, &(place, index)) in square.iter().enumerate() {
                let edge = edges[index as usize];
                let others = square[..count].iter().map(|&(_, other)| edges[other as usize]);
                // Two edges may share many squares. They count in the first.
                let here =
                    others.filter(|other| edge.overlap(*other).map(square_of) == Some(place));
                crossings += here.filter(|other| edge.cuts(*other)).count() as u64;
                within(crossings <= CROSSINGS_MAX)?;
            }
        }
    }
    Ok(())
}

/// Twice the area of a triangle. It is positive if the corners run clockwise on the screen.
pub fn cross(a: Point, b: Point, c: Point) -> i64 {
    let gap = |from: i32, to: i32| i64::from(to) - i64::from(from);
    gap(a.x, b.x) * gap(a.y, c.y) - gap(a.y, b.y) * gap(a.x, c.x)
}

fn edges_of(polygon: &[Point]) -> impl Iterator<Item = Edge> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| Edge { from, to })
}

impl Edge {
    fn min(self) -> Point {
        Point::new(self.from.x.min(self.to.x), self.from.y.min(self.to.y))
    }

    fn max(self) -> Point {
        Point::new(self.from.x.max(self.to.x), self.from.y.max(self.to.y))
    }

    /// The top left corner of what the rectangles round the two have in common.
    fn overlap(self, other: Self) -> Option<Point> {
        let x = self.min().x.max(other.min().x);
        let y = self.min().y.max(other.min().y);
        let is_there = x <= self.max().x.min(other.max().x) && y <= self.max().y.min(other.max().y);
        is_there.then(|| Point::new(x, y))
    }

    /// Whether merging will split either where it meets the other.
    fn cuts(self, other: Self) -> bool {
        let has_end_inside = |a: Self, b: Self| a.is_split_by(b.from) || a.is_split_by(b.to);
        self.separates(other) && other.separates(self)
            || has_end_inside(self, other)
            || has_end_inside(other, self)
    }

    /// Whether the other's ends are on opposite sides of its line.
    fn separates(self, other: Self) -> bool {
        let side = |point| cross(self.from, self.to, point).signum();
        side(other.from) * side(other.to) < 0
    }

    fn is_split_by(self, point: Point) -> bool {
        point != self.from
            && point != self.to
            && cross(self.from, self.to, point) == 0
            && self.overlap(Self { from: point, to: point }).is_some()
    }
}
