//! `Streamer`: decodes a sound file on the desk's thread, a little ahead of the mixer.

use super::SoundFile;
use super::layer::{BLOCK_FRAMES, Block, SLOTS};
use super::player::Goal;
use super::recording::Reader;
use super::repeat::{LoopPoints, Repeat};
use super::resample::POSITION_MAX;

/// The mixer has the sound from this long before its present time,
const BEHIND_S: f64 = 0.05;
/// to this long after it.
const AHEAD_S: f64 = 1.0;

pub struct Streamer {
    /// Which of the source's layers it decodes.
    pub layer: usize,
    reader: Reader<'static>,
    rate: u32,
    repeat: Option<Repeat>,
    /// The number of the block that was last sent for each of the layer's slots.
    sent: [Option<usize>; SLOTS],
}

impl Streamer {
    pub fn new(layer: usize, file: &SoundFile<'static>, points: Option<LoopPoints>) -> Self {
        let reader = Reader::new(file);
        let rate = file.rate();
        Self {
            layer,
            reader,
            rate,
            repeat: points.map(|it| it.in_frames(rate)),
            sent: [None; SLOTS],
        }
    }

    /// Decodes the first block that the mixer will soon need and does not have.
    pub fn next_block(&mut self, goal: &Goal, played_s: f64) -> Option<Box<Block>> {
        let [first, last] = [played_s - BEHIND_S, played_s + AHEAD_S].map(|time_s| {
            let frame = goal.position_at(time_s) * f64::from(self.rate);
            frame.min(POSITION_MAX) as usize / BLOCK_FRAMES
        });
        let mut soon = (first..=last + 1).take(SLOTS);
        let number = soon.find(|&number| self.sent[number % SLOTS] != Some(number))?;
        self.sent[number % SLOTS] = Some(number);
        Some(self.decode(number))
    }

    fn decode(&mut self, number: usize) -> Box<Block> {
        let mut block = Box::new(Block { number, frames: [[0.0; 2]; BLOCK_FRAMES] });
        let start = number as i64 * BLOCK_FRAMES as i64;
        let repeat = self.repeat.unwrap_or(Repeat::between(0, i64::MAX));
        let mut filled = 0;
        while filled < BLOCK_FRAMES {
            let first = repeat.frame_at(start + filled as i64);
            let count = (repeat.end() - first).min((BLOCK_FRAMES - filled) as i64) as usize;
            self.reader.read(first, &mut block.frames[filled..filled + count]);
            filled += count;
        }
        block
    }
}
