//! `Shape`: a circle, a capsule, a convex polygon or a chain of segments.

use alloc::string::ToString;
use alloc::vec::Vec;

use dacapo_sim::state::{DecodeError, Decoder, EditError, Room, Sink, Tree};
use dacapo_sim::{Fx, Rect, State, Vec2};

use super::hull::{CORNERS_MAX, Corner, Hull, Piece};
use super::real::Real;
use super::segment_tree::SegmentTree;
use super::vector::{self, Pose, Vector};
use crate::error::PhysicsError;
use crate::limits::{self, COORDINATE_MAX};

const IMPOSSIBLE: &str = "an impossible shape";

/// The outline of a [`Collider`](crate::Collider), from the origin of its body.
///
/// ```
/// use dacapo_physics::Shape;
/// use dacapo_sim::{Rect, fx, vec2};
///
/// let ball = Shape::circle(fx(8));
/// let plank = Shape::rect(Rect::new(-48, -3, 96, 6));
/// let person = Shape::capsule(vec2(0, -4), vec2(0, 4), fx(6));
/// let wedge = Shape::polygon(&[vec2(0, 0), vec2(32, 0), vec2(32, -16)])?;
/// let hills = Shape::chain(&[vec2(0, 200), vec2(160, 180), vec2(320, 220)])?;
/// # Ok::<(), dacapo_physics::PhysicsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    form: Form,
    radius: Real,
    corners: Vec<Corner>,
    // The rest, and the corners' normals, follow from the above, and are not saved.
    center: Vector,
    tree: SegmentTree,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Convex,
    Chain,
    Loop,
}

impl Shape {
    /// The most corners of a polygon.
    pub const CORNERS_MAX: usize = CORNERS_MAX;
    /// The most points of a chain.
    pub const CHAIN_POINTS_MAX: usize = 1 << 20;

    /// A circle round the origin.
    pub fn circle(radius: Fx) -> Self {
        Self::capsule(Vec2::ZERO, Vec2::ZERO, radius)
    }

    /// All that is within `radius` of the line between two points. If they are the same, it is a
    /// circle round that point.
    pub fn capsule(start: Vec2, end: Vec2, radius: Fx) -> Self {
        Self::build(Form::Convex, &distinct(&[start, end], true), radius)
    }

    /// A box.
    pub fn rect(rect: Rect) -> Self {
        let Rect { min, max } = vector::bounds([rect.min, rect.max].map(Vector::of), Real::ZERO);
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        Self::build(Form::Convex, &distinct(&corners, true), Fx::ZERO)
    }

    /// A convex polygon of up to [`CORNERS_MAX`](Self::CORNERS_MAX) corners, in either order. Give
    /// a body several colliders to make a shape with a dent.
    pub fn polygon(corners: &[Vec2]) -> Result<Self, PhysicsError> {
        let mut corners = distinct(corners, true);
        if !(3..=CORNERS_MAX).contains(&corners.len()) {
            return Err(PhysicsError::CornerCount { count: corners.len() });
        }
        if !is_convex_clockwise(&corners) {
            corners.reverse();
        }
        Self::checked(Form::Convex, &corners, Fx::ZERO)
    }

    /// A line of segments, which things slide along without catching on its joins.
    ///
    /// It has one side. A floor runs from left to right, and what comes from below passes through.
    /// It has no mass, so only a static or a kinematic body can have one.
    pub fn chain(points: &[Vec2]) -> Result<Self, PhysicsError> {
        Self::checked(Form::Chain, &distinct(points, false), Fx::ZERO)
    }

    /// A [`chain`](Self::chain) that returns to its first point. It runs clockwise on the screen
    /// round an island, and the other way round a room.
    pub fn closed_chain(points: &[Vec2]) -> Result<Self, PhysicsError> {
        Self::checked(Form::Loop, &distinct(points, true), Fx::ZERO)
    }

    /// The same, grown by `radius` on every side, with round corners. A chain stays as it is.
    pub fn rounded(mut self, radius: Fx) -> Self {
        if !self.is_chain() {
            self.radius = Real::of((self.radius.fx() + radius).clamp(Fx::ZERO, COORDINATE_MAX));
        }
        self
    }

    /// The center of a circle, the two centers of a capsule, or the corners of a polygon or chain.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.corners.iter().map(|corner| corner.point.vec2())
    }

    /// How far it reaches beyond its [`points`](Self::points).
    pub fn radius(&self) -> Fx {
        self.radius.fx()
    }

    /// Whether it is a chain, open or closed.
    pub fn is_chain(&self) -> bool {
        self.form != Form::Convex
    }

    fn checked(form: Form, points: &[Vec2], radius: Fx) -> Result<Self, PhysicsError> {
        let count = points.len();
        match form {
            Form::Convex if !(1..=CORNERS_MAX).contains(&count) => {
                Err(PhysicsError::CornerCount { count })
            }
            Form::Convex if count > 2 && !is_convex_clockwise(points) => {
                Err(PhysicsError::NotConvex)
            }
            Form::Chain | Form::Loop if !(2..=Self::CHAIN_POINTS_MAX).contains(&count) => {
                Err(PhysicsError::ChainLength { count })
            }
            _ => Ok(Self::build(form, points, radius)),
        }
    }

    fn build(form: Form, points: &[Vec2], radius: Fx) -> Self {
        let mut shape = Self {
            form,
            radius: Real::ZERO,
            corners: points.iter().copied().map(corner_at).collect(),
            center: Vector::ZERO,
            tree: SegmentTree::default(),
        };
        shape.work_out();
        shape.rounded(radius)
    }

    /// Becomes the same as another, in the memory that it has.
    pub(crate) fn copy(&mut self, other: &Self) {
        (self.form, self.radius) = (other.form, other.radius);
        self.corners.clone_from(&other.corners);
        self.work_out();
    }

    /// Works out all that follows from its form and its points, of which it must have one at least.
    fn work_out(&mut self) {
        let count = self.corners.len();
        let ends = |corners: &[Corner], side: usize| {
            [side, (side + 1) % count].map(|index| corners[index].point)
        };
        for side in 0..count {
            let [start, end] = ends(&self.corners, side).map(Vector::vec2);
            self.corners[side].normal = -Vector::of((end - start).normalized()).perpendicular();
        }
        if self.is_chain() {
            self.center = Vector::ZERO;
            let segments = count - usize::from(self.form == Form::Chain);
            self.tree.fill(segments, |side| vector::bounds(ends(&self.corners, side), Real::ZERO));
        } else {
            let first = self.corners[0].point.vec2();
            let sum = self.points().fold(Vec2::ZERO, |sum, point| sum + (point - first));
            self.center = Vector::of(first + sum / count as i32);
            self.tree.clear();
        }
    }

    /// A convex shape as it is before it is placed.
    pub(crate) fn local_hull(&self) -> Option<Hull<'_>> {
        let hull = Hull { corners: &self.corners, radius: self.radius, neighbors: None };
        (!self.is_chain()).then_some(hull)
    }

    /// A convex shape in its place.
    pub(crate) fn placed(&self, pose: Pose) -> Option<Piece> {
        (!self.is_chain()).then(|| Piece::convex(&self.corners, self.radius, pose))
    }

    /// A point well inside a convex shape.
    pub(crate) fn center(&self) -> Vector {
        self.center
    }

    /// The radius of the largest circle round the center that is inside a convex shape.
    pub(crate) fn inner_radius(&self) -> Real {
        let depths =
            self.corners.iter().map(|corner| corner.normal.dot(corner.point - self.center));
        depths.min().unwrap_or_default() + self.radius
    }

    /// The distance of its furthest point from `origin`.
    pub(crate) fn reach_from(&self, origin: Vec2) -> Fx {
        self.points().map(|point| point.distance(origin)).max().unwrap_or_default() + self.radius()
    }

    /// A box round a chain in its place.
    pub(crate) fn chain_bounds(&self, pose: Pose) -> Rect {
        let corners = self.tree.bounds().corners();
        vector::bounds(corners.map(|corner| pose.to_world(Vector::of(corner))), Real::TINY)
    }

    /// Calls `each` with the convex shape, or with each numbered segment of the chain, if its box
    /// touches `area`.
    pub(crate) fn pieces_near(&self, pose: Pose, area: Rect, mut each: impl FnMut(u32, &Piece)) {
        let mut offer = |index: usize, piece: Piece| {
            if piece.hull().bounds().touches(area) {
                each(index as u32, &piece);
            }
        };
        if let Some(piece) = self.placed(pose) {
            return offer(0, piece);
        }
        let corners = area.corners().map(|corner| pose.to_local(Vector::of(corner)));
        let local_area = vector::bounds(corners, Real::TINY);
        self.tree.visit(local_area, &mut |index| offer(index, self.segment(index, pose)));
    }

    fn segment(&self, index: usize, pose: Pose) -> Piece {
        let count = self.corners.len();
        let start = self.corners[index];
        let end = self.corners[(index + 1) % count];
        let mut neighbors = [self.corners[(index + count - 1) % count].normal, end.normal];
        // An open end is square, as if the chain turned down there.
        if self.form == Form::Chain && index == 0 {
            neighbors[0] = -start.normal.perpendicular();
        }
        if self.form == Form::Chain && index + 2 == count {
            neighbors[1] = start.normal.perpendicular();
        }
        Piece::segment(start, end.point, neighbors, pose)
    }

    /// The shape that was saved with these parts, which must be just as a constructor leaves them.
    fn restored((form, radius, points): (Form, Fx, Vec<Vec2>)) -> Option<Self> {
        let shape = Self::checked(form, &points, radius).ok()?;
        let is_tidy = distinct(&points, form != Form::Chain) == points;
        (is_tidy && shape.radius() == radius).then_some(shape)
    }
}

/// A corner whose normal is yet to be worked out.
fn corner_at(point: Vec2) -> Corner {
    Corner { point: Vector::of(point), normal: Vector::ZERO }
}

/// The points, brought within the world, less those that repeat the one before.
fn distinct(points: &[Vec2], is_closed: bool) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = points.iter().map(|&point| limits::within_world(point)).collect();
    points.dedup();
    if is_closed && points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    points
}

/// Whether no corner lies outside of any side, and some corner lies inside.
fn is_convex_clockwise(corners: &[Vec2]) -> bool {
    let wide = |number: Fx| i128::from(number.to_bits());
    corners.iter().zip(corners.iter().cycle().skip(1)).all(|(&start, &end)| {
        let side = end - start;
        let mut insides = corners.iter().map(|&corner| {
            let offset = corner - start;
            (wide(side.x) * wide(offset.y)).cmp(&(wide(side.y) * wide(offset.x)))
        });
        insides.clone().all(|inside| inside.is_ge()) && insides.any(|inside| inside.is_gt())
    })
}

impl State for Shape {
    fn encode(&self, out: &mut impl Sink) {
        (self.form, self.radius()).encode(out);
        out.put_count(self.corners.len());
        self.points().for_each(|point| point.encode(out));
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let parts: (Form, Fx, Vec<Vec2>) = State::decode(from)?;
        from.reserve(parts.2.len() as u64 * 2 * size_of::<Corner>() as u64)?;
        Self::restored(parts).ok_or_else(|| from.invalid(IMPOSSIBLE))
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        // A shape seldom changes, and much has been worked out from its points.
        let mut ahead = from.clone();
        let is_same = State::decode(&mut ahead) == Ok((self.form, self.radius()))
            && ahead.count::<Vec2>() == Ok(self.corners.len())
            && self.points().all(|point| Vec2::decode(&mut ahead) == Ok(point));
        if is_same {
            *from = ahead;
            return Ok(());
        }
        let (form, radius) = State::decode(from)?;
        let count = from.count::<Vec2>()?;
        if count <= usize::from(form != Form::Convex) {
            return Err(from.invalid(IMPOSSIBLE));
        }
        (self.form, self.radius) = (form, Real::of(radius));
        self.corners.clear();
        for _ in 0..count {
            self.corners.push(corner_at(Vec2::decode(from)?));
        }
        self.work_out();
        Ok(())
    }

    fn inspect(&self) -> Tree {
        self.inspect_within(&mut Room::unlimited())
    }

    fn inspect_within(&self, room: &mut Room) -> Tree {
        let fields =
            [("radius", self.radius().inspect()), ("points", room.list::<Vec2>(self.points()))];
        Tree::record(&self.form.inspect().label, fields)
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::Invalid("a shape is set when its body is added".to_string()))
    }
}
