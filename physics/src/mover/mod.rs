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
/// How many times in one tick a character tries to step up.
const STEPS_MAX: u32 = 12;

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

    /// Whether the character is well into the side of a loose piece, which has moved already.
    pub fn is_jammed_against(&self, piece: &Piece) -> bool {
        let found = separation(&piece.hull(), &self.piece.hull(), Vector::ZERO);
        let is_level =
            self.stance.can_stand_on(found.normal) || self.stance.can_stand_on(-found.normal);
        found.gap < -self.tolerance * 16 && !is_level
    }

    pub fn walk(&mut self, obstacles: &[Obstacle], plan: &Plan, is_dropping: bool) {
        let up = self.stance.up;
        self.velocity = plan.velocity;
        self.ignored = plan.floor.map(|(floor, _)| floor.entity);
        self.shift(obstacles, plan.carry());
        for obstacle in obstacles.iter().filter(|it| it.moved != Vector::ZERO) {
            if plan.floor.is_none_or(|(floor, _)| floor.entity != obstacle.id.entity) {
                self.give_way(obstacles, obstacle);
            }
        }
        self.ignored = None;
        self.escape(obstacles);
        if is_dropping {
            self.advance(obstacles, -up * (self.tolerance * 4));
        }

        let start = self.offset;
        let floor = plan.floor.map(|(floor, _)| Vector::of(floor.normal));
        let floor = floor.filter(|&normal| self.stance.can_stand_on(normal));
        self.is_standing = floor.is_some();
        let mut blocked = self.slide(obstacles, plan.motion, floor);
        for _ in 0..STEPS_MAX {
            let Some(rest) = blocked.and_then(|blocked| self.step_up(obstacles, plan, blocked))
            else {
                break;
            };
            blocked = self.slide(obstacles, rest, Some(up));
        }
        if self.stance.has_floors() {
            self.settle(obstacles, plan.motion, up.dot(self.offset - start).max(Real::ZERO));
        }
        self.escape(obstacles);
    }

    /// Is pushed along by an obstacle that has run into the character, however fast.
    fn give_way(&mut self, obstacles: &[Obstacle], obstacle: &Obstacle) {
        // To the obstacle, it is the character who has moved.
        let (from, motion) = (self.offset + obstacle.moved, -obstacle.moved);
        let hit = obstacle.hit(&self.piece.hull(), from, motion, self.tolerance).filter(|hit| {
            let is_solid = match obstacle.solidity {
                Solidity::Solid => true,
                Solidity::OneWay(_) => self.stance.can_stand_on(hit.normal),
                Solidity::Loose | Solidity::Jammed => false,
            };
            is_solid && !obstacle.piece.hull().faces_away_from(self.center + from)
        });
        if let Some(hit) = hit {
            self.ignored = Some(obstacle.id.entity);
            let depth = obstacle.moved.dot(hit.normal) * (Real::ONE - hit.time);
            self.shift(obstacles, hit.normal * depth);
        }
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
                    Solidity::Loose | Solidity::Jammed => false,
                };
                (holds && found.gap < -Real::TINY * 4 && self.faces(obstacle)).then_some(found)
            });
            let deepest = overlaps.min_by_key(|found| found.gap);
            self.is_crushed = deepest.is_some_and(|found| found.gap < -self.tolerance * 8);
            let Some(found) = deepest else { return };
            self.shift(obstacles, found.normal * -found.gap);
        }
    }

    /// Tries a little of the `blocked` rest of a walk from a step higher. If that ends on a floor,
    /// it is kept, and what is still left of the walk is returned.
    fn step_up(&mut self, obstacles: &[Obstacle], plan: &Plan, blocked: Vector) -> Option<Vector> {
        let (Stance { up, step_height, .. }, before) = (self.stance, *self);
        let forward = plan.motion.without(up).normalized();
        // Any less would not be far enough over the step to stand on it.
        let stride = forward.dot(blocked).min(step_height.half()).max(self.tolerance * 2);
        self.advance(obstacles, up * (step_height + self.tolerance));
        self.advance(obstacles, forward * stride);
        let gained = forward.dot(self.offset - before.offset);
        let drop = up.dot(self.offset - before.offset) + self.tolerance;
        let landing = self.floor_below(obstacles, drop).filter(|hit| {
            let height = self.piece.hull().extent(-up, hit.point - before.offset);
            gained > self.tolerance && height <= step_height + self.tolerance
        });
        let Some(hit) = landing else {
            *self = before;
            return None;
        };
        self.offset -= up * (drop * hit.time);
        (self.velocity, self.wall) = (plan.velocity, None);
        Some(forward * (forward.dot(blocked) - gained).max(Real::ZERO))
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
            // A loose floor wobbles, and must be left briskly.
            let is_loose = hit.obstacle.solidity == Solidity::Loose;
            let least = if is_loose { near * TICKS_PER_SECOND as i32 } else { Real::TINY * 64 };
            !self.is_standing && parting > least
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
        Surface { normal: normal.vec2(), ..hit.surface() }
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
