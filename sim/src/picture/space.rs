//! Solids in a picture. They are projected here, into flat parts that know how near they are.

use core::ops::Range;

use super::{Color, Picture, Shape};
use crate::math::{Angle, Fx, Vec2};
use crate::space::{Perspective, Pose, Projected, Sphere, Vec3};
use crate::state::Entity;

/// A cylinder has this many sides.
const SIDES: usize = 24;

/// Draws into a picture as a camera sees. Within a layer, solids cover all flat shapes, and hide each
/// other by their depth; those that are not opaque hide nothing.
pub struct Space<'a> {
    picture: &'a mut Picture,
    camera: Perspective,
    is_additive: bool,
}

/// A part of a solid, as it is seen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solid {
    /// A flat, convex face.
    Facet {
        /// Its outline, among the picture's corners.
        corners: Range<usize>,
        /// A point within it.
        middle: Projected,
        /// How the scale changes with each unit of the picture, across and down.
        slope: Vec2,
        /// Which way it faces, as the camera has its axes. Zero if light does not change it.
        normal: Vec3,
    },
    /// A sphere. It is drawn round, also at the edge of a wide view.
    Ball {
        /// Its middle.
        middle: Projected,
        /// In the picture.
        radius: Fx,
        /// How much more the scale is at its nearest point.
        bulge: Fx,
    },
    /// A line.
    Rod {
        /// Its two ends.
        ends: [Projected; 2],
        /// In the picture.
        width: Fx,
    },
}

impl Picture {
    /// Draws in three dimensions.
    pub fn space(&mut self, camera: Perspective) -> Space<'_> {
        self.camera = Some(camera);
        Space { picture: self, camera, is_additive: false }
    }

    /// The camera that it was last drawn through.
    pub fn camera(&self) -> Option<Perspective> {
        self.camera
    }

    /// The pose of the first box, sphere or cylinder that shows an entity.
    pub fn pose_of(&self, entity: Entity) -> Option<Pose> {
        let shows =
            |index: usize| self.items.get(index).is_some_and(|it| it.entity == Some(entity));
        self.poses.iter().find(|(first, _)| shows(*first)).map(|it| it.1)
    }

    /// One of its solids.
    pub fn solid_of(&self, index: usize) -> &Solid {
        &self.solids[index]
    }
}

impl Space<'_> {
    /// The same, adding light in place of paint.
    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    /// A lit box that reaches `half_size` along each axis of its pose.
    pub fn cuboid(&mut self, pose: Pose, half_size: Vec3, color: Color) {
        self.picture.poses.push((self.picture.items.len(), pose));
        let halves = [half_size.x, half_size.y, half_size.z].map(Fx::abs);
        for (axis, sign) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 1), (axis, -1)]) {
            let [out, a, b] =
                [0, 1, 2].map(|next| (axis + next) % 3).map(|at| pose.axes[at] * halves[at]);
            let corners = [a + b, b - a, -a - b, a - b].map(|it| pose.position + out * sign + it);
            self.face(&corners, pose.axes[axis] * sign, true, color);
        }
    }

    /// A lit cylinder that reaches `half_length` either way along its pose's y.
    pub fn cylinder(&mut self, pose: Pose, radius: Fx, half_length: Fx, color: Color) {
        self.picture.poses.push((self.picture.items.len(), pose));
        let spokes: [Vec3; SIDES] = core::array::from_fn(|side| {
            let way = Angle::ratio(side as i64, SIDES as i64).direction();
            pose.axes[0] * way.x + pose.axes[2] * way.y
        });
        let [top, bottom] = [1, -1].map(|sign| {
            spokes.map(|spoke| {
                pose.position + spoke * radius.abs() + pose.axes[1] * half_length.abs() * sign
            })
        });
        for (side, next) in (0..SIDES).map(|side| (side, (side + 1) % SIDES)) {
            let corners = [top[side], top[next], bottom[next], bottom[side]];
            self.face(&corners, (spokes[side] + spokes[next]).normalized(), true, color);
        }
        self.face(&top, pose.axes[1], true, color);
        self.face(&bottom, -pose.axes[1], true, color);
    }

    /// A lit sphere. If it adds light, it is a bubble that is brightest at its rim.
    pub fn sphere(&mut self, Sphere { center, radius }: Sphere, color: Color) {
        let nearest = center + self.camera.pose().axes[2] * radius.abs();
        if let Some((middle, nearest)) =
            self.camera.project(center).zip(self.camera.project(nearest))
        {
            self.picture.poses.push((self.picture.items.len(), Pose::at(center)));
            let radius = radius.abs() * middle.scale;
            let bulge = nearest.scale - middle.scale;
            self.push(Solid::Ball { middle, radius, bulge }, color);
        }
    }

    /// A line whose `width` is in units of the picture.
    pub fn line(&mut self, from: Vec3, to: Vec3, width: Fx, color: Color) {
        if let Some(ends) = in_sight(self.camera.own(from), self.camera.own(to)) {
            self.push(
                Solid::Rod { ends: ends.map(|end| self.camera.project_own(end)), width },
                color,
            );
        }
    }

    /// A flat, convex shape of one colour, which is seen from the side that its `normal` points to.
    pub fn patch(&mut self, corners: &[Vec3], normal: Vec3, color: Color) {
        self.face(corners, normal, false, color);
    }

    fn face(&mut self, corners: &[Vec3], normal: Vec3, is_lit: bool, color: Color) {
        let (camera, Some(&last)) = (self.camera, corners.last()) else { return };
        let normal = camera.pose().own_direction(normal);
        let mut from = camera.own(last);
        // Its plane is `normal · p = -height`, and the camera is that far above it.
        let height = -normal.dot(from);
        if height <= Fx::ZERO {
            return;
        }
        let start = self.picture.corners.len();
        let mut sum = Vec3::ZERO;
        for to in corners.iter().map(|&corner| camera.own(corner)) {
            let Some(ends) = in_sight(core::mem::replace(&mut from, to), to) else { continue };
            let is_whole = ends[1] == to;
            for &end in &ends[..if is_whole { 1 } else { 2 }] {
                self.picture.corners.push(camera.project_own(end).point);
                sum += end;
            }
        }
        let corners = start..self.picture.corners.len();
        if !corners.is_empty() {
            let middle = camera.project_own(sum / corners.len() as i32);
            let slope = Vec2::new(-normal.x, normal.y) / height;
            let normal = if is_lit { normal } else { Vec3::ZERO };
            self.push(Solid::Facet { corners, middle, slope, normal }, color);
        }
    }

    fn push(&mut self, solid: Solid, color: Color) {
        self.picture.solids.push(solid);
        let item = self.picture.push(Shape::Solid(self.picture.solids.len() - 1), color);
        if self.is_additive {
            item.additive();
        }
    }
}

/// The part of a line, in the camera's coordinates, that is deep enough to be seen.
fn in_sight(from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
    let is_seen = |end: Vec3| -end.z >= Perspective::NEAR;
    let crossing = || from.lerp(to, (-Perspective::NEAR).progress(from.z, to.z));
    match (is_seen(from), is_seen(to)) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, crossing()]),
        (false, true) => Some([crossing(), to]),
        (false, false) => None,
    }
}

impl Solid {
    /// Its middle.
    pub fn middle(&self) -> Projected {
        match *self {
            Self::Facet { middle, .. } | Self::Ball { middle, .. } => middle,
            Self::Rod { ends: [a, b], .. } => Projected {
                point: a.point.lerp(b.point, Fx::HALF),
                scale: a.scale.lerp(b.scale, Fx::HALF),
            },
        }
    }
}
