//! What both rules versions draw alike, from plain values.

pub mod buildings;
pub mod ground;
pub mod stage;
