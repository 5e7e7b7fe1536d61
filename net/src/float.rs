//! From the rules' fixed-point numbers to a renderer's floats.

use std::f32::consts::TAU;

use dacapo_sim::space::Vec3;
use dacapo_sim::{Angle, Color, Fx, Vec2};

/// Converts to floats, for drawing. It is not in `dacapo-sim`, so a game's rules cannot reach it, and
/// there is no way back.
///
/// Vectors become arrays, which every version of `glam` and `mint` takes with `from` or `into`.
///
/// ```
/// use dacapo_net::ToFloat;
/// use dacapo_sim::{Angle, fx, vec2};
///
/// assert_eq!((fx(3) / 2).to_float(), 1.5);
/// assert_eq!(Angle::HALF.to_float(), std::f32::consts::PI);
/// assert_eq!(glam::Vec2::from(vec2(3, 4).to_float()).length(), 5.0);
///
/// let between: mint::Point2<f32> = vec2(0, 10).blend(vec2(8, 10), 0.25).into();
/// assert_eq!((between.x, between.y), (2.0, 10.0));
/// assert!((Angle::degrees(350).blend(Angle::degrees(30), 0.5).sin() - 0.1736).abs() < 0.001);
/// ```
pub trait ToFloat: Copy {
    /// One float, or an array of them.
    type Float;

    /// The nearest floats.
    fn to_float(self) -> Self::Float;

    /// The value that is `fraction` of the way from this one to `next`. With
    /// [`Runner::fraction`](crate::Runner::fraction), that is smooth motion at any frame rate.
    fn blend(self, next: Self, fraction: f32) -> Self::Float;
}

impl ToFloat for Fx {
    type Float = f32;

    fn to_float(self) -> f32 {
        self.to_bits() as f32 / Self::ONE.to_bits() as f32
    }

    fn blend(self, next: Self, fraction: f32) -> f32 {
        self.to_float() + (next - self).to_float() * fraction
    }
}

/// In radians, clockwise on the screen from +x. A blend turns the shorter way.
impl ToFloat for Angle {
    type Float = f32;

    fn to_float(self) -> f32 {
        Fx::from_bits(self.to_bits().into()).to_float() * TAU
    }

    fn blend(self, next: Self, fraction: f32) -> f32 {
        self.to_float() + (next - self).signed_turns().to_float() * TAU * fraction
    }
}

impl ToFloat for Vec2 {
    type Float = [f32; 2];

    fn to_float(self) -> [f32; 2] {
        [self.x, self.y].map(Fx::to_float)
    }

    fn blend(self, next: Self, fraction: f32) -> [f32; 2] {
        [self.x.blend(next.x, fraction), self.y.blend(next.y, fraction)]
    }
}

impl ToFloat for Vec3 {
    type Float = [f32; 3];

    fn to_float(self) -> [f32; 3] {
        [self.x, self.y, self.z].map(Fx::to_float)
    }

    fn blend(self, next: Self, fraction: f32) -> [f32; 3] {
        [(self.x, next.x), (self.y, next.y), (self.z, next.z)]
            .map(|(from, to)| from.blend(to, fraction))
    }
}

/// Red, green, blue and alpha in sRGB, from 0 to 1.
impl ToFloat for Color {
    type Float = [f32; 4];

    fn to_float(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a].map(|part| f32::from(part) / 255.0)
    }

    fn blend(self, next: Self, fraction: f32) -> [f32; 4] {
        let (from, to) = (self.to_float(), next.to_float());
        std::array::from_fn(|part| from[part] + (to[part] - from[part]) * fraction)
    }
}
