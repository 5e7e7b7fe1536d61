//! `Angle`, a direction as a fraction of a turn.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use core::str::FromStr;

use super::number::operator;
use super::{Fx, ParseFxError, Vec2, tables};

/// A direction, in steps of 2⁻³² of a turn, clockwise on the screen from +x. It wraps round.
///
/// As text it is in degrees.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Angle(u32);

impl Angle {
    /// To the right.
    pub const ZERO: Self = Self(0);
    /// Down the screen.
    pub const QUARTER: Self = Self(1 << 30);
    /// To the left.
    pub const HALF: Self = Self(1 << 31);

    /// The angle of `bits` × 2⁻³² turns.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// This angle in 2⁻³² turns.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Where any number of turns ends up.
    pub const fn from_turns(turns: Fx) -> Self {
        Self(turns.to_bits() as u32)
    }

    /// `parts` of a turn that is divided in `whole`.
    pub const fn ratio(parts: i64, whole: i64) -> Self {
        Self::from_turns(Fx::ratio(parts, whole))
    }

    /// A whole number of degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self::ratio(degrees as i64, 360)
    }

    /// The shorter way to this angle, in turns: from -1/2 up to 1/2.
    pub const fn signed_turns(self) -> Fx {
        Fx::from_bits(self.0 as i32 as i64)
    }

    /// Turned the shorter way toward `goal`, by at most `turns`.
    pub fn toward(self, goal: Self, turns: Fx) -> Self {
        self + Self::from_turns((goal - self).signed_turns().min(turns).max(-turns))
    }

    /// The sine, to within one step of an [`Fx`].
    pub fn sin(self) -> Fx {
        let within_half = self.0 % Self::HALF.0;
        let size = Fx::from_bits(tables::sine(within_half.min(Self::HALF.0 - within_half)));
        if self.0 < Self::HALF.0 { size } else { -size }
    }

    /// The cosine, to within one step of an [`Fx`].
    pub fn cos(self) -> Fx {
        (self + Self::QUARTER).sin()
    }

    /// The vector of length 1 that points this way.
    pub fn direction(self) -> Vec2 {
        Vec2::new(self.cos(), self.sin())
    }

    /// The direction of the point (`x`, `y`). That of the origin is zero.
    pub fn atan2(y: Fx, x: Fx) -> Self {
        let (rise, run) = (y.to_bits().unsigned_abs(), x.to_bits().unsigned_abs());
        let acute = if rise == 0 {
            Self::ZERO
        } else if rise <= run {
            Self(tables::arctangent(rise, run))
        } else {
            Self::QUARTER - Self(tables::arctangent(run, rise))
        };
        let downward = if x < Fx::ZERO { Self::HALF - acute } else { acute };
        if y < Fx::ZERO { -downward } else { downward }
    }
}

operator!(Add add, AddAssign add_assign, |a: Angle, b: Angle| Angle(a.0.wrapping_add(b.0)));
operator!(Sub sub, SubAssign sub_assign, |a: Angle, b: Angle| Angle(a.0.wrapping_sub(b.0)));
operator!(Mul mul, MulAssign mul_assign, |a: Angle, b: i32| Angle(a.0.wrapping_mul(b as u32)));

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// Shows the fewest decimals of a degree that parse back to the same angle.
impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let degrees = Fx::from_bits(i64::from(self.0) * 360);
        let mut texts = (0..=9).map(|decimals| alloc::format!("{degrees:.decimals$}"));
        match texts.find(|text| text.parse() == Ok(*self)) {
            Some(text) => write!(f, "{text}°"),
            None => write!(f, "{degrees}°"),
        }
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Angle {
    type Err = ParseFxError;

    fn from_str(degrees: &str) -> Result<Self, ParseFxError> {
        let degrees: Fx = degrees.strip_suffix('°').unwrap_or(degrees).parse()?;
        Ok(Self::from_turns(degrees / 360))
    }
}
