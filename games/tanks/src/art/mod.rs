//! The drawing that all rules share. It is given plain values, and knows no game's state.

pub mod banners;
pub mod base;
pub mod blasts;
pub mod gauges;
pub mod ground;
pub mod palette;
pub mod vehicles;
pub mod views;
