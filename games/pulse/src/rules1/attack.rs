//! The four kinds of attack, as a chart plans them. Speeds are in units for each second of the song.

use dacapo_sim::{Angle, Beat, Fx, Seconds, State, TempoMap, fx};

use crate::chart::classic::{self, Pattern, Shock, Wave, Well};
use crate::chart::rhythm::{Rhythm, Shot};

/// Something that happens to the player under rules 1, and when.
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
        classic::fan(self.count, self.spread)
    }

    pub(crate) fn shot(&self, index: u32) -> Option<Shot> {
        self.rhythm.shot(index, self.life)
    }
}
