//! The attacks that are shapes of their own, and not bullets. Where each is follows from the time alone.

use dacapo_sim::{Angle, Beat, Circle, Fx, State, Vec2, fx};

use super::boss::Place;
use super::classic::Wave;
use super::setting::{LIFE, PLACE, SPEED, SPIN, Setting, Settings};
use crate::hazard::Hazard;
use crate::limits::ARENA_RADIUS;

/// Of a wave's wall and of a ring. No hit box crosses that in a tick, except in a dash.
const HALF_WIDTH: Fx = fx(7);
/// From anywhere that a chart can name, this is past the far side of the arena.
const BEAM_LENGTH: Fx = fx(760);

/// Rays from a point, which hold and may sweep.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub place: Place,
    /// Where its first arm points, on its first beat.
    pub angle: Angle,
    /// Degrees clockwise in a beat.
    pub spin: Fx,
    pub life: Beat,
    /// Two make a line right across the arena.
    pub arms: u8,
    pub width: Fx,
}

/// A circle with a gap, which spreads from a point.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    pub place: Place,
    /// The middle of its gap.
    pub angle: Angle,
    /// In degrees.
    pub gap: Fx,
    pub speed: Fx,
}

/// A disc that bursts on its beat.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blast {
    pub place: Place,
    /// Its width.
    pub size: Fx,
}

/// A large polygon that drifts across the arena.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The side that it comes from.
    pub angle: Angle,
    /// How far clockwise of the middle it passes.
    pub offset: Fx,
    pub sides: u8,
    /// Its width, from corner to corner.
    pub size: Fx,
    pub speed: Fx,
    /// Degrees clockwise in a beat.
    pub spin: Fx,
}

/// The arena closes in on a circle, holds, and opens again.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squeeze {
    pub center: Vec2,
    pub radius: Fx,
    pub life: Beat,
}

impl Default for Beam {
    fn default() -> Self {
        let life = Beat::whole(2);
        Self {
            place: Place::default(),
            angle: Angle::ZERO,
            spin: Fx::ZERO,
            life,
            arms: 2,
            width: fx(28),
        }
    }
}

impl Beam {
    pub fn settings(&mut self) -> Settings<'_> {
        let mut settings = self.place.settings();
        settings.extend([
            ("angle", Setting::Angle(&mut self.angle)),
            ("spin", Setting::Number(&mut self.spin, SPIN)),
            ("life", Setting::Number(&mut self.life.0, Fx::ratio(1, 16)..=*LIFE.end())),
            ("arms", Setting::Count(&mut self.arms, 1..=12)),
            ("width", Setting::Number(&mut self.width, fx(8)..=fx(300))),
        ]);
        settings
    }

    /// Its rays from a `pivot`, this long `after` its first beat.
    pub fn rays(&self, pivot: Vec2, after: Beat) -> impl Iterator<Item = Hazard> {
        let angle =
            self.angle + Angle::from_turns(self.spin * after.0.clamp(Fx::ZERO, self.life.0) / 360);
        (0..self.arms).map(move |arm| Hazard::Bar {
            from: pivot,
            way: (angle + Angle::ratio(arm.into(), self.arms.into())).direction(),
            length: BEAM_LENGTH,
            half_width: self.width / 2,
        })
    }
}

impl Default for Ring {
    fn default() -> Self {
        Self { place: Place::default(), angle: Angle::ZERO, gap: fx(70), speed: fx(130) }
    }
}

impl Ring {
    pub fn settings(&mut self) -> Settings<'_> {
        let mut settings = self.place.settings();
        settings.extend([
            ("angle", Setting::Angle(&mut self.angle)),
            ("gap", Setting::Number(&mut self.gap, fx(0)..=fx(300))),
            ("speed", Setting::Number(&mut self.speed, SPEED)),
        ]);
        settings
    }

    pub fn outline(&self, center: Vec2, age: Fx) -> Hazard {
        let circle = Circle::new(center, self.speed * age);
        Hazard::Ring { circle, half_width: HALF_WIDTH, gap: self.angle, gap_turns: self.gap / 360 }
    }
}

impl Default for Blast {
    fn default() -> Self {
        Self { place: Place::default(), size: fx(160) }
    }
}

impl Blast {
    /// For how many seconds it hurts.
    pub const BURNING: Fx = Fx::lit("0.2");

    pub fn settings(&mut self) -> Settings<'_> {
        let mut settings = self.place.settings();
        settings.push(("size", Setting::Number(&mut self.size, fx(20)..=fx(600))));
        settings
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            angle: Angle::ZERO,
            offset: Fx::ZERO,
            sides: 4,
            size: fx(200),
            speed: fx(80),
            spin: fx(10),
        }
    }
}

impl Shape {
    pub fn settings(&mut self) -> Settings<'_> {
        vec![
            ("angle", Setting::Angle(&mut self.angle)),
            ("offset", Setting::Number(&mut self.offset, PLACE)),
            ("sides", Setting::Count(&mut self.sides, 3..=12)),
            ("size", Setting::Number(&mut self.size, fx(30)..=fx(500))),
            ("speed", Setting::Number(&mut self.speed, SPEED)),
            ("spin", Setting::Number(&mut self.spin, SPIN)),
        ]
    }

    /// From touching the rim on one side to having left it on the other.
    pub fn journey(&self) -> Fx {
        let outside = ARENA_RADIUS + self.size / 2;
        (outside * outside - self.offset * self.offset).sqrt() * 2
    }

    pub fn center(&self, age: Fx) -> Vec2 {
        let outward = self.angle.direction();
        outward * (self.journey() / 2 - self.speed * age) + outward.perpendicular() * self.offset
    }

    pub fn outline(&self, age: Fx, after: Beat) -> Hazard {
        let angle = self.angle + Angle::HALF + Angle::from_turns(self.spin * after.0 / 360);
        Hazard::Polygon {
            circle: Circle::new(self.center(age), self.size / 2),
            sides: self.sides,
            angle,
        }
    }
}

impl Default for Squeeze {
    fn default() -> Self {
        Self { center: Vec2::ZERO, radius: fx(170), life: Beat::whole(8) }
    }
}

impl Squeeze {
    /// The seconds that it takes to close, and to open.
    const CLOSING: Fx = Fx::lit("1.5");
    pub const OPENING: Fx = Fx::lit("0.4");

    pub fn settings(&mut self) -> Settings<'_> {
        vec![
            ("x", Setting::Number(&mut self.center.x, PLACE)),
            ("y", Setting::Number(&mut self.center.y, PLACE)),
            ("radius", Setting::Number(&mut self.radius, fx(30)..=fx(300))),
            ("life", Setting::Number(&mut self.life.0, LIFE)),
        ]
    }

    /// What is left of the arena at an `age`, with so many seconds `left` until it is all open again.
    pub fn room(&self, age: Fx, left: Fx) -> Circle {
        let closed =
            age.progress(Fx::ZERO, Self::CLOSING).min(left.progress(Fx::ZERO, Self::OPENING));
        Circle::new(self.center, (ARENA_RADIUS + self.center.length()).lerp(self.radius, closed))
    }
}

impl Wave {
    /// From outside the rim on one side to outside it on the other.
    pub(crate) fn journey() -> Fx {
        (ARENA_RADIUS + HALF_WIDTH) * 2
    }

    /// The wall on each side of its gap.
    pub(crate) fn walls(&self, age: Fx) -> [Hazard; 2] {
        let outward = self.angle.direction();
        let along = outward.perpendicular();
        let middle = outward * (Self::journey() / 2 - self.speed * age) + along * self.gap;
        let opening = if self.width > Fx::ZERO { self.width / 2 + HALF_WIDTH } else { Fx::ZERO };
        [along, -along].map(|way| Hazard::Bar {
            from: middle + way * opening,
            way,
            length: ARENA_RADIUS * 2,
            half_width: HALF_WIDTH,
        })
    }
}
