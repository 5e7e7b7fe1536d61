//! Flocking: separation, alignment and cohesion, among neighbours from the grid.

use alloc::vec::Vec;

use crate::collision::Grid;
use crate::math::{Circle, Fx, Vec2};
use crate::state::{State, Transient};
use crate::time::TICKS_PER_SECOND;
use crate::world::Body;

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
    /// Which members are where in `sorted`. It follows their places, so that memory is read in order.
    order: Vec<u32>,
    next_order: Vec<u32>,
    sorted: Vec<Body>,
    sums: Vec<Sums>,
}

/// Over one member's neighbours, each as seen from it.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    count: i32,
    /// The bits of the way there, of their velocity and of their push. They wrap, since sums that
    /// saturate would depend on their order.
    bits: [[i64; 2]; 3],
}

impl Sums {
    #[inline]
    fn add(&mut self, seen: [Vec2; 3], sign: i64) {
        self.count += 1;
        for (sum, Vec2 { x, y }) in self.bits.iter_mut().zip(seen) {
            *sum =
                [sum[0].wrapping_add(sign * x.to_bits()), sum[1].wrapping_add(sign * y.to_bits())];
        }
    }

    fn totals(&self) -> [Vec2; 3] {
        self.bits.map(|[x, y]| Vec2::new(Fx::from_bits(x), Fx::from_bits(y)))
    }
}

impl Flock {
    /// Changes each member's velocity by one tick of steering. All steer by how the others were
    /// before, so their order does not matter.
    pub fn steer(&mut self, members: &mut [Body], instincts: &Instincts) {
        let Work { grid, order, next_order, sorted, sums } = &mut self.0.0;
        let Instincts { sight, spacing, .. } = *instincts;
        if order.len() != members.len() {
            order.clear();
            order.extend(0..members.len() as u32);
        }
        sorted.clear();
        sorted.extend(order.iter().map(|&index| members[index as usize]));
        sums.clear();
        sums.resize(members.len(), Sums::default());
        let field = |member: &Body| Circle::new(member.position, sight / 2);
        grid.visit_circles(sorted, field, |neighbours| {
            for &(a, b) in neighbours {
                let [own, other] = [a, b].map(|index| sorted[index as usize]);
                let way = other.position - own.position;
                let is_crowded = way.is_within(spacing, Vec2::ZERO);
                let push = if is_crowded { way / spacing - way.normalized() } else { Vec2::ZERO };
                let seen = [way, other.velocity - own.velocity, push];
                sums[a as usize].add(seen, 1);
                sums[b as usize].add(seen, -1);
            }
        });
        for (member, own) in sorted.iter_mut().zip(&*sums) {
            let [way, velocity, push] = own.totals();
            let together = (way * instincts.cohesion + velocity * instincts.alignment) / own.count;
            member.velocity += (together + push * instincts.separation) / TICKS_PER_SECOND as i32;
        }
        order.iter().zip(&*sorted).for_each(|(&index, &member)| members[index as usize] = member);
        next_order.clear();
        grid.by_place().for_each(|at| next_order.push(order[at as usize]));
        core::mem::swap(order, next_order);
    }
}
