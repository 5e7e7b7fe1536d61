//! How far one moving shape is from one obstacle, and how far it can go before they touch.
//!
//! Both are convex, so a gap along any one axis proves that they are apart. The widest gap is their
//! clearance, and where there is none, the least overlap is the shortest way out.

use smallvec::{SmallVec, smallvec};

use super::overlap::depth_along;
use super::shape::Shape;
use crate::math::{Fx, Vec2, vec2};

/// A gap or an overlap of no more than this is only a touch.
pub(super) const TOUCH: Fx = Fx::ratio(1, 4096);
/// Two depths that differ by no more than this differ only by rounding.
pub(super) const ROUNDING: Fx = Fx::ratio(1, 1 << 22);
/// A thinner shape is padded to this, or it would fit the crack between two tiles.
const THICKNESS_MIN: Fx = Fx::ratio(1, 64);
/// Flat sides need two or three. The most are needed where a circle all but misses a corner.
const ADVANCES_MAX: usize = 32;

/// One of the moving shapes, and one obstacle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Clearance {
    pub shape: Shape,
    pub obstacle: Shape,
    /// The obstacle's place in the caller's list.
    pub index: usize,
    padding: Fx,
}

/// A direction away from an obstacle.
#[derive(Clone, Copy)]
pub(super) struct WayOut {
    /// Its length is 1.
    pub normal: Vec2,
    /// How far the shape must go that way to be clear. A gap is negative.
    pub depth: Fx,
}

/// Where a move ends at an obstacle.
pub(super) struct Arrival {
    /// How far along the move that is.
    pub distance: Fx,
    /// The move to there.
    pub moved: Vec2,
}

impl Clearance {
    pub fn new(shape: Shape, obstacle: Shape, index: usize) -> Self {
        let size = shape.bounds().size();
        let thickness = match shape {
            Shape::Segment(_) => Fx::ZERO,
            Shape::Circle(_) | Shape::Box(_) => size.x.min(size.y).max(Fx::ZERO),
        };
        Self { shape, obstacle, index, padding: (THICKNESS_MIN - thickness).max(Fx::ZERO) / 2 }
    }

    /// Whether the bounds allow a touch at some time in a move by `motion`.
    pub fn may_touch(&self, motion: Vec2) -> bool {
        let bounds = self.shape.bounds().grown(self.padding + TOUCH);
        bounds.union(bounds.moved(motion)).touches(self.obstacle.bounds())
    }

    /// How far the shape must go along `normal` to be clear.
    pub fn depth_along(&self, normal: Vec2) -> Fx {
        depth_along(self.shape, self.obstacle, normal) + self.padding
    }

    /// The most by which the shape can be sunk in a surface, and still count as lying on it.
    pub fn sinking_max(&self, normal: Vec2) -> Fx {
        depth_along(self.shape, self.shape, normal) / 4 + self.padding
    }

    /// Every way out that could be the shortest.
    pub fn ways_out(&self) -> SmallVec<[WayOut; 12]> {
        let mut axes: SmallVec<[Vec2; 6]> = smallvec![vec2(0, 1), vec2(1, 0)];
        for (one, other) in [(self.shape, self.obstacle), (self.obstacle, self.shape)] {
            match one {
                Shape::Box(_) => {}
                Shape::Segment(segment) => {
                    let along = segment.way().normalized();
                    axes.extend([along.perpendicular(), along]);
                }
                Shape::Circle(circle) => {
                    // Where a side is nearest, that side's own axis is the more accurate.
                    let nearest = other.core_nearest(circle.center);
                    if other.corners().any(|corner| corner == nearest) {
                        axes.push((circle.center - nearest).normalized());
                    }
                }
            }
        }
        let axes = axes.iter().filter(|&&axis| axis != Vec2::ZERO);
        let normals = axes.flat_map(|&axis| [-axis, axis]);
        normals.map(|normal| WayOut { normal, depth: self.depth_along(normal) }).collect()
    }

    /// Where the shape first touches the obstacle, if it does within `length` along `direction`.
    ///
    /// It advances until the widest gap is closed, and measures again. That never takes it too far.
    pub fn arrival(&self, direction: Vec2, length: Fx) -> Option<Arrival> {
        let mut distance = Fx::ZERO;
        for _ in 0..ADVANCES_MAX {
            let moved = direction * distance;
            let ways = Self { shape: self.shape.moved(moved), ..*self }.ways_out();
            let WayOut { normal, depth } = *ways.iter().min_by_key(|way| way.depth)?;
            if depth >= -ROUNDING {
                // Without what rounding has left over, a box lands exactly on a level floor.
                return Some(Arrival { distance, moved: moved + normal * depth.min(TOUCH) });
            }
            let closing = -direction.dot(normal);
            if closing <= Fx::ZERO {
                return None;
            }
            distance += -depth / closing;
            if distance >= length {
                return None;
            }
        }
        Some(Arrival { distance, moved: direction * distance })
    }
}
