//! Finds the tempo at each moment.
//!
//! Music fits half and twice its tempo almost as well as the tempo itself. So the tempo is first
//! followed round a circle of one octave, on which those are all one class. Then each stretch
//! between two jumps takes one octave as a whole.

use super::accents::Accents;
use super::likeness::{self, Fit, HOPS_PER_STEP, OCTAVE, REACH_STEPS, TEMPOS};
use super::octaves::{self, Stretch};
use super::path;
use crate::task::Progress;

/// The tempo glides by up to this many classes in a step. A larger change is a jump.
const GLIDE_CLASSES: usize = 6;
const GLIDE_COST: f32 = 0.04;
const JUMP_COST: f32 = 3.0;
/// A jump by 3:2 or 4:3 costs this much more, since a dotted rhythm looks like one.
const DOTTED_COST: f32 = 2.0;
/// A tempo is steady if it changes by less than this part within so many steps.
const STEADY_SHARE: f32 = 0.015;
const STEADY_STEPS: usize = 12;
/// Two tempos that differ by this part lie either side of a jump.
const JUMP_SHARE: f32 = 0.14;
const STEPS_PER_SLICE: usize = 128;

/// The length of a beat at each step, in hops.
pub struct Pace(Vec<f32>);

impl Pace {
    pub async fn of(accents: &Accents, progress: &Progress) -> Self {
        let fits = likeness::fits(accents, progress).await;
        let classes = follow(&fits, progress).await;
        let period = |tempo: i32| 60.0 / likeness::bpm(tempo) / accents.hop_s as f32;
        Self(octaves::choose(&stretches(&classes, &fits)).into_iter().map(period).collect())
    }

    /// Whether the tempo holds for some seconds either side of a hop.
    pub fn is_steady(&self, hop: usize) -> bool {
        let step = hop / HOPS_PER_STEP;
        let mut near = step.saturating_sub(STEADY_STEPS)..step + STEADY_STEPS;
        near.all(|other| (self.at(other) / self.at(step) - 1.0).abs() < STEADY_SHARE)
    }

    /// The lengths that a beat may have at a hop: its own, an earlier one and a later one. They
    /// differ only near a jump, whose place is not known exactly.
    pub fn periods(&self, hop: usize) -> [f32; 3] {
        let step = hop / HOPS_PER_STEP;
        let here = self.at(step);
        let if_far = |other: f32| if (other / here).ln().abs() > JUMP_SHARE { other } else { here };
        [step, step.saturating_sub(REACH_STEPS), step + REACH_STEPS].map(|it| if_far(self.at(it)))
    }

    /// The length of a beat at a hop.
    pub fn period(&self, hop: usize) -> f32 {
        self.at(hop / HOPS_PER_STEP)
    }

    /// Whether the tempo jumps within a few seconds of a hop.
    pub fn is_near_jump(&self, hop: usize) -> bool {
        let [_, earlier, later] = self.periods(hop);
        earlier != later
    }

    fn at(&self, step: usize) -> f32 {
        self.0[step.min(self.0.len() - 1)]
    }
}

/// The shortest way round the circle from one class to another.
fn turn(from: usize, to: usize) -> i32 {
    ((to + OCTAVE + OCTAVE / 2 - from) % OCTAVE) as i32 - OCTAVE as i32 / 2
}

/// What it costs to move so many classes in one step.
fn cost(classes: usize) -> f32 {
    let is_dotted = (classes as f32 - OCTAVE as f32 * (4.0_f32 / 3.0).log2()).abs() < 2.5;
    if classes <= GLIDE_CLASSES {
        GLIDE_COST * (classes + classes * classes) as f32
    } else if is_dotted {
        JUMP_COST + DOTTED_COST
    } else {
        JUMP_COST
    }
}

/// The class of each step, on the path that fits best for what its changes cost.
async fn follow(fits: &[[Fit; TEMPOS]], progress: &Progress) -> Vec<usize> {
    let costs_to = |to| (0..OCTAVE).map(move |from| cost(turn(from, to).unsigned_abs() as usize));
    let costs: [Vec<f32>; OCTAVE] = std::array::from_fn(|to| costs_to(to).collect());
    let mut scores = [0.0; OCTAVE];
    let mut origins = Vec::with_capacity(fits.len());
    for fit in fits {
        let best = costs
            .each_ref()
            .map(|costs| path::best(scores.iter().zip(costs).map(|(score, cost)| score - cost)));
        scores = std::array::from_fn(|class| {
            best[class].1 - best[0].1 + fit[class].metre.max(fit[class + OCTAVE].metre)
        });
        origins.push(best.map(|(from, _)| from as u8));
        if origins.len().is_multiple_of(STEPS_PER_SLICE) {
            progress.pause("Choosing the tempo", origins.len() as u64, fits.len() as u64).await;
        }
    }
    path::retrace(&origins, path::best(scores).0)
}

/// Cuts the path at its jumps, and unwinds each piece from the circle.
fn stretches(classes: &[usize], mut fits: &[[Fit; TEMPOS]]) -> Vec<Stretch> {
    let glides = |&from: &usize, &to: &usize| turn(from, to).abs() <= GLIDE_CLASSES as i32;
    let stretch = |run: &[usize]| {
        let mut tempos = vec![run[0] as i32];
        for pair in run.windows(2) {
            tempos.push(tempos[tempos.len() - 1] + turn(pair[0], pair[1]));
        }
        Stretch::new(tempos, fits.split_off(..run.len()).unwrap_or_default())
    };
    classes.chunk_by(glides).map(stretch).collect()
}
