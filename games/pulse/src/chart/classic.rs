//! The attacks that both versions of the rules have, and store.

use dacapo_sim::{Angle, Beat, Fx, State, Vec2, fx};

use super::setting::{Keyword, LIFE, PLACE, SPEED, Setting, Settings};
use crate::limits::ARENA_RADIUS;

/// A spiral sweeps this far either side of the middle.
const SWEEP_DEGREES: i32 = 28;

/// Where a turret points.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// At the nearest ship.
    Aimed,
    /// At the middle of the arena.
    Fan,
    /// From one side of the middle to the other, over its life.
    Spiral,
}

/// A wall with one gap.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wave {
    /// The side that it comes from.
    pub angle: Angle,
    /// How far clockwise from its middle the gap is.
    pub gap: Fx,
    /// Of the gap.
    pub width: Fx,
    /// Its own.
    pub speed: Fx,
}

/// A ring that spreads, and pushes the ship as it passes. It does no harm by itself.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shock {
    /// Where it spreads from.
    pub center: Vec2,
    /// The speed that it gives.
    pub push: Fx,
}

/// A point that pulls the ship toward it. It does no harm by itself.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Well {
    /// Where it is.
    pub center: Vec2,
    /// How long it pulls.
    pub life: Beat,
    /// The speed that it adds in a second.
    pub pull: Fx,
}

impl Keyword for Pattern {
    const EXPECTED: &str = "a pattern";
    const WORDS: &[(&str, Self)] =
        &[("aimed", Self::Aimed), ("fan", Self::Fan), ("spiral", Self::Spiral)];
}

impl Pattern {
    /// Where a turret points, if it is at a `muzzle` and faces `inward`. `swept` goes from 0 to 1 over
    /// its life, and a spiral turns the way of its `spin`.
    pub(crate) fn heading(
        self,
        muzzle: Vec2,
        inward: Angle,
        swept: Fx,
        spin: Fx,
        ships: impl Iterator<Item = Vec2>,
    ) -> Angle {
        match self {
            Self::Aimed => {
                let nearest = ships.map(|ship| ship - muzzle).min_by_key(|way| way.dot(*way));
                nearest.map_or(inward, Vec2::angle)
            }
            Self::Fan => inward,
            Self::Spiral => {
                let way = if spin < Fx::ZERO { -SWEEP_DEGREES } else { SWEEP_DEGREES };
                inward + Angle::from_turns((swept * 2 - Fx::ONE) * way / 360)
            }
        }
    }
}

/// How far each of `count` bullets is turned from where its turret points.
pub fn fan(count: u8, spread_degrees: Fx) -> impl Iterator<Item = Angle> {
    let count = i32::from(count);
    (0..count).map(move |index| Angle::from_turns(spread_degrees * (2 * index + 1 - count) / 720))
}

impl Default for Wave {
    fn default() -> Self {
        Self { angle: Angle::ZERO, gap: Fx::ZERO, width: fx(120), speed: fx(160) }
    }
}

impl Wave {
    pub(crate) fn settings(&mut self) -> Settings<'_> {
        vec![
            ("angle", Setting::Angle(&mut self.angle)),
            ("gap", Setting::Number(&mut self.gap, PLACE)),
            ("width", Setting::Number(&mut self.width, fx(0)..=fx(500))),
            ("speed", Setting::Number(&mut self.speed, SPEED)),
        ]
    }
}

impl Default for Shock {
    fn default() -> Self {
        Self { center: Vec2::ZERO, push: fx(500) }
    }
}

impl Shock {
    pub(crate) const SPEED: Fx = fx(620);
    /// From anywhere in the arena, this passes all of it.
    pub(crate) const REACH: Fx = Fx::from_bits(ARENA_RADIUS.to_bits() * 5 / 2);

    pub(crate) fn settings(&mut self) -> Settings<'_> {
        vec![
            ("x", Setting::Number(&mut self.center.x, PLACE)),
            ("y", Setting::Number(&mut self.center.y, PLACE)),
            ("push", Setting::Number(&mut self.push, fx(-2000)..=fx(2000))),
        ]
    }

    /// The speed that it gives to a ship, if it has reached it at this `age` in seconds.
    pub(crate) fn push_at(&self, age: Fx, position: Vec2, heading: Vec2) -> Option<Vec2> {
        // A ship at the very middle is thrown forward.
        let away = position - self.center + heading;
        position.is_within(age * Self::SPEED, self.center).then(|| away.with_length(self.push))
    }
}

impl Default for Well {
    fn default() -> Self {
        Self { center: Vec2::ZERO, life: Beat::whole(4), pull: fx(650) }
    }
}

impl Well {
    pub(crate) fn settings(&mut self) -> Settings<'_> {
        vec![
            ("x", Setting::Number(&mut self.center.x, PLACE)),
            ("y", Setting::Number(&mut self.center.y, PLACE)),
            ("life", Setting::Number(&mut self.life.0, LIFE)),
            ("pull", Setting::Number(&mut self.pull, fx(-2000)..=fx(2000))),
        ]
    }
}
