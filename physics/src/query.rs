//! Questions about a world: what a ray or a moving shape meets, and what is in a place.

use alloc::vec::Vec;

use dacapo_sim::stock::Layers;
use dacapo_sim::{Angle, Entity, Fx, Vec2};

use crate::collider::Collider;
use crate::contact::ColliderId;
use crate::geometry::cast::{Impact, cast};
use crate::geometry::hull::Piece;
use crate::geometry::manifold::meeting_point;
use crate::geometry::real::Real;
use crate::geometry::separation::separation;
use crate::geometry::shape::Shape;
use crate::geometry::vector::{self, Pose, Vector};
use crate::limits;
use crate::physics::Physics;

/// Asks a world about its colliders. It comes from [`Physics::query`].
///
/// A query looks at each body once, and in a chain only at the segments that are near.
///
/// ```
/// # use dacapo_physics::{Physics, RigidBody, Shape};
/// # use dacapo_sim::{Entities, Fx, fx, vec2};
/// # let (mut physics, mut entities) = (Physics::default(), Entities::new());
/// # let (archer, target) = (entities.spawn()?, entities.spawn()?);
/// physics.add(&entities, target, RigidBody::fixed(vec2(60, 0)).with(Shape::circle(fx(10))))?;
///
/// let hit = physics.query().ignoring(archer).ray(vec2(0, 0), vec2(100, 0)).unwrap();
/// assert_eq!((hit.entity, hit.point, hit.part), (target, vec2(50, 0), Fx::HALF));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    physics: &'a Physics,
    mask: Layers,
    ignored: Option<Entity>,
    finds_sensors: bool,
}

/// A collider that a [`Query`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose it is.
    pub entity: Entity,
    /// Which of that entity's colliders it is.
    pub collider: u16,
    /// Where it was touched.
    pub point: Vec2,
    /// Points out of it there.
    pub normal: Vec2,
    /// The part of the motion that came before it. It is zero for what overlaps at the start.
    pub part: Fx,
}

impl Physics {
    /// A query that finds every collider but the sensors.
    pub fn query(&self) -> Query<'_> {
        Query { physics: self, mask: Layers::ALL, ignored: None, finds_sensors: false }
    }
}

impl Query<'_> {
    /// The same, finding only what is on these layers.
    pub fn meeting(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// The same, passing over one entity.
    pub fn ignoring(self, entity: Entity) -> Self {
        Self { ignored: Some(entity), ..self }
    }

    /// The same, finding sensors too.
    pub fn with_sensors(self) -> Self {
        Self { finds_sensors: true, ..self }
    }

    /// The first thing on the way from `start` along `motion`. A chain is seen only from its front.
    pub fn ray(self, start: Vec2, motion: Vec2) -> Option<Hit> {
        let start = Vector::of(limits::within_world(start));
        let motion = Vector::of(motion.limited(limits::COORDINATE_MAX * 3));
        let hit = self.first_along(&Piece::point(start), start, motion)?;
        Some(Hit { point: (start + motion * Real::of(hit.part)).vec2(), ..hit })
    }

    /// The first thing that a convex `shape` meets as it moves from `position` along `motion`.
    pub fn cast(self, shape: &Shape, position: Vec2, angle: Angle, motion: Vec2) -> Option<Hit> {
        let pose = Pose::new(limits::within_world(position), angle);
        let motion = Vector::of(motion.limited(limits::COORDINATE_MAX * 3));
        self.first_along(&shape.placed(pose)?, pose.to_world(shape.center()), motion)
    }

    /// Each collider that a convex `shape` touches or overlaps, in the order of their entities.
    pub fn overlapping(self, shape: &Shape, position: Vec2, angle: Angle) -> Vec<Hit> {
        let piece = shape.placed(Pose::new(limits::within_world(position), angle));
        piece.map(|piece| self.touching(&piece)).unwrap_or_default()
    }

    /// Each collider that a `point` is in.
    pub fn at(self, point: Vec2) -> Vec<Hit> {
        self.touching(&Piece::point(Vector::of(limits::within_world(point))))
    }

    fn wants(&self, id: ColliderId, collider: &Collider) -> bool {
        self.mask.meets(collider.layers)
            && self.ignored != Some(id.entity)
            && (self.finds_sensors || !collider.is_sensor)
    }

    fn first_along(self, piece: &Piece, center: Vector, motion: Vector) -> Option<Hit> {
        let moving = piece.hull();
        let area = vector::swept(moving.bounds().grown(Real::TINY.fx()), motion);
        let mut first: Option<Hit> = None;
        self.physics.world.pieces_near(
            area,
            |id, collider| self.wants(id, collider),
            |found| {
                let hull = found.piece.hull();
                if !hull.faces_away_from(center)
                    && let Some(impact) = cast(&hull, &moving, motion, Real::ZERO)
                    && is_in_the_way(impact, motion)
                    && first.is_none_or(|first| impact.time.fx() < first.part)
                {
                    let shift = motion * impact.time;
                    let point = meeting_point(&hull, &moving, shift, impact.separation);
                    first = Some(Hit::new(found.id, point, impact.separation.normal, impact.time));
                }
            },
        );
        first
    }

    fn touching(self, piece: &Piece) -> Vec<Hit> {
        let probe = piece.hull();
        let mut hits = Vec::new();
        self.physics.world.pieces_near(
            probe.bounds(),
            |id, collider| self.wants(id, collider),
            |found| {
                let hull = found.piece.hull().two_sided();
                let apart = separation(&hull, &probe, Vector::ZERO);
                if apart.gap <= Real::TINY {
                    let point = meeting_point(&hull, &probe, Vector::ZERO, apart);
                    hits.push(Hit::new(found.id, point, apart.normal, Real::ZERO));
                }
            },
        );
        hits.sort_by_key(|hit| (hit.entity, hit.collider));
        hits.dedup_by_key(|hit| (hit.entity, hit.collider));
        hits
    }
}

/// What is only touched at the start, such as the floor under a character, is in the way only of a
/// motion that leads into it.
fn is_in_the_way(Impact { time, separation }: Impact, motion: Vector) -> bool {
    time > Real::ZERO
        || separation.gap < -Real::TINY * 8
        || motion.dot(separation.normal) < -Real::TINY
}

impl Hit {
    fn new(id: ColliderId, point: Vector, normal: Vector, part: Real) -> Self {
        Self {
            entity: id.entity,
            collider: id.index,
            point: point.vec2(),
            normal: normal.vec2(),
            part: part.fx(),
        }
    }
}
