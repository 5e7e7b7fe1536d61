//! Circles, boxes and segments: where they overlap, where a moving one first touches, how it
//! [`glide`](glide())s along what it hits, and which of many may touch at all. [`stock`](crate::stock) does
//! all of this for a world's bodies.
//!
//! Shapes include their edges. Nothing panics or wraps at any size; results are accurate while
//! shapes and moves stay within a billion units of the origin.
//!
//! ```
//! use dacapo_sim::collision::{Segment, Shape};
//! use dacapo_sim::{Circle, Fx, fx, vec2};
//!
//! let ball = Shape::Circle(Circle::new(vec2(0, 0), fx(10)));
//! let wall = Shape::Segment(Segment::new(vec2(510, -50), vec2(510, 50)));
//! assert_eq!(ball.overlap(wall), None);
//!
//! let impact = ball.sweep(vec2(1000, 0), wall).unwrap();
//! assert_eq!((impact.part, impact.point, impact.normal), (Fx::HALF, vec2(510, 0), vec2(-1, 0)));
//! ```

mod cells;
mod clearance;
mod glide;
mod grid;
mod overlap;
mod pairs;
mod radix;
mod rough;
mod rows;
mod scan;
mod shape;
mod slide;
mod surfaces;
mod sweep;

pub use glide::{Glide, glide};
pub use grid::Grid;
pub use overlap::Overlap;
pub use shape::{Segment, Shape};
pub use slide::{SKIN, slide};
pub use sweep::{Impact, first_impact};
