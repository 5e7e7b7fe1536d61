//! The three measures of time: ticks, seconds and beats.

use core::fmt;
use core::ops::{Add, Sub};
use core::str::FromStr;

use crate::math::{Fx, fx};
use crate::state::{DecodeError, Decoder, Sink, State, leaf};

/// Every game steps this often.
pub const TICKS_PER_SECOND: u32 = 60;

/// Declares a number with a unit, which is stored and shown as the bare number.
macro_rules! unit {
    ($(#[$doc:meta])* $name:ident($number:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub $number);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = <$number as FromStr>::Err;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        impl State for $name {
            const SIZE: Option<usize> = <$number>::SIZE;

            #[inline]
            fn encode(&self, out: &mut impl Sink) {
                self.0.encode(out);
            }

            #[inline]
            fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                <$number>::decode(from).map(Self)
            }

            leaf!();
        }
    };
}

/// Declares a unit over `Fx` that adds to and subtracts from itself.
macro_rules! span {
    ($(#[$doc:meta])* $name:ident) => {
        unit!($(#[$doc])* $name(Fx));

        impl $name {
            /// The start, or no time at all.
            pub const ZERO: Self = Self(Fx::ZERO);

            /// A whole number of them.
            pub const fn whole(count: i32) -> Self {
                Self(fx(count))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }
    };
}

unit! {
    /// A moment of a run. Tick 0 is the start and tick N is the state after N steps; the input of
    /// tick N drives the step to N+1.
    Tick(u32)
}

span! {
    /// A moment or a length of time in seconds.
    Seconds
}

span! {
    /// A moment or a length of time in quarter notes. A [`TempoMap`](crate::TempoMap) converts it.
    Beat
}

impl Tick {
    /// The start.
    pub const ZERO: Self = Self(0);

    /// The time since the start.
    pub const fn seconds(self) -> Seconds {
        Seconds(Fx::ratio(self.0 as i64, TICKS_PER_SECOND as i64))
    }

    /// How many ticks have passed since `earlier`, or 0 if it is later.
    pub const fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u32> for Tick {
    type Output = Self;
    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl Sub<u32> for Tick {
    type Output = Self;
    fn sub(self, ticks: u32) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

impl Seconds {
    /// Thousandths of a second.
    pub const fn millis(count: i32) -> Self {
        Self(Fx::ratio(count as i64, 1000))
    }

    /// The nearest tick.
    pub fn tick(self) -> Tick {
        Tick((self.0 * TICKS_PER_SECOND as i32).round().max(0) as u32)
    }
}
