//! A small neural network, which says how much each frame sounds like a beat and like a downbeat.
//!
//! It is a temporal convolutional network. Each frame has a row of numbers, and each layer adds to
//! the row what it makes of that row and of two others, one earlier and one later. The layers reach
//! ever further, so that the last ones compare a frame with the bars round it.
//!
//! `media/training` makes `network.weights`, and has the same arithmetic in `network.py`.

use super::cues::CUES;
use super::slices::each_of_part;
use crate::task::Progress;

/// How many numbers a frame has between two layers.
const WIDTH: usize = 32;
/// How many frames away the two other rows of each layer are.
const REACHES: [usize; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 3, 6, 12, 24, 48, 96, 192];
/// Little-endian `i16`s, in the order in which [`Network::load`] takes them.
const WEIGHTS: &[u8; 2 * WEIGHT_COUNT] = include_bytes!("network.weights");
/// A weight of 1 is stored as this.
const WEIGHT_SCALE: f32 = 4096.0;
const WEIGHT_COUNT: usize = (CUES + 1 + REACHES.len() * (4 * WIDTH + 2)) * WIDTH + (WIDTH + 1) * 2;
/// A recording is judged in passages of this many frames, so that its length costs no memory.
const PASSAGE_FRAMES: usize = 16_384;
const DOING: &str = "Listening for the beat";

type Row = [f32; WIDTH];

/// The natural logarithms of the odds of two things.
#[derive(Clone, Copy)]
pub struct Odds {
    /// That a beat falls in the frame.
    pub beat: f32,
    /// That a beat which fell there would begin a bar.
    pub downbeat: f32,
}

/// The odds of each frame.
pub async fn judge(cues: &[[f32; CUES]], progress: &Progress) -> Vec<Odds> {
    let network = Network::load();
    let margin: usize = REACHES.iter().sum();
    let mut odds = Vec::with_capacity(cues.len());
    for start in (0..cues.len()).step_by(PASSAGE_FRAMES) {
        let first = start.saturating_sub(margin);
        let passage = &cues[first..cues.len().min(start + PASSAGE_FRAMES + margin)];
        let judged = network.judge(passage, first, cues.len(), progress).await;
        odds.extend(judged.into_iter().skip(start - first).take(PASSAGE_FRAMES));
    }
    odds
}

struct Network {
    entry: Dense<WIDTH>,
    layers: Vec<Layer>,
    exit: Dense<2>,
}

struct Layer {
    reach: usize,
    /// Takes the earlier row, the frame's own and the later one.
    compare: Dense<WIDTH>,
    conclude: Dense<WIDTH>,
}

/// Makes each of its outputs a weighted sum of its inputs.
struct Dense<const OUTPUTS: usize> {
    /// For each input, its weight in each output.
    weights: Vec<[f32; OUTPUTS]>,
    biases: [f32; OUTPUTS],
}

impl Network {
    fn load() -> Self {
        let number = |&bytes| f32::from(i16::from_le_bytes(bytes)) / WEIGHT_SCALE;
        let numbers = &mut WEIGHTS.as_chunks().0.iter().map(number);
        let entry = Dense::take(CUES, numbers);
        let layers = REACHES.map(|reach| Layer {
            reach,
            compare: Dense::take(3 * WIDTH, numbers),
            conclude: Dense::take(WIDTH, numbers),
        });
        Self { entry, layers: layers.into(), exit: Dense::take(WIDTH, numbers) }
    }

    /// The `cues` are those from the `first` frame on, of a recording that has so many `frames`.
    async fn judge(
        &self,
        cues: &[[f32; CUES]],
        first: usize,
        frames: usize,
        progress: &Progress,
    ) -> Vec<Odds> {
        let total = frames * self.layers.len();
        let mut done = first * self.layers.len();
        let mut rows: Vec<_> = cues.iter().map(|cues| self.entry.apply(cues)).collect();
        for layer in &self.layers {
            let part = done..done + rows.len();
            done = part.end;
            rows = each_of_part(part, total, DOING, progress, |it| layer.apply(&rows, it)).await;
        }
        let odds = rows.iter().map(|row| self.exit.apply(row));
        odds.map(|[beat, downbeat]| Odds { beat, downbeat }).collect()
    }
}

impl Layer {
    /// The new row of a frame. Rows beyond the ends are zeros.
    fn apply(&self, rows: &[Row], frame: usize) -> Row {
        let row = |frame: usize| rows.get(frame).copied().unwrap_or_default();
        let near = [row(frame.wrapping_sub(self.reach)), row(frame), row(frame + self.reach)];
        let mut found = self.compare.apply(near.as_flattened());
        found.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        let gains = self.conclude.apply(&found);
        std::array::from_fn(|it| rows[frame][it] + gains[it])
    }
}

impl<const OUTPUTS: usize> Dense<OUTPUTS> {
    fn take(inputs: usize, numbers: &mut impl Iterator<Item = f32>) -> Self {
        let mut row = || std::array::from_fn(|_| numbers.next().unwrap_or_default());
        Self { weights: (0..inputs).map(|_| row()).collect(), biases: row() }
    }

    fn apply(&self, inputs: &[f32]) -> [f32; OUTPUTS] {
        let mut sums = self.biases;
        for (input, weights) in inputs.iter().zip(&self.weights) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }
}
