//! The boss, and the places of the attacks that it may carry.

use dacapo_sim::{Angle, Beat, Fx, State, Vec2, fx};

use super::setting::{Keyword, LIFE, PLACE, Setting, Settings};

/// It rests for the first part of each stride, and then leaps.
const RESTING: Fx = Fx::lit("0.5");

/// A body that dances round the middle of the arena, and lands on the beat. It hurts to touch.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boss {
    pub life: Beat,
    pub sides: u8,
    /// Its width.
    pub size: Fx,
    pub dance: Dance,
    /// From one landing to the next.
    pub stride: Beat,
    /// How far from the middle it lands.
    pub reach: Fx,
}

/// The places on which a boss lands, one after another.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dance {
    Sway,
    Circle,
    Square,
    Star,
}

/// What an attack's place is measured from.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Arena,
    /// The last boss to have been announced. Before any, that is the middle of the arena.
    Boss,
}

#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub origin: Origin,
    pub offset: Vec2,
}

impl Keyword for Dance {
    const EXPECTED: &str = "a dance";
    const WORDS: &[(&str, Self)] = &[
        ("sway", Self::Sway),
        ("circle", Self::Circle),
        ("square", Self::Square),
        ("star", Self::Star),
    ];
}

impl Keyword for Origin {
    const EXPECTED: &str = "where it comes from";
    const WORDS: &[(&str, Self)] = &[("arena", Self::Arena), ("boss", Self::Boss)];
}

impl Default for Boss {
    fn default() -> Self {
        Self {
            life: Beat::whole(32),
            sides: 6,
            size: fx(76),
            dance: Dance::Sway,
            stride: Beat::whole(4),
            reach: fx(80),
        }
    }
}

impl Boss {
    pub fn settings(&mut self) -> Settings<'_> {
        vec![
            ("life", Setting::Number(&mut self.life.0, LIFE)),
            ("sides", Setting::Count(&mut self.sides, 3..=12)),
            ("size", Setting::Number(&mut self.size, fx(40)..=fx(200))),
            ("dance", Setting::Word(&mut self.dance)),
            ("stride", Setting::Number(&mut self.stride.0, Fx::ratio(1, 8)..=fx(1000))),
            ("reach", Setting::Number(&mut self.reach, fx(0)..=fx(250))),
        ]
    }

    /// Where it is, this long `after` its first beat. It begins in the middle.
    pub fn position(&self, after: Beat) -> Vec2 {
        let strides = self.strides(after);
        let leap = strides.fract().progress(RESTING, Fx::ONE);
        let eased = leap * leap * (fx(3) - leap * 2);
        self.landing(strides.floor()).lerp(self.landing(strides.floor() + 1), eased)
    }

    /// Where it will land next, and how much of the stride there it has behind it.
    pub fn next_landing(&self, after: Beat) -> (Vec2, Fx) {
        let strides = self.strides(after);
        (self.landing(strides.floor() + 1), strides.fract())
    }

    fn strides(&self, after: Beat) -> Fx {
        after.0.clamp(Fx::ZERO, self.life.0) / self.stride.0
    }

    fn landing(&self, index: i32) -> Vec2 {
        let degrees = match self.dance {
            _ if index == 0 => return Vec2::ZERO,
            Dance::Sway => [200, 270, 340, 270][index as usize % 4],
            Dance::Circle => 210 + 60 * (index % 6),
            Dance::Square => 135 + 90 * (index % 4),
            Dance::Star => 126 + 144 * (index % 5),
        };
        Angle::degrees(degrees).direction() * self.reach
    }
}

impl Place {
    pub const fn at(offset: Vec2) -> Self {
        Self { origin: Origin::Arena, offset }
    }

    pub fn settings(&mut self) -> Settings<'_> {
        vec![
            ("from", Setting::Word(&mut self.origin)),
            ("x", Setting::Number(&mut self.offset.x, PLACE)),
            ("y", Setting::Number(&mut self.offset.y, PLACE)),
        ]
    }
}
