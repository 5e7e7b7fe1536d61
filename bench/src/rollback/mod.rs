//! A frame of an online session of 10,000 moving entities, in which every guess was wrong: it rolls back
//! 8 ticks, steps them again, and takes one more. Both players are in this process, and take turns.
//!
//! The entities are leaves, and each player's one button blows them all along.

mod ours;
mod theirs;
mod wire;

use dacapo_sim::{Rng, Vec2};
use wire::Clock;

use crate::race::{Race, Side, quarters};

const ENTITIES: u32 = 10_000;
const ROLLBACK_TICKS: u32 = 8;
/// The players hold still in these ticks, so that the guesses come true and the sides can be compared.
const CALM_TICKS: std::ops::Range<u32> = 20..40;

/// One player's machine.
trait Machine {
    /// Takes one tick, and returns how many it has rolled back.
    fn frame(&mut self) -> u32;

    /// The sum of where all the entities are.
    fn total(&mut self) -> [f64; 2];
}

struct Match<M> {
    machines: [M; 2],
    clock: Clock,
    frames: usize,
}

pub fn races() -> Vec<Race> {
    let race = |peer, is_sparse| {
        let (ours, own_total) = Match::new(ours::join).warm_up(ROLLBACK_TICKS);
        // Sparse saving goes back to its last save, which is one tick further.
        let their_ticks = ROLLBACK_TICKS + u32::from(is_sparse);
        let (theirs, their_total) =
            Match::new(|clock| theirs::join(clock, is_sparse)).warm_up(their_ticks);
        assert_eq!(own_total, their_total, "the two sides have moved their entities differently");
        Race { peer, ours, theirs }
    };
    vec![race("bevy_ggrs, with checksums", false), race("bevy_ggrs, with sparse saving", true)]
}

/// Where each entity starts, and its velocity.
fn bodies() -> impl Iterator<Item = [Vec2; 2]> {
    let mut rng = Rng::new(1);
    let mut vector = move |limit| Vec2::new(quarters(limit, &mut rng), quarters(limit, &mut rng));
    (0..ENTITIES).map(move |_| [vector(1000), vector(3)])
}

/// Whether a player blows all the entities along, which is never as it was a tick before.
fn is_blowing(tick: u32) -> bool {
    tick.is_multiple_of(2) && !CALM_TICKS.contains(&tick)
}

impl<M: Machine + 'static> Match<M> {
    fn new(join: impl FnOnce(&Clock) -> [M; 2]) -> Self {
        let clock = Clock::default();
        let machines = join(&clock);
        clock.set_delay(ROLLBACK_TICKS);
        Self { machines, clock, frames: 0 }
    }

    /// The side checks that each frame rolls back so far. Also returns the first machine's total at the end of the calm.
    fn warm_up(mut self, rollback_ticks: u32) -> (Side, [f64; 2]) {
        (0..2 * CALM_TICKS.end).for_each(|_| _ = self.frame());
        let total = self.machines[0].total();
        (0..4 * ROLLBACK_TICKS).for_each(|_| _ = self.frame());
        (Side::new(8, move || assert_eq!(self.frame(), rollback_ticks)), total)
    }

    fn frame(&mut self) -> u32 {
        let turn = self.frames % 2;
        self.frames += 1;
        if turn == 0 {
            self.clock.tick();
        }
        self.machines[turn].frame()
    }
}
