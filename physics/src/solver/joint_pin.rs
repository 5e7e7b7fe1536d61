//! `Pin`: the part of a joint that keeps a point of one body on a point of the other.
//!
//! Both directions are solved at once. A load p changes the speed at which the points part by K p,
//! where K is the sum, over the two bodies, of share × (I + l lᵀ), and l is the lever's perpendicular.

use super::bodies::{Motion, Pair, with_speeds};
use super::softness::Softness;
use super::units::SIZE_MAX;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pin {
    pub pair: Pair,
    pub load: Vector,
    /// What each body's spin adds to the speed of its point.
    levers: [Vector; 2],
    /// The rows of the inverse of K.
    mass: [Vector; 2],
    error: Vector,
}

impl Pin {
    pub fn new(pair: Pair, load: Vector) -> Self {
        Self { pair, load, ..Self::default() }
    }

    /// Takes the levers, over the radii of gyration, and how far the second point is from the first.
    #[inline]
    pub fn measure(&mut self, levers: [Vector; 2], error: Vector) {
        let [first, second] = levers.map(Vector::perpendicular);
        let shares = self.pair.shares;
        let weighted = self.shared([first, second]);
        let both = shares[0] + shares[1];
        let xx = both + Real::sum_of_products(weighted[0].x, first.x, weighted[1].x, second.x);
        let yy = both + Real::sum_of_products(weighted[0].y, first.y, weighted[1].y, second.y);
        let xy = Real::sum_of_products(weighted[0].x, first.y, weighted[1].x, second.y);
        let scale = Real::sum_of_products(xx, yy, -xy, xy).inverse();
        let xy = -xy * scale;
        self.mass = [Vector { x: yy * scale, y: xy }, Vector { x: xy, y: xx * scale }];
        self.levers = [first, second];
        self.error = error;
    }

    #[inline]
    pub fn warm_start(&self, speeds: &mut [Motion]) {
        with_speeds(speeds, self.pair.rows, |speeds| self.push(speeds, self.load));
    }

    /// Corrects its error with this `softness`, or with none, only stops it from growing.
    #[inline(always)]
    pub fn solve(&mut self, speeds: &mut [Motion], softness: Option<Softness>) {
        with_speeds(
            speeds,
            self.pair.rows,
            #[inline(always)]
            |speeds| self.solve_for(speeds, softness),
        );
    }

    #[inline(always)]
    fn solve_for(&mut self, speeds: &mut [Motion; 2], softness: Option<Softness>) {
        let [first, second] = &*speeds;
        let [first_lever, second_lever] = self.levers;
        let turning = |first_lever: Real, second_lever: Real| {
            Real::sum_of_products(second_lever, second.spin, -first_lever, first.spin)
        };
        let mut speed = second.linear - first.linear;
        speed.x += turning(first_lever.x, second_lever.x);
        speed.y += turning(first_lever.y, second_lever.y);
        if let Some(softness) = softness {
            speed += self.error * softness.rate;
        }
        let mut load =
            self.load - Vector { x: self.mass[0].dot(speed), y: self.mass[1].dot(speed) };
        if let Some(softness) = softness {
            load = load * softness.firmness;
        }
        let load = Vector { x: load.x.limited(SIZE_MAX), y: load.y.limited(SIZE_MAX) };
        self.push(speeds, load - self.load);
        self.load = load;
    }

    /// Each times its body's share. The links of a chain weigh alike, and need no multiplying.
    #[inline(always)]
    fn shared(&self, [first, second]: [Vector; 2]) -> [Vector; 2] {
        match self.pair.shares {
            [Real::ONE, Real::ONE] => [first, second],
            [to_first, to_second] => [first * to_first, second * to_second],
        }
    }

    #[inline(always)]
    fn push(&self, [first, second]: &mut [Motion; 2], load: Vector) {
        let [to_first, to_second] = self.shared([load; 2]);
        first.linear -= to_first;
        first.spin -= self.levers[0].dot(to_first);
        second.linear += to_second;
        second.spin += self.levers[1].dot(to_second);
    }
}
