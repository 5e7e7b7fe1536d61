//! Shapes, and how they lie to each other. Nothing here knows of bodies.
//!
//! Points are subtracted before anything is multiplied, so a result is the same, bit for bit,
//! wherever in the world its shapes are.

pub mod area;
pub mod cast;
pub mod hull;
pub mod manifold;
pub mod real;
pub mod segment_tree;
pub mod separation;
pub mod shape;
pub mod vector;
