//! Chooses between a tempo, its half and its double, once for each stretch between two jumps.

use super::likeness::{Fit, OCTAVE, TEMPOS};
use super::path;

/// What may be added to the tempos of a stretch.
const SHIFTS: [i32; 4] = [-(OCTAVE as i32), 0, OCTAVE as i32, 2 * OCTAVE as i32];
/// What a step costs for each tempo that it lies outside the range.
const OUTSIDE_COST: f32 = 0.05;
/// A tempo that is further outside than this is halved or doubled, even within a stretch.
const OUTSIDE_MAX: i32 = 4;
/// Stretches choose together if they are within this many tempos, and this many stretches.
const SAME_TEMPOS: i32 = 8;
const NEAR_STRETCHES: usize = 8;
/// What a jump costs for the square of its size in octaves.
const LEAP_COST: f32 = 4.0;

/// The steps between two jumps.
pub struct Stretch {
    /// The tempo of each step, which may be whole octaves out. There is at least one.
    tempos: Vec<i32>,
    median: i32,
    /// For each shift, how likely a person is to tap it, summed over the steps.
    merits: [f32; SHIFTS.len()],
}

impl Stretch {
    pub fn new(tempos: Vec<i32>, fits: &[[Fit; TEMPOS]]) -> Self {
        let merits = SHIFTS.map(|shift| {
            let merit = |(tempo, fits): (&i32, &[Fit; TEMPOS])| {
                let inside = (tempo + shift).clamp(0, TEMPOS as i32 - 1);
                fits[inside as usize].tapped - OUTSIDE_COST * (tempo + shift - inside).abs() as f32
            };
            tempos.iter().zip(fits).map(merit).sum()
        });
        let median = *tempos.clone().select_nth_unstable(tempos.len() / 2).1;
        Self { tempos, median, merits }
    }

    /// The merit of a shift, as judged by all those of some stretches that share its tempo.
    fn merit_among(&self, stretches: &[Self], shift: i32) -> f32 {
        let mut sum = 0.0;
        let mut steps = 0;
        for other in stretches {
            let is_same =
                |own: &i32| (other.median + own - self.median - shift).abs() <= SAME_TEMPOS;
            if let Some(same) = SHIFTS.iter().position(is_same) {
                sum += other.merits[same];
                steps += other.tempos.len();
            }
        }
        sum / steps as f32 * self.tempos.len() as f32
    }
}

/// The tempo of each step.
pub fn choose(stretches: &[Stretch]) -> Vec<i32> {
    let mut scores = [0.0; SHIFTS.len()];
    let mut origins = Vec::new();
    let mut before = None;
    for (index, stretch) in stretches.iter().enumerate() {
        let best = SHIFTS.map(|shift| {
            let leap =
                |earlier: i32| before.map_or(0, |it: i32| stretch.tempos[0] + shift - it - earlier);
            let cost = |earlier| LEAP_COST * (leap(earlier) as f32 / OCTAVE as f32).powi(2);
            path::best(scores.iter().zip(SHIFTS).map(|(score, earlier)| score - cost(earlier)))
        });
        let end = stretches.len().min(index + NEAR_STRETCHES + 1);
        let near = &stretches[index.saturating_sub(NEAR_STRETCHES)..end];
        scores = std::array::from_fn(|it| best[it].1 + stretch.merit_among(near, SHIFTS[it]));
        origins.push(best.map(|(from, _)| from as u8));
        before = stretch.tempos.last().copied();
    }
    let chosen = stretches.iter().zip(path::retrace(&origins, path::best(scores).0));
    chosen
        .flat_map(|(stretch, it)| stretch.tempos.iter().map(move |own| in_range(own + SHIFTS[it])))
        .collect()
}

fn in_range(tempo: i32) -> i32 {
    let octave = OCTAVE as i32;
    if tempo < -OUTSIDE_MAX {
        tempo.rem_euclid(octave)
    } else if tempo > TEMPOS as i32 + OUTSIDE_MAX {
        octave + tempo % octave
    } else {
        tempo
    }
}
