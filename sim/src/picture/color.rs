//! Colours.

use alloc::format;
use alloc::string::String;

use crate::content::text::{Row, TextError};
use crate::content::tuning::Setting;
use crate::math::{Angle, Fx, fx};
use crate::state::State;

/// An sRGB colour with straight alpha.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// An opaque colour from a hue (red at zero), and a saturation and a value from 0 to 1.
    pub fn hsv(hue: Angle, saturation: Fx, value: Fx) -> Self {
        let channel = |peak: i32| {
            // A channel is full within 60° of its own hue, and gone beyond 120°.
            let away = (hue - Angle::degrees(peak)).signed_turns().abs() * 6;
            to_byte(value * (Fx::ONE - saturation * away.progress(fx(1), fx(2))) * 255)
        };
        Self { r: channel(0), g: channel(120), b: channel(240), a: 255 }
    }

    /// This colour with another alpha.
    pub const fn alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// This colour with its alpha scaled by `strength`, from 0 to 1.
    pub fn faded(self, strength: Fx) -> Self {
        self.alpha(to_byte(strength.min(Fx::ONE) * i32::from(self.a)))
    }

    /// The colour that is `part` of the way to `other`.
    pub fn mix(self, other: Self, part: Fx) -> Self {
        let mix = |a: u8, b: u8| to_byte(fx(a.into()).lerp(fx(b.into()), part));
        Self {
            r: mix(self.r, other.r),
            g: mix(self.g, other.g),
            b: mix(self.b, other.b),
            a: mix(self.a, other.a),
        }
    }
}

fn to_byte(level: Fx) -> u8 {
    level.round().clamp(0, 255) as u8
}

impl Setting for Color {
    fn set(&mut self, row: &mut Row<'_>) -> Result<(), TextError> {
        let field = row.field("a colour such as ff8800, with no `#`")?;
        let is_hex =
            field.text().len() == 6 && field.text().bytes().all(|it| it.is_ascii_hexdigit());
        let rgb = u32::from_str_radix(field.text(), 16).ok().filter(|_| is_hex);
        rgb.map(|rgb| *self = Self::hex(rgb)).ok_or_else(|| field.unexpected())
    }

    fn text(&self) -> String {
        format!("{:02x}{:02x}{:02x}", self.r, self.g, self.b)
    }
}
