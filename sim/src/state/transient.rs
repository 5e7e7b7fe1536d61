//! `Transient`: working memory within the state.

use super::{DecodeError, Decoder, EditError, Sink, State, Tree};

/// It has no bytes, and a copy begins empty. So it must be cleared before each use, and that is why
/// games cannot have one.
#[derive(Debug, Default)]
pub struct Transient<T>(pub T);

impl<T: Default> Clone for Transient<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Default> State for Transient<T> {
    fn encode(&self, _: &mut impl Sink) {}

    fn decode(_: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(Self::default())
    }

    fn decode_in_place(&mut self, _: &mut Decoder<'_>) -> Result<(), DecodeError> {
        Ok(())
    }

    fn inspect(&self) -> Tree {
        Tree::leaf(&"-")
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
