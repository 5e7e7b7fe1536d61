//! Memory that the stock systems use again from tick to tick.

use alloc::vec::Vec;

use super::Contact;
use super::motion::Mover;
use crate::collision::{Grid, Shape};
use crate::state::Entity;

/// Each part is cleared before it is used.
#[derive(Debug, Default)]
pub struct Scratch {
    pub actors: Vec<Entity>,
    pub grid: Grid,
    pub movers: Vec<Mover>,
    /// Pairs of solid movers, both ways round.
    pub solid_pairs: Vec<(u32, u32)>,
    pub obstacles: Vec<(Option<Entity>, Shape)>,
    pub found: Vec<Contact>,
}
