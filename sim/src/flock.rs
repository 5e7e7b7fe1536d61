//! Flocking: separation, alignment and cohesion, among neighbours from the grid.

use alloc::vec::Vec;

use crate::collision::Grid;
use crate::state::Transient;
use crate::{Body, Fx, Rect, State, Vec2};

const BATCH: usize = 32;

/// How the members of a flock steer. The three weights give accelerations, in units a second squared.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instincts {
    /// Members this near are neighbours.
    pub sight: Fx,
    /// Neighbours nearer than this push each other away.
    pub spacing: Fx,
    /// That push, when they are all but touching.
    pub separation: Fx,
    /// Times the difference from the neighbours' mean velocity.
    pub alignment: Fx,
    /// Times the way to the neighbours' middle.
    pub cohesion: Fx,
}

/// The memory that flocking works in. Keep one in the state, where it takes no bytes.
#[derive(State, Clone, Debug, Default)]
pub struct Flock(Transient<Work>);

#[derive(Debug, Default)]
struct Work {
    grid: Grid,
    sums: Vec<Sums>,
}

/// Over one member's neighbours, each as seen from it.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    count: i32,
    way: Vec2,
    velocity: Vec2,
    push: Vec2,
}

impl Sums {
    #[inline]
    fn add(&mut self, way: Vec2, velocity: Vec2, push: Vec2) {
        (self.way, self.velocity, self.push) =
            (self.way + way, self.velocity + velocity, self.push + push);
    }
}

impl Flock {
    /// Changes each member's velocity by one tick of steering. All steer by how the others were
    /// before, so their order does not matter.
    pub fn steer(&mut self, members: &mut [Body], instincts: &Instincts) {
        let (Work { grid, sums }, Instincts { sight, spacing, .. }) = (&mut self.0.0, *instincts);
        grid.fill(members.iter().map(|it| Rect::around(it.position, Vec2::new(sight, sight) / 2)));
        sums.clear();
        sums.resize(members.len(), Sums::default());
        let body = |index: u32| members[index as usize];
        // Members are fetched, worked on and written back in batches, so that waits for memory overlap.
        for pairs in
            grid.pairs(|a, b| body(a).position.is_within(sight, body(b).position)).chunks(BATCH)
        {
            let mut batch = [Sums::default(); BATCH];
            for (seen, &(a, b)) in batch.iter_mut().zip(pairs) {
                (seen.way, seen.velocity) =
                    (body(b).position - body(a).position, body(b).velocity - body(a).velocity);
            }
            for seen in
                batch[..pairs.len()].iter_mut().filter(|it| it.way.is_within(spacing, Vec2::ZERO))
            {
                seen.push = seen.way / spacing - seen.way.normalized();
            }
            for &(a, b) in pairs {
                sums[a as usize].count += 1;
                sums[b as usize].count += 1;
            }
            for (&Sums { way, velocity, push, .. }, &(a, b)) in batch.iter().zip(pairs) {
                sums[a as usize].add(way, velocity, push);
                sums[b as usize].add(-way, -velocity, -push);
            }
        }
        for (member, own) in members.iter_mut().zip(&*sums) {
            let together =
                (own.way * instincts.cohesion + own.velocity * instincts.alignment) / own.count;
            member.velocity +=
                (together + own.push * instincts.separation) / crate::TICKS_PER_SECOND as i32;
        }
    }
}
