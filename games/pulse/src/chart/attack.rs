//! `Attack`: something that happens to the player, as a chart plans it.

use dacapo_sim::{Beat, Fx, Seconds, State, TempoMap};

use super::boss::{Boss, Origin};
use super::classic::{Shock, Wave, Well};
use super::guns::{Flower, Gun, Turret};
use super::setting::{self, BEAT, Setting, Settings};
use super::solids::{Beam, Blast, Ring, Shape, Squeeze};
use crate::limits::ARENA_RADIUS;

/// What is spent takes this long to fade away.
const FADE: Fx = Fx::lit("0.3");
/// A boss takes longer.
pub const BOSS_FADE: Fx = Fx::lit("1.2");

#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The beat on which it begins. It is announced before that.
    pub at: Beat,
    /// Which of the palette's two colours it has: 1 or 2.
    pub tone: u8,
    pub plan: Plan,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    Turret(Turret),
    Flower(Flower),
    Wave(Wave),
    Beam(Beam),
    Ring(Ring),
    Blast(Blast),
    Shape(Shape),
    Squeeze(Squeeze),
    Boss(Boss),
    Shock(Shock),
    Well(Well),
}

impl Plan {
    /// The keyword of each kind, with its defaults.
    pub fn kinds() -> [(&'static str, Self); 11] {
        [
            ("turret", Self::Turret(Default::default())),
            ("flower", Self::Flower(Default::default())),
            ("wave", Self::Wave(Default::default())),
            ("beam", Self::Beam(Default::default())),
            ("ring", Self::Ring(Default::default())),
            ("blast", Self::Blast(Default::default())),
            ("shape", Self::Shape(Default::default())),
            ("squeeze", Self::Squeeze(Default::default())),
            ("boss", Self::Boss(Default::default())),
            ("shock", Self::Shock(Default::default())),
            ("well", Self::Well(Default::default())),
        ]
    }

    pub fn gun(&self) -> Option<&Gun> {
        match self {
            Self::Turret(Turret { gun, .. }) | Self::Flower(Flower { gun, .. }) => Some(gun),
            _ => None,
        }
    }
}

impl Attack {
    pub fn settings(&mut self) -> Settings<'_> {
        let mut settings = match &mut self.plan {
            Plan::Turret(turret) => turret.settings(),
            Plan::Flower(flower) => flower.settings(),
            Plan::Wave(wave) => wave.settings(),
            Plan::Beam(beam) => beam.settings(),
            Plan::Ring(ring) => ring.settings(),
            Plan::Blast(blast) => blast.settings(),
            Plan::Shape(shape) => shape.settings(),
            Plan::Squeeze(squeeze) => squeeze.settings(),
            Plan::Boss(boss) => boss.settings(),
            Plan::Shock(shock) => shock.settings(),
            Plan::Well(well) => well.settings(),
        };
        settings.insert(0, ("tone", Setting::Count(&mut self.tone, 1..=2)));
        settings
    }

    /// Whether any gun lives to fire its last shot.
    pub fn shots_fit(&self) -> bool {
        self.plan.gun().is_none_or(|gun| gun.rhythm.fits(gun.life))
    }

    pub fn is_in_range(&self) -> bool {
        BEAT.contains(&self.at.0)
            && self.shots_fit()
            && setting::are_in_range(&self.clone().settings())
    }

    /// The beats on which it strikes. What only drifts in, or does no harm, has none.
    pub fn shots(&self) -> impl Iterator<Item = Beat> {
        (0..).map_while(|index| match (&self.plan, self.plan.gun()) {
            (_, Some(gun)) => gun.rhythm.shot(index, gun.life).map(|shot| self.at + shot.after),
            (Plan::Wave(_) | Plan::Beam(_) | Plan::Ring(_) | Plan::Blast(_), _) => {
                (index == 0).then_some(self.at)
            }
            _ => None,
        })
    }

    /// For how many beats it stays. What is set off once, and then runs its course, has none.
    pub fn life(&self) -> Beat {
        match &self.plan {
            Plan::Turret(Turret { gun, .. }) | Plan::Flower(Flower { gun, .. }) => gun.life,
            Plan::Beam(Beam { life, .. })
            | Plan::Squeeze(Squeeze { life, .. })
            | Plan::Boss(Boss { life, .. })
            | Plan::Well(Well { life, .. }) => *life,
            _ => Beat::ZERO,
        }
    }

    /// When its entity goes.
    pub fn leaves(&self, tempo: &TempoMap) -> Seconds {
        let seconds = match &self.plan {
            Plan::Turret(_) | Plan::Flower(_) | Plan::Beam(_) | Plan::Well(_) => FADE,
            Plan::Squeeze(_) => Squeeze::OPENING,
            Plan::Boss(_) => BOSS_FADE,
            Plan::Blast(_) => Blast::BURNING + FADE,
            Plan::Wave(wave) => Wave::journey() / wave.speed,
            Plan::Shape(shape) => shape.journey() / shape.speed,
            Plan::Shock(_) => Shock::REACH / Shock::SPEED,
            Plan::Ring(ring) => {
                let radii = if ring.place.origin == Origin::Boss { 2 } else { 1 };
                (ARENA_RADIUS * radii + ring.place.offset.length()) / ring.speed + FADE
            }
        };
        tempo.seconds_at(self.at + self.life()) + Seconds(seconds)
    }
}
