//! What the maze's walls stop: sight, shots and tanks.

use dacapo_sim::collision::{Impact, Segment, Shape};
use dacapo_sim::{Circle, Fx, Rect, Vec2};

use crate::maze::Maze;

impl Maze {
    /// Whether no wall is between two points.
    pub(crate) fn has_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(Shape::Segment(Segment::new(from, to)))
    }

    /// Whether a shape touches no wall.
    pub(crate) fn is_clear(&self, shape: Shape) -> bool {
        let mut is_clear = true;
        self.walls_near(shape.bounds(), |wall| {
            is_clear = is_clear && !shape.touches(Shape::Box(wall));
        });
        is_clear
    }

    /// Where a moving circle first touches a wall.
    pub(crate) fn sweep(&self, circle: Circle, motion: Vec2) -> Option<Impact> {
        let mut first: Option<Impact> = None;
        self.walls_near(swept(circle, motion), |wall| {
            let impact = Shape::Circle(circle).sweep(motion, Shape::Box(wall));
            first = first.into_iter().chain(impact).min_by_key(|it| it.part);
        });
        first
    }

    /// A ray from a place, cut off at the first wall.
    pub(crate) fn clip(&self, from: Vec2, ray: Vec2) -> Vec2 {
        self.sweep(Circle::new(from, Fx::ZERO), ray).map_or(ray, |impact| ray * impact.part)
    }
}

/// The box round all the places that a moving circle passes.
pub fn swept(circle: Circle, motion: Vec2) -> Rect {
    let bounds = Shape::Circle(circle).bounds();
    bounds.union(bounds.moved(motion))
}
