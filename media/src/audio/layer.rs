//! `Layer`: one recording as the mixer reads it.

use std::sync::Arc;

use super::repeat::{LoopPoints, Repeat};
use super::{Frame, Recording};

/// Sound files reach the mixer in blocks of this many frames.
pub const BLOCK_FRAMES: usize = 4096;
/// A layer holds this many blocks. Each takes the place of the one that is this many before it.
pub const SLOTS: usize = 64;

/// Decoded sound. Blocks are numbered from the start of the music, and on through every loop.
pub struct Block {
    pub number: usize,
    pub frames: [Frame; BLOCK_FRAMES],
}

pub enum Layer {
    /// All of it is in memory.
    Whole { recording: Arc<Recording>, repeat: Option<Repeat> },
    /// The desk supplies its blocks just before they are due. One that is not here is silence.
    Fed { rate: u32, slots: Vec<Option<Box<Block>>> },
}

impl Layer {
    pub fn whole(recording: Arc<Recording>, points: Option<LoopPoints>) -> Self {
        Self::Whole { repeat: points.map(|it| it.in_frames(recording.rate())), recording }
    }

    pub fn fed(rate: u32) -> Self {
        Self::Fed { rate, slots: (0..SLOTS).map(|_| None).collect() }
    }

    #[inline]
    pub fn rate(&self) -> f64 {
        f64::from(match self {
            Self::Whole { recording, .. } => recording.rate(),
            Self::Fed { rate, .. } => *rate,
        })
    }

    /// Takes a block, and returns one that is no longer needed.
    pub fn supply(&mut self, block: Box<Block>) -> Option<Box<Block>> {
        match self {
            Self::Whole { .. } => Some(block),
            Self::Fed { slots, .. } => slots[block.number % SLOTS].replace(block),
        }
    }

    #[inline]
    pub fn frame(&self, index: i64) -> Frame {
        let Ok(place) = usize::try_from(index) else { return [0.0; 2] };
        match self {
            Self::Whole { recording, repeat } => {
                recording.stereo_frame(repeat.map_or(index, |it| it.frame_at(index)))
            }
            Self::Fed { slots, .. } => match &slots[place / BLOCK_FRAMES % SLOTS] {
                Some(block) if block.number == place / BLOCK_FRAMES => {
                    block.frames[place % BLOCK_FRAMES]
                }
                _ => [0.0; 2],
            },
        }
    }
}
