//! The grid of dots on the disc, and the camera through which they are picked. The hashes of both rules
//! versions depend on it.

use dacapo_sim::space::{Perspective, Plane, Vec3, vec3};
use dacapo_sim::{Angle, Fx, State, Vec2, fx, vec2};

pub const DISC_RADIUS: Fx = fx(480);
/// From one dot to the next.
pub const SPACING: i32 = 60;
/// From the middle to the last dot of a row.
const REACH: i8 = 7;
/// From the middle of the city to the ground under the camera.
const CAMERA_DISTANCE: i32 = 1300;

/// A dot, counted from the middle one.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dot {
    /// To the right.
    pub x: i8,
    /// Toward the viewer.
    pub z: i8,
}

/// The view of the city before the camera has turned, which under rules 1 it never does.
pub fn camera() -> Perspective {
    camera_from(vec3(0, 0, CAMERA_DISTANCE))
}

/// The view of the city when the camera has gone round it by an angle.
pub fn turned_camera(heading: Angle) -> Perspective {
    camera_from(on_ground(vec2(0, CAMERA_DISTANCE).rotated(heading)))
}

fn camera_from(foot: Vec3) -> Perspective {
    Perspective::new(foot.at_height(fx(800)), vec3(0, 190, 0), vec2(500, 312), fx(1190))
}

/// A point of a map of the city, whose y runs toward the viewer.
pub fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, Fx::ZERO, point.y)
}

impl Dot {
    /// Every dot, from the back.
    pub fn all() -> impl Iterator<Item = Self> {
        let rows = (-REACH..=REACH).flat_map(|z| (-REACH..=REACH).map(move |x| Self { x, z }));
        rows.filter(|dot| dot.is_on_disc())
    }

    /// The dot that is nearest to a point, as seen from above.
    pub fn nearest(point: Vec3) -> Self {
        let rounded = |along: Fx| (along / SPACING).round().clamp(-99, 99) as i8;
        let plain = Self { x: rounded(point.x), z: rounded(point.z) };
        let by_search =
            || Self::all().min_by_key(|dot| dot.position().distance(point)).unwrap_or_default();
        if plain.is_on_disc() { plain } else { by_search() }
    }

    /// The dot that is nearest to the ground under a point of the picture. The sky has none.
    pub fn pick(point: Vec2) -> Option<Self> {
        Self::pick_through(camera(), point)
    }

    /// The same through any camera.
    pub fn pick_through(camera: Perspective, point: Vec2) -> Option<Self> {
        camera.ray(point).hit(Plane::GROUND).map(Self::nearest)
    }

    /// Where it is.
    pub fn position(self) -> Vec3 {
        vec3(self.x.into(), 0, self.z.into()) * SPACING
    }

    pub(crate) fn is_on_disc(self) -> bool {
        self.position().is_within(DISC_RADIUS - fx(SPACING / 3), Vec3::ZERO)
    }
}
