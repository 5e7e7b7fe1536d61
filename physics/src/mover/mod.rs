//! Moves one character for one tick: along floors, up steps, and never into a wall.

pub mod obstacle;
mod slide;
pub mod stance;

use dacapo_sim::{Entity, TICKS_PER_SECOND};

use crate::character::Surface;
use crate::geometry::hull::Piece;
use crate::geometry::real::Real;
use crate::geometry::separation::separation;
use crate::geometry::vector::Vector;
use obstacle::{Hit, Obstacle, Solidity};
use stance::Stance;

/// How many overlaps are undone, one at a time, before a character counts as crushed.
const ESCAPES_MAX: u32 = 8;

/// How a character would move if no wall were in its way.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub velocity: Vector,
    pub motion: Vector,
    /// What it stands on, and how far that has moved.
    pub floor: Option<(Surface, Vector)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    piece: Piece,
    center: Vector,
    stance: Stance,
    /// How deep a way must lead into an obstacle to be blocked by it.
    tolerance: Real,
    is_standing: bool,
    /// The floor, while that carries the character.
    ignored: Option<Entity>,
    /// How far it has gone.
    pub offset: Vector,
    pub velocity: Vector,
    pub floor: Option<Surface>,
    pub wall: Option<Surface>,
    pub ceiling: Option<Surface>,
    pub is_crushed: bool,
}

impl Plan {
    pub fn carry(&self) -> Vector {
        self.floor.map_or(Vector::ZERO, |(_, carry)| carry)
    }
}

impl Mover {
    /// A character of this shape, in its place.
    pub fn new(piece: Piece, center: Vector, stance: Stance, slop: Real) -> Self {
        Self {
            piece,
            center,
            stance,
            tolerance: slop.half().half(),
            is_standing: false,
            ignored: None,
            offset: Vector::ZERO,
            velocity: Vector::ZERO,
            floor: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
        }
    }

    /// Whether the character was inside a piece, which has `moved`, when the tick began.
    pub fn was_inside(&self, piece: &Piece, moved: Vector) -> bool {
        separation(&piece.hull().two_sided(), &self.piece.hull(), moved).gap < -self.tolerance * 2
    }

    pub fn walk(&mut self, obstacles: &[Obstacle], plan: &Plan, is_dropping: bool) {
        let up = self.stance.up;
        self.velocity = plan.velocity;
        self.ignored = plan.floor.map(|(floor, _)| floor.entity);
        self.shift(obstacles, plan.carry());
        self.ignored = None;
        self.escape(obstacles);
        if is_dropping {
            self.advance(obstacles, -up * (self.tolerance * 4));
        }

        let start = self.offset;
        let floor = plan.floor.map(|(floor, _)| Vector::of(floor.normal));
        let floor = floor.filter(|&normal| self.stance.can_stand_on(normal));
        self.is_standing = floor.is_some();
        if let Some(blocked) = self.slide(obstacles, plan.motion, floor) {
            self.step_up(obstacles, plan, blocked);
        }
        if self.stance.has_floors() {
            self.settle(obstacles, plan.motion, up.dot(self.offset - start).max(Real::ZERO));
        }
        self.escape(obstacles);
    }

    /// Takes the character out of what it overlaps, the deepest first.
    fn escape(&mut self, obstacles: &[Obstacle]) {
        for _ in 0..ESCAPES_MAX {
            let overlaps = obstacles.iter().filter_map(|obstacle| {
                let found = obstacle.separation(&self.piece.hull(), self.offset);
                let holds = match obstacle.solidity {
                    Solidity::Solid => true,
                    Solidity::OneWay(top) => {
                        let risen = top.dot(obstacle.moved).max(Real::ZERO);
                        self.stance.can_stand_on(found.normal)
                            && -found.gap <= risen + self.tolerance * 2
                    }
                    Solidity::Loose => false,
                };
                (holds && found.gap < -Real::TINY * 4 && self.faces(obstacle)).then_some(found)
            });
            let deepest = overlaps.min_by_key(|found| found.gap);
            self.is_crushed = deepest.is_some_and(|found| found.gap < -self.tolerance * 8);
            let Some(found) = deepest else { return };
            self.shift(obstacles, found.normal * -found.gap);
        }
    }

    /// Tries the `blocked` rest of a walk again from a step higher, and keeps it if it ends on a floor.
    fn step_up(&mut self, obstacles: &[Obstacle], plan: &Plan, blocked: Vector) {
        let (up, before) = (self.stance.up, *self);
        let forward = blocked.normalized();
        // Less than this would not be far enough over the step to stand on it.
        let distance = forward.dot(blocked).max(self.tolerance * 2);
        self.advance(obstacles, up * (self.stance.step_height + self.tolerance));
        self.advance(obstacles, forward * distance);
        let has_gained = forward.dot(self.offset - before.offset) > self.tolerance;
        let drop = up.dot(self.offset - before.offset) + self.tolerance;
        let landing = self.floor_below(obstacles, drop).filter(|hit| {
            let height = self.piece.hull().extent(-up, hit.point - before.offset);
            has_gained && height <= self.stance.step_height + self.tolerance
        });
        match landing {
            Some(hit) => {
                self.offset -= up * (drop * hit.time);
                (self.velocity, self.wall) = (plan.velocity, None);
            }
            None => *self = before,
        }
    }

    /// Finds the floor, and puts the character on it. It has `risen` this far on its `motion`.
    fn settle(&mut self, obstacles: &[Obstacle], motion: Vector, risen: Real) {
        let up = self.stance.up;
        let near = self.tolerance * 4;
        let reach = if self.is_standing { self.stance.snap_distance + risen + near } else { near };
        let fixed = self.floor_below(obstacles, reach).map(|hit| (reach * hit.time, hit));

        // Loose bodies have not stopped the character, so it may be a little way into one.
        let lift = self.stance.climb(motion) + near * 4;
        let (from, down) = (self.offset + up * lift, -up * (lift + reach));
        let loose = obstacles.iter().filter(|it| it.solidity == Solidity::Loose).filter_map(|it| {
            let hit = it.hit(&self.piece.hull(), from, down, self.tolerance)?;
            let is_floor = hit.time > Real::ZERO && self.stance.can_stand_on(hit.normal);
            is_floor.then_some(((lift + reach) * hit.time - lift, hit))
        });

        let is_leaving = |hit: &Hit| {
            let parting =
                up.dot(self.velocity - hit.obstacle.moved * (Real::ONE * TICKS_PER_SECOND as i32));
            !self.is_standing && parting > near * TICKS_PER_SECOND as i32
        };
        let floors = fixed.into_iter().chain(loose).filter(|(_, hit)| !is_leaving(hit));
        self.floor = match floors.min_by_key(|&(depth, _)| depth) {
            Some((depth, hit)) => {
                if depth > Real::TINY {
                    self.offset -= up * depth;
                } else if depth < -Real::TINY {
                    self.advance(obstacles, up * -depth);
                }
                Some(self.surface(&hit))
            }
            None => {
                self.wedge(obstacles).filter(|hit| !is_leaving(hit)).map(|hit| self.surface(&hit))
            }
        };
        if self.floor.is_some() || self.is_standing {
            self.velocity = self.velocity.without(up);
        }
    }

    /// A floor as the game is told of it. A corner or a wedge counts as level.
    fn surface(&self, hit: &Hit) -> Surface {
        let normal = if self.stance.can_stand_on(hit.normal) { hit.normal } else { self.stance.up };
        Surface { entity: hit.obstacle.entity, normal: normal.vec2(), point: hit.point.vec2() }
    }

    /// The static or kinematic floor that is within `reach` below, unless a slope comes first.
    fn floor_below<'a>(&self, obstacles: &'a [Obstacle], reach: Real) -> Option<Hit<'a>> {
        let down = -self.stance.up * reach;
        let first = self.hits(obstacles, down).map(|hit| hit.time).min()?;
        let floors = self.hits(obstacles, down).filter(|hit| self.is_floor(hit, down));
        floors.min_by_key(|hit| hit.time).filter(|hit| (hit.time - first) * reach <= self.tolerance)
    }

    /// One of two steep slopes that hold the character between them, so that it can jump out.
    fn wedge<'a>(&self, obstacles: &'a [Obstacle]) -> Option<Hit<'a>> {
        let down = -self.stance.up * (self.tolerance * 4);
        let on_side = |sense: i32| {
            self.hits(obstacles, down)
                .find(|hit| self.stance.up.cross(hit.normal) * sense > Real::ZERO)
        };
        let against_wall = |slope: &Hit| {
            let slide = self.stance.along_wall(down, slope.normal);
            self.hits(obstacles, slide).any(|hit| {
                self.stance.up.cross(hit.normal) * self.stance.up.cross(slope.normal) < Real::ZERO
            })
        };
        on_side(1).or_else(|| on_side(-1)).filter(against_wall)
    }
}
