//! How a character goes along what it hits.

use super::Mover;
use super::obstacle::{Hit, Obstacle, Solidity};
use crate::geometry::real::Real;
use crate::geometry::vector::{self, Vector};

/// How many times one motion can be turned.
const TURNS_MAX: usize = 6;
/// How far a normal must lean up for a round foot to rest on a corner.
const CORNER_LEAN: Real = Real::lit("0.1");

/// The surfaces that a motion has been turned by.
#[derive(Default)]
struct Planes {
    normals: [Vector; TURNS_MAX],
    count: usize,
}

impl Planes {
    /// Adds a surface, and returns whether the way along it is open. In two dimensions, a way that
    /// leads back into an earlier surface means a corner, and there the character rests.
    fn allow(&mut self, normal: Vector, way: Vector) -> bool {
        let is_open = self.normals[..self.count].iter().all(|&it| way.dot(it) > -Real::TINY);
        self.normals[self.count] = normal;
        self.count += 1;
        is_open
    }
}

impl Mover {
    /// Walks or flies along `wanted`, starting on a `floor` with this normal. If a wall stops a
    /// walk, returns what is left of it.
    pub(super) fn slide(
        &mut self,
        obstacles: &[Obstacle],
        wanted: Vector,
        floor: Option<Vector>,
    ) -> Option<Vector> {
        let (stance, velocity) = (self.stance, self.velocity);
        let mut way = floor.map_or(wanted, |normal| stance.along_floor(wanted, normal));
        let mut left = Real::ONE;
        let mut planes = Planes::default();
        for _ in 0..TURNS_MAX {
            let motion = way * left;
            let Some(hit) = self.first_hit(obstacles, motion) else {
                self.offset += motion;
                break;
            };
            let is_floor = self.is_floor(&hit, motion);
            self.offset += motion * hit.time;
            left = left * (Real::ONE - hit.time);
            if stance.can_stand_on(hit.normal) {
                self.is_standing = true;
                way = stance.along_floor(wanted, hit.normal);
                self.velocity = velocity.without(stance.up);
                if way.dot(hit.normal).abs() < Real::TINY && planes.allow(hit.normal, way) {
                    continue;
                }
            } else if is_floor && !self.is_standing && stance.up.dot(wanted) <= Real::ZERO {
                self.is_standing = true;
                self.velocity = velocity.without(stance.up);
                break;
            } else if self.is_standing {
                self.note(&hit);
                self.velocity = Vector::ZERO;
                return Some(wanted.without(stance.up) * left);
            } else {
                self.note(&hit);
                way = stance.along_wall(wanted, hit.normal);
                self.velocity = stance.along_wall(velocity, hit.normal);
                if planes.allow(hit.normal, way) {
                    continue;
                }
            }
            self.velocity = Vector::ZERO;
            break;
        }
        None
    }

    /// Is moved along `wanted` by something else, sliding along whatever is in the way.
    pub(super) fn shift(&mut self, obstacles: &[Obstacle], wanted: Vector) {
        let (mut way, mut left) = (wanted, Real::ONE);
        let mut planes = Planes::default();
        for _ in 0..TURNS_MAX {
            let motion = way * left;
            let hit = self.first_hit(obstacles, motion);
            self.offset += motion * hit.map_or(Real::ONE, |hit| hit.time);
            let Some(hit) = hit else { return };
            left = left * (Real::ONE - hit.time);
            way = wanted.without(hit.normal);
            if !planes.allow(hit.normal, way) {
                return;
            }
        }
    }

    /// Goes straight along `motion` until something stops it.
    pub(super) fn advance(&mut self, obstacles: &[Obstacle], motion: Vector) {
        self.offset += motion * self.first_hit(obstacles, motion).map_or(Real::ONE, |hit| hit.time);
    }

    fn note(&mut self, hit: &Hit) {
        let surface = Some(hit.surface());
        if self.stance.can_stand_on(-hit.normal) {
            self.ceiling = surface;
        } else {
            self.wall = surface;
        }
    }

    fn first_hit<'a>(&self, obstacles: &'a [Obstacle], motion: Vector) -> Option<Hit<'a>> {
        self.hits(obstacles, motion).min_by_key(|hit| hit.time)
    }

    /// Each static or kinematic obstacle that would stop `motion`.
    pub(super) fn hits<'a>(
        &self,
        obstacles: &'a [Obstacle],
        motion: Vector,
    ) -> impl Iterator<Item = Hit<'a>> {
        let hull = self.piece.hull();
        let path = vector::swept(hull.bounds().moved(self.offset.vec2()), motion)
            .grown(self.tolerance.fx());
        obstacles.iter().filter_map(move |obstacle| {
            let is_in_play = obstacle.solidity != Solidity::Loose
                && self.ignored != Some(obstacle.id.entity)
                && obstacle.hull().bounds().touches(path)
                && self.faces(obstacle);
            let hit =
                is_in_play.then(|| obstacle.hit(&hull, self.offset, motion, self.tolerance))??;
            let Solidity::OneWay(top) = obstacle.solidity else { return Some(hit) };
            let is_from_above = if self.stance.has_floors() {
                self.is_floor(&hit, motion)
            } else {
                hit.normal.dot(top) > Real::ONE.half()
            };
            let is_outside = obstacle.separation(&hull, self.offset).gap >= -self.tolerance * 2;
            (is_from_above && is_outside).then_some(hit)
        })
    }

    /// Whether the character is in front of an obstacle. Only a chain's segment has a back.
    pub(super) fn faces(&self, obstacle: &Obstacle) -> bool {
        !obstacle.piece.hull().faces_away_from(self.center + self.offset)
    }

    /// Whether the character can stand on what it `hit` on its `motion`: a gentle slope, or the
    /// corner of one, if that is no higher than a step.
    pub(super) fn is_floor(&self, hit: &Hit, motion: Vector) -> bool {
        let Self { stance, tolerance, .. } = *self;
        if stance.can_stand_on(hit.normal) {
            return true;
        }
        let feet = hit.point - self.offset - motion * hit.time;
        let is_low = self.piece.hull().extent(-stance.up, feet) <= stance.step_height + tolerance;
        let hull = hit.obstacle.piece.hull();
        let ends_here = |side: usize| {
            hull.side(side).iter().any(|&end| (end - hit.point).rough_length() <= tolerance * 4)
        };
        let mut sides = hull.sides().iter().enumerate();
        stance.up.dot(hit.normal) > CORNER_LEAN
            && is_low
            && sides.any(|(side, corner)| stance.can_stand_on(corner.normal) && ends_here(side))
    }
}
