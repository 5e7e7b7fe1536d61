//! The rules.

pub mod aim;
pub mod bursts;
pub mod camera;
pub mod flight;
pub mod lasers;
pub mod salvos;
pub mod waves;
