//! Times two sides in alternate rounds, so that whatever else the machine does falls on both.

use std::fmt;
use std::time::{Duration, Instant};

const WARM_UP_ROUNDS: usize = 5;
const ROUNDS: usize = 41;

/// Two ways to do one round of the same work.
pub struct Race {
    pub peer: &'static str,
    pub ours: Box<dyn FnMut()>,
    pub theirs: Box<dyn FnMut()>,
}

/// Each side's rounds, the quickest first.
pub struct Times([Vec<Duration>; 2]);

impl Race {
    pub fn run(self) -> Times {
        let (mut sides, mut times) = ([self.ours, self.theirs], [Vec::new(), Vec::new()]);
        for round in 0..WARM_UP_ROUNDS + ROUNDS {
            for side in [round % 2, 1 - round % 2] {
                let began = Instant::now();
                sides[side]();
                times[side].extend((round >= WARM_UP_ROUNDS).then(|| began.elapsed()));
            }
        }
        times.iter_mut().for_each(|times| times.sort());
        Times(times)
    }
}

impl Times {
    /// Above 1, Dacapo is faster.
    pub fn ratio(&self) -> f64 {
        self.0[1][ROUNDS / 2].div_duration_f64(self.0[0][ROUNDS / 2])
    }
}

/// The ratio, and each side's median with half of the range between its quartiles.
impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ours, theirs] = self.0.each_ref().map(|times| {
            let (median, spread) = (times[ROUNDS / 2], times[ROUNDS * 3 / 4] - times[ROUNDS / 4]);
            format!("{median:>9.2?} ±{:>2.0}%", 50.0 * spread.div_duration_f64(median))
        });
        write!(f, "{:>6.2}x  {ours} against {theirs}", self.ratio())
    }
}
