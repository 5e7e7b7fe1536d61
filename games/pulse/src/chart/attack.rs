//! The four kinds of attack, as a chart plans them. Speeds are in units for each second of the song.

use dacapo_sim::{Angle, Beat, Fx, Seconds, State, TempoMap, Vec2, fx};

use crate::limits::ARENA_RADIUS;

/// Something that happens to the player, and when.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The beat on which it begins. It is announced before that.
    pub at: Beat,
    /// What it is.
    pub plan: Plan,
}

/// What an attack does.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plan {
    /// Fires from the rim.
    Turret(Turret),
    /// Crosses the arena.
    Wave(Wave),
    /// Pushes.
    Shock(Shock),
    /// Pulls.
    Well(Well),
}

/// A gun that orbits the rim.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turret {
    /// Where on the rim it is on its first beat.
    pub angle: Angle,
    /// Degrees clockwise in a beat.
    pub spin: Fx,
    /// How long it stays.
    pub life: Beat,
    /// When it fires.
    pub rhythm: Rhythm,
    /// Where it points.
    pub pattern: Pattern,
    /// Bullets in a shot.
    pub count: u8,
    /// Degrees from one of them to the next.
    pub spread: Fx,
    /// Theirs.
    pub speed: Fx,
    /// Their width.
    pub size: Fx,
}

/// When a turret fires.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub enum Rhythm {
    /// This many shots in a beat, throughout its life.
    Steady(Fx),
    /// These shots, in order.
    Notes(Vec<Shot>),
}

/// One shot of a turret.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// From the turret's first beat.
    pub after: Beat,
    /// Of the turret's bullet speed.
    pub percent: u8,
}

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

/// A wall of bullets with one gap.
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

/// A spent turret or well takes this long to fade away.
const FADE: Seconds = Seconds::millis(300);

impl Attack {
    /// The beats on which it fires bullets.
    pub fn shots(&self) -> impl Iterator<Item = Beat> {
        (0..).map_while(|index| match &self.plan {
            Plan::Turret(turret) => turret.shot(index).map(|shot| self.at + shot.after),
            Plan::Wave(_) => (index == 0).then_some(self.at),
            Plan::Shock(_) | Plan::Well(_) => None,
        })
    }

    /// When its entity goes.
    pub(crate) fn leaves(&self, tempo: &TempoMap) -> Seconds {
        let (life, more) = match &self.plan {
            Plan::Turret(Turret { life, .. }) | Plan::Well(Well { life, .. }) => (*life, FADE),
            Plan::Wave(_) => (Beat::ZERO, FADE),
            Plan::Shock(_) => (Beat::ZERO, Seconds(Shock::REACH / Shock::SPEED)),
        };
        tempo.seconds_at(self.at + life) + more
    }
}

impl Default for Turret {
    fn default() -> Self {
        Self {
            angle: Angle::ZERO,
            spin: Fx::ZERO,
            life: Beat::whole(4),
            rhythm: Rhythm::Steady(Fx::ONE),
            pattern: Pattern::Aimed,
            count: 1,
            spread: fx(12),
            speed: fx(170),
            size: fx(16),
        }
    }
}

impl Turret {
    /// Where it is, this long `after` its first beat.
    pub(crate) fn angle_at(&self, after: Beat) -> Angle {
        self.angle + Angle::from_turns(self.spin * after.0 / 360)
    }

    /// How far each bullet of a shot is turned from where it points.
    pub(crate) fn fan(&self) -> impl Iterator<Item = Angle> {
        let count = i32::from(self.count);
        (0..count).map(move |index| Angle::from_turns(self.spread * (2 * index + 1 - count) / 720))
    }

    pub(crate) fn shot(&self, index: u32) -> Option<Shot> {
        match &self.rhythm {
            Rhythm::Notes(shots) => shots.get(index as usize).copied(),
            Rhythm::Steady(per_beat) => {
                let after = Beat(Fx::ratio(index.into(), 1) / *per_beat);
                (after < self.life).then_some(Shot { after, percent: 100 })
            }
        }
    }
}

impl Default for Wave {
    fn default() -> Self {
        Self { angle: Angle::ZERO, gap: Fx::ZERO, width: fx(120), speed: fx(160) }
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
}

impl Default for Well {
    fn default() -> Self {
        Self { center: Vec2::ZERO, life: Beat::whole(4), pull: fx(650) }
    }
}
