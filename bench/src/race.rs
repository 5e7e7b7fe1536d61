//! Times two sides in alternate rounds, so that whatever else the machine does falls on both.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use dacapo_sim::{Fx, Rng};
use multiversion::multiversion;

const WARM_UP_ROUNDS: usize = 1;
/// A race goes on for this long, and for at least this many rounds.
const LENGTH: Duration = Duration::from_secs(3);
const ROUNDS_MIN: usize = 7;

/// Two ways to do the same work.
pub struct Race {
    pub peer: &'static str,
    pub ours: Side,
    pub theirs: Side,
}

/// Does a round of work, and returns how long one piece of it took.
pub struct Side(Box<dyn FnMut() -> Duration>);

/// The times of some rounds, the quickest first.
pub struct Times(Vec<Duration>);

impl Race {
    /// Ours, then theirs.
    pub fn run(self) -> [Times; 2] {
        let mut sides = [self.ours, self.theirs];
        let mut times = [Vec::new(), Vec::new()];
        let began = Instant::now();
        for round in (0..)
            .take_while(|&round| round < WARM_UP_ROUNDS + ROUNDS_MIN || began.elapsed() < LENGTH)
        {
            for side in [round % 2, 1 - round % 2] {
                times[side].push(sides[side].0());
            }
        }
        times.map(|mut times| Times::new(times.split_off(WARM_UP_ROUNDS)))
    }
}

impl Side {
    /// A round is this many `pieces` of work.
    pub fn new<T>(pieces: u32, mut work: impl FnMut() -> T + 'static) -> Self {
        Self(Box::new(move || {
            timed(|| (0..pieces).for_each(|_| _ = black_box(black_box(&mut work)()))) / pieces
        }))
    }

    /// A round is some work that uses up a copy of `first`. Making the copy is not timed.
    pub fn on_copies<T: Clone + 'static>(first: T, work: impl Fn(&mut T) + 'static) -> Self {
        Self(Box::new(move || {
            let mut copy = first.clone();
            timed(|| work(black_box(&mut copy)))
        }))
    }
}

impl Times {
    pub fn new(mut times: Vec<Duration>) -> Self {
        times.sort();
        Self(times)
    }

    pub fn percentile(&self, percent: usize) -> Duration {
        self.0[self.0.len() * percent / 100]
    }

    /// By their medians.
    pub fn over(&self, other: &Self) -> f64 {
        self.percentile(50).div_duration_f64(other.percentile(50))
    }
}

/// The median, with half of the range between the quartiles.
impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let median = self.percentile(50);
        let spread = self.percentile(75) - self.percentile(25);
        write!(f, "{median:>9.2?} ±{:>2.0}%", 50.0 * spread.div_duration_f64(median))
    }
}

/// Runs a peer's work with AVX2 where the processor has it, as Dacapo runs its own kernels. Only
/// what is inlined into the `work` gains by it, so mark that closure `#[inline(always)]`.
#[multiversion(targets("x86_64+avx2+popcnt"))]
pub fn with_avx2<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// A number of quarters, from `-limit` to `limit`. An `f32` holds their sums and squares exactly, so
/// that a peer can be held to the very same results.
pub fn quarters(limit: i32, rng: &mut Rng) -> Fx {
    Fx::ratio(rng.int(-4 * limit..=4 * limit).into(), 4)
}

pub fn real(number: Fx) -> f32 {
    number.to_bits() as f32 / (1_u64 << 32) as f32
}
