//! The parts that several screens are made of.

pub mod controls;
pub mod hints;
pub mod inspector;
pub mod pause;
pub mod theme;
