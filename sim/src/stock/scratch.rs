//! Memory that the stock systems use again from tick to tick.

use alloc::vec::Vec;

use super::Contact;
use super::motion::Mover;
use crate::Entity;
use crate::collision::{Grid, Shape};
use crate::state::{DecodeError, Decoder, EditError, Sink, State, Tree};

/// Each part is cleared before it is used, so none of it is state, and it has no bytes.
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

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl State for Scratch {
    fn encode(&self, _: &mut impl Sink) {}

    fn decode(_: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(Self::default())
    }

    fn inspect(&self) -> Tree {
        Tree::leaf(&"-")
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
