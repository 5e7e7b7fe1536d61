//! Moves solid shapes along walls, over the seams between them, and to rest in their corners.

use super::clearance::Clearance;
use super::shape::Shape;
use super::surfaces::Surfaces;
use super::sweep::Impact;
use crate::math::{Fx, Vec2};

/// A move is made of straight legs, each of which ends at an obstacle.
const LEGS_MAX: usize = 8;

/// What became of a move by [`glide`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glide {
    /// How far the shapes got.
    pub moved: Vec2,
    /// The direction to which the last leg was turned, if it was. It is zero if they were stopped.
    slide: Option<Vec2>,
}

impl Glide {
    /// What is left of the `velocity` that made the move: all of it in the open, its part along a
    /// wall that the shapes ended up sliding on, and none in a corner that stopped them.
    pub fn velocity_after(&self, velocity: Vec2) -> Vec2 {
        self.slide.map_or(velocity, |slide| slide * velocity.dot(slide))
    }
}

/// Moves `shapes` together by `motion`, up to the obstacles in their way and on along them.
///
/// - They stop touching an obstacle, with no gap, so a box fits a corridor of its own width. What
///   they only brush, by up to 1/4096 of a unit, does not stop them.
/// - They are not pushed out of an obstacle that they begin in. They can leave it, or move along it,
///   and get no deeper. Seams do not catch a shape that is sunk by up to a quarter of its size.
/// - A shape that is thinner than 1/64 of a unit, such as a point or a segment, is padded to that.
/// - They stop at the eighth obstacle that they run into in one move.
///
/// `on_impact` is told of each obstacle that turns or stops them, with its tag, in order of time.
/// It may be told of one more than once. For the new velocity, use [`Glide::velocity_after`].
///
/// ```
/// use dacapo_sim::collision::{Shape, glide};
/// use dacapo_sim::{Rect, vec2};
///
/// let floor = [0, 16, 32].map(|left| ((), Shape::Box(Rect::new(left, 16, 16, 16))));
/// let hero = Shape::Box(Rect::new(0, 0, 16, 16));
/// let velocity = vec2(1200, 300);
///
/// let step = glide([hero].into_iter(), velocity / 60, &floor, |(), _| {});
/// assert_eq!(step.moved, vec2(20, 0));
/// assert_eq!(step.velocity_after(velocity), vec2(1200, 0));
/// ```
pub fn glide<T: Copy>(
    shapes: impl Iterator<Item = Shape> + Clone,
    motion: Vec2,
    obstacles: &[(T, Shape)],
    mut on_impact: impl FnMut(T, Impact),
) -> Glide {
    let mut result = Glide { moved: Vec2::ZERO, slide: None };
    if motion == Vec2::ZERO {
        return result;
    }
    let wanted = motion.normalized();
    let mut part_left = Fx::ONE;
    for _ in 0..LEGS_MAX {
        let clearances = clearances(shapes.clone(), result.moved, obstacles);
        let surfaces = Surfaces::find(clearances.clone());
        // Each leg turns the whole motion, and not the last leg's. So every leg makes headway, and
        // none climbs out of a corner for the next move to fall back in.
        result.slide = (!surfaces.allow(wanted)).then(|| surfaces.best_slide(wanted));
        if let Some(slide) = result.slide {
            for (index, impact) in surfaces.impacts(wanted, slide, Fx::ONE - part_left) {
                on_impact(obstacles[index].0, impact);
            }
        }
        let leg = result.velocity_after(motion) * part_left;
        if leg == Vec2::ZERO {
            break;
        }
        let (direction, length) = (result.slide.unwrap_or(wanted), leg.length());
        let ahead = clearances.filter(|it| it.may_touch(leg) && !surfaces.lets_past(it, direction));
        let arrivals = ahead.filter_map(|it| it.arrival(direction, length));
        let Some(first) = arrivals.min_by_key(|arrival| arrival.distance) else {
            result.moved += leg;
            break;
        };
        result.moved += first.moved;
        part_left *= Fx::ONE - first.distance / length;
    }
    result
}

/// Each of the shapes, once it has `moved`, with each obstacle.
fn clearances<T>(
    shapes: impl Iterator<Item = Shape> + Clone,
    moved: Vec2,
    obstacles: &[(T, Shape)],
) -> impl Iterator<Item = Clearance> + Clone {
    shapes.flat_map(move |shape| {
        let obstacles = obstacles.iter().enumerate();
        obstacles.map(move |(index, it)| Clearance::new(shape.moved(moved), it.1, index))
    })
}
