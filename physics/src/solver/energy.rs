//! Keeps the solver from making energy.
//!
//! A solver that stops before it has converged can overshoot, most of all where heavy bodies meet
//! light ones. So each island keeps accounts. Its energy of motion may grow by the work of gravity
//! and of forces, and by no more. Any excess is taken back from the bodies that have gained, so that
//! a bystander keeps its speed. An island that touches no wall is slowed as a whole instead, about
//! its mean velocity, so that its momentum is kept.

use alloc::vec::Vec;

use dacapo_sim::Fx;

use super::bodies::{Bodies, Motion, Pair};
use super::islands::Islands;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;

#[derive(Debug, Default)]
pub struct EnergyGuard {
    /// An island is marked if something may rightly give it energy.
    islands: Islands,
    first_speeds: Vec<Motion>,
    is_walled: Vec<bool>,
    /// At each island's root.
    accounts: Vec<Account>,
}

/// Energies here are doubled: a mass times a squared speed.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
    excess: i128,
    /// The sum for only those bodies that have gained.
    gains: i128,
    size: u32,
    is_walled: bool,
}

/// What it takes to slow an island.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    energy: i128,
    mass: i128,
    momentum: [i128; 2],
}

impl EnergyGuard {
    /// Notes the speeds before the tick is solved.
    pub fn begin(&mut self, bodies: &Bodies) {
        self.islands.reset(bodies.speeds.len());
        self.first_speeds.clone_from(&bodies.speeds);
        self.is_walled.clear();
        self.is_walled.resize(bodies.speeds.len(), false);
    }

    /// Notes a contact or a joint.
    #[inline]
    pub fn connect(&mut self, pair: &Pair) {
        match pair.movable_rows() {
            [Some(first), Some(second)] => self.islands.join(first, second),
            [Some(row), None] | [None, Some(row)] => {
                self.is_walled[row] = true;
                let wall = self.first_speeds
                    [pair.rows[usize::from(pair.rows[0] as usize == row)] as usize];
                if wall.linear != Vector::ZERO || wall.spin != Real::ZERO {
                    self.islands.mark(row);
                }
            }
            [None, None] => {}
        }
    }

    /// Leaves alone the island of a body that a motor, a spring or its own legs drive.
    pub fn exempt(&mut self, row: usize) {
        self.islands.mark(row);
    }

    pub fn enforce(&mut self, bodies: &mut Bodies) {
        let rows = bodies.speeds.len();
        self.accounts.clear();
        self.accounts.resize(rows, Account::default());
        for row in (0..rows).filter(|&row| bodies.inertias[row].mass > Real::ZERO) {
            let gained = self.gain(bodies, row);
            let account = &mut self.accounts[self.islands.root(row)];
            account.excess = account.excess.wrapping_add(gained);
            account.gains = account.gains.wrapping_add(gained.max(0));
            account.size += 1;
            account.is_walled |= self.is_walled[row];
        }

        let mut offenders: Vec<(usize, usize)> = Vec::new();
        for row in (0..rows).filter(|&row| bodies.inertias[row].mass > Real::ZERO) {
            let root = self.islands.root(row);
            let Account { excess, gains, size, is_walled } = self.accounts[root];
            if excess <= 0 || self.islands.is_marked(root) {
                continue;
            }
            if is_walled {
                let owed = (self.gain(bodies, row).max(0) >> 32)
                    .wrapping_mul(ratio(excess, gains).0.into());
                let speed = &mut bodies.speeds[row];
                let energy = dot(*speed, *speed).wrapping_mul(bodies.inertias[row].mass.0.into());
                let scale = scale_to_lose(owed, energy);
                *speed = Motion { linear: speed.linear * scale, spin: speed.spin * scale };
            } else if size > 1 {
                offenders.push((root, row));
            }
        }
        offenders.sort_by_key(|&(root, _)| root);
        for island in offenders.chunk_by(|a, b| a.0 == b.0) {
            let rows = island.iter().map(|&(_, row)| row);
            slow_about_mean(bodies, rows, self.accounts[island[0].0].excess);
        }
    }

    /// What a body's energy of motion has grown by, beyond the work that was done on it.
    #[inline]
    fn gain(&self, bodies: &Bodies, row: usize) -> i128 {
        let (inertia, first, last) =
            (&bodies.inertias[row], self.first_speeds[row], bodies.speeds[row]);
        let gained =
            dot(last, last) - dot(first, first) - 2 * dot(inertia.gain, bodies.travels[row]);
        gained.wrapping_mul(inertia.mass.0.into())
    }
}

fn slow_about_mean(bodies: &mut Bodies, rows: impl Iterator<Item = usize> + Clone, excess: i128) {
    let mut totals = Totals::default();
    for row in rows.clone() {
        let (mass, speed) = (i128::from(bodies.inertias[row].mass.0), bodies.speeds[row]);
        totals.energy = totals.energy.wrapping_add(dot(speed, speed).wrapping_mul(mass));
        totals.mass += mass;
        for (sum, part) in totals.momentum.iter_mut().zip([speed.linear.x, speed.linear.y]) {
            *sum = sum.wrapping_add(mass * i128::from(part.0));
        }
    }
    let [x, y] = totals.momentum.map(|momentum| Real((momentum / totals.mass) as i64));
    let mean = Vector { x, y };
    let drifting = Motion { linear: mean, spin: Real::ZERO };
    let energy = totals.energy.wrapping_sub(dot(drifting, drifting).wrapping_mul(totals.mass));

    let scale = scale_to_lose(excess, energy);
    for row in rows {
        let speed = &mut bodies.speeds[row];
        *speed = Motion { linear: mean + (speed.linear - mean) * scale, spin: speed.spin * scale };
    }
}

/// What speeds are multiplied by, to take `loss` out of their `energy`.
fn scale_to_lose(loss: i128, energy: i128) -> Real {
    if loss <= 0 { Real::ONE } else { Real::of((Real::ONE - ratio(loss, energy)).fx().sqrt()) }
}

/// A positive `part` over its `whole`, and at most 1.
fn ratio(part: i128, whole: i128) -> Real {
    if part >= whole {
        return Real::ONE;
    }
    let shift = 65_u32.saturating_sub(whole.leading_zeros());
    Real::of(Fx::ratio((part >> shift) as i64, (whole >> shift) as i64))
}

/// With its lowest bits dropped, so that any mass can multiply it.
#[inline]
fn dot(a: Motion, b: Motion) -> i128 {
    let product = |a: Real, b: Real| (i128::from(a.0) * i128::from(b.0)) >> 16;
    product(a.linear.x, b.linear.x) + product(a.linear.y, b.linear.y) + product(a.spin, b.spin)
}
