//! What a character can run into, and when it does.

use crate::character::Surface;
use crate::contact::ColliderId;
use crate::geometry::cast::ADVANCES_MAX;
use crate::geometry::hull::{Hull, Piece};
use crate::geometry::manifold::meeting_point;
use crate::geometry::real::Real;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::vector::Vector;

/// A motion that closes by less than this is along a surface, but for rounding.
const CLOSING_MIN: Real = Real(1 << 10);
/// A motion is looked along for no more than this many times its length.
const LOOK_MAX: Real = Real(1 << 48);

#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub id: ColliderId,
    pub piece: Piece,
    pub solidity: Solidity,
    /// How far it has moved in this tick.
    pub moved: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solidity {
    Solid,
    /// A platform whose top faces this way.
    OneWay(Vector),
    /// A body that can be pushed. The solver does that, so to the mover it can only be a floor.
    Loose,
    /// A loose body that has not given way, so that the character is some way into its side.
    Jammed,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    pub obstacle: &'a Obstacle,
    /// The part of the motion that comes before it.
    pub time: Real,
    /// Out of the obstacle.
    pub normal: Vector,
    pub point: Vector,
}

impl Hit<'_> {
    /// As the game is told of it.
    pub fn surface(&self) -> Surface {
        let ColliderId { entity, index } = self.obstacle.id;
        Surface { entity, collider: index, normal: self.normal.vec2(), point: self.point.vec2() }
    }
}

impl Obstacle {
    pub fn hull(&self) -> Hull<'_> {
        self.piece.hull().two_sided()
    }

    pub fn separation(&self, walker: &Hull, offset: Vector) -> Separation {
        separation(&self.hull(), walker, offset)
    }

    /// When `walker`, going along `motion` from `offset`, first touches this.
    ///
    /// Touching alone is no hit, or a box on a row of tiles would catch on each seam, and none
    /// could pass down a corridor of its own width. The way must lead `tolerance` deep into the
    /// obstacle, even if only beyond the end of the motion. Then the hit is where it touched.
    pub fn hit(
        &self,
        walker: &Hull,
        offset: Vector,
        motion: Vector,
        tolerance: Real,
    ) -> Option<Hit<'_>> {
        let (mut looked, mut time) = (Real::ZERO, Real::ZERO);
        for _ in 0..ADVANCES_MAX {
            let shift = offset + motion * looked;
            let found = self.separation(walker, shift);
            let closing = -motion.dot(found.normal);
            if closing < CLOSING_MIN {
                return None;
            }
            time = time.max(looked + (found.gap / closing).limited(LOOK_MAX));
            if time > Real::ONE {
                return None;
            }
            if found.gap <= -tolerance.half() {
                let point = meeting_point(&self.hull(), walker, shift, found);
                return Some(Hit { obstacle: self, time, normal: found.normal, point });
            }
            looked += ((found.gap + tolerance) / closing).min(LOOK_MAX);
            if looked >= LOOK_MAX {
                return None;
            }
        }
        None
    }
}
