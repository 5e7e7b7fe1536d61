//! `Hull`: the one form in which everything collides.

use dacapo_sim::Rect;

use super::real::Real;
use super::vector::{self, Pose, Vector};

/// The most corners of a polygon.
pub const CORNERS_MAX: usize = 8;

/// A corner, and the side that runs clockwise from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Corner {
    pub point: Vector,
    /// Points out of the side. It is zero for a circle, which has no side.
    pub normal: Vector,
}

/// All that is within a radius of a convex core. The core of a circle has one corner, that of a
/// capsule or a chain's segment has two, and that of a polygon has more.
#[derive(Clone, Copy, Debug)]
pub struct Hull<'a> {
    pub corners: &'a [Corner],
    pub radius: Real,
    /// For a chain's segment, the normals of the segments before and after it.
    pub neighbors: Option<&'a [Vector; 2]>,
}

/// A hull that holds its own corners.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    corners: [Corner; CORNERS_MAX],
    count: usize,
    radius: Real,
    neighbors: Option<[Vector; 2]>,
}

impl Corner {
    #[inline]
    pub fn placed(&self, pose: Pose) -> Self {
        Self { point: pose.to_world(self.point), normal: self.normal.rotated(pose.rotation) }
    }
}

impl Hull<'_> {
    /// The corners from which a side runs that can be touched. A segment has no back.
    #[inline]
    pub fn sides(&self) -> &[Corner] {
        match self.corners {
            [_] => &[],
            [front, _] if self.neighbors.is_some() => core::slice::from_ref(front),
            all => all,
        }
    }

    /// The same, with a back if it is a segment.
    #[inline]
    pub fn two_sided(self) -> Self {
        Self { neighbors: None, ..self }
    }

    /// The two ends of the side that runs from this corner.
    #[inline]
    pub fn side(&self, corner: usize) -> [Vector; 2] {
        let next = self.corners.get(corner + 1).unwrap_or(&self.corners[0]);
        [self.corners[corner].point, next.point]
    }

    /// Whether the nearest point of it can be a corner that no side's normal points from.
    #[inline]
    pub fn is_round(&self) -> bool {
        self.radius > Real::ZERO || self.corners.len() < 3
    }

    /// Whether this is a segment with its back to the `point`.
    #[inline]
    pub fn faces_away_from(&self, point: Vector) -> bool {
        let front = &self.corners[0];
        self.neighbors.is_some() && front.normal.dot(point - front.point) < Real::ZERO
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        vector::bounds(self.corners.iter().map(|corner| corner.point), self.radius)
    }

    /// How far it reaches along a `direction`, from the point `from`.
    pub fn extent(&self, direction: Vector, from: Vector) -> Real {
        let reaches = self.corners.iter().map(|corner| direction.dot(corner.point - from));
        reaches.max().unwrap_or_default() + self.radius
    }
}

impl Piece {
    /// At most [`CORNERS_MAX`] corners, which are given from a body's origin.
    pub fn convex(local: &[Corner], radius: Real, pose: Pose) -> Self {
        let mut corners = [Corner::default(); CORNERS_MAX];
        for (corner, local) in corners.iter_mut().zip(local) {
            *corner = local.placed(pose);
        }
        Self { corners, count: local.len(), radius, neighbors: None }
    }

    pub fn point(point: Vector) -> Self {
        let pose = Pose { origin: point, rotation: Vector::RIGHT };
        Self::convex(&[Corner::default()], Real::ZERO, pose)
    }

    pub fn segment(start: Corner, end: Vector, neighbors: [Vector; 2], pose: Pose) -> Self {
        let back = Corner { point: end, normal: -start.normal };
        let neighbors = Some(neighbors.map(|normal| normal.rotated(pose.rotation)));
        Self { neighbors, ..Self::convex(&[start, back], Real::ZERO, pose) }
    }

    #[inline]
    pub fn hull(&self) -> Hull<'_> {
        Hull {
            corners: &self.corners[..self.count],
            radius: self.radius,
            neighbors: self.neighbors.as_ref(),
        }
    }
}
