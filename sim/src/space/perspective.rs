//! A pinhole camera: from space to the picture, and back.

use super::{Pose, Ray, Vec3, vec3};
use crate::math::{Fx, Vec2};

/// A camera in space. It is fixed-point, so systems can pick with it.
///
/// ```
/// use dacapo_sim::space::{Perspective, Plane, Vec3, vec3};
/// use dacapo_sim::{fx, vec2};
///
/// let camera = Perspective::new(vec3(0, 100, 400), vec3(0, 100, 0), vec2(320, 240), fx(800));
/// let seen = camera.project(vec3(50, 0, 0)).unwrap();
/// assert_eq!((seen.point, seen.scale), (vec2(420, 440), fx(2)));
/// assert_eq!(camera.ray(seen.point).hit(Plane::GROUND), Some(vec3(50, 0, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    /// It looks along its own -z.
    pose: Pose,
    center: Vec2,
    focal_length: Fx,
}

/// A point of space, as a camera sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Projected {
    /// Where it is in the picture.
    pub point: Vec2,
    /// How long a unit there is in the picture. More is nearer.
    pub scale: Fx,
}

impl Perspective {
    /// Nothing that is less deep than this is seen.
    pub const NEAR: Fx = Fx::ONE;

    /// An upright camera at `eye` that shows `target` at the picture's point `center`. A unit that is
    /// `focal_length` deep is a unit long in the picture.
    pub fn new(eye: Vec3, target: Vec3, center: Vec2, focal_length: Fx) -> Self {
        let back = (eye - target).normalized();
        let right = Some(Vec3::UP.cross(back).normalized()).filter(|&it| it != Vec3::ZERO);
        let right = right.unwrap_or(vec3(1, 0, 0));
        let pose = Pose { position: eye, axes: [right, back.cross(right), back] };
        Self { pose, center, focal_length }
    }

    /// Where it is, and its right, up and back.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// How far a point is ahead of it.
    pub fn depth(&self, point: Vec3) -> Fx {
        (self.pose.position - point).dot(self.pose.axes[2])
    }

    /// `None` if the point is less deep than [`NEAR`](Self::NEAR).
    pub fn project(&self, point: Vec3) -> Option<Projected> {
        let own = self.own(point);
        (-own.z >= Self::NEAR).then(|| self.project_own(own))
    }

    /// All that is seen at a point of the picture.
    pub fn ray(&self, point: Vec2) -> Ray {
        let Vec2 { x, y } = (point - self.center) / self.focal_length;
        Ray {
            origin: self.pose.position,
            direction: self.pose.direction(Vec3::new(x, -y, -Fx::ONE)),
        }
    }

    /// A point in the camera's coordinates.
    pub(crate) fn own(&self, point: Vec3) -> Vec3 {
        self.pose.own_direction(point - self.pose.position)
    }

    pub(crate) fn project_own(&self, own: Vec3) -> Projected {
        let scale = self.focal_length / -own.z;
        Projected { point: self.center + Vec2::new(own.x, -own.y) * scale, scale }
    }
}
