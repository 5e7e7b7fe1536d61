//! What is about to happen, for the picture, the sound and the bot. No system depends on it.

use dacapo_sim::space::{Cuboid, Ray, Vec3};
use dacapo_sim::{Entity, Fx, fx};

use crate::flyer::{Flyer, Kind, MISSILE_RADIUS};
use crate::state::Airspace2;
use crate::tuning::Tuning2;

/// About how long a laser takes to turn.
pub const TURN_TICKS: i32 = 6;

/// A missile that will destroy something, unless it is stopped.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Threat {
    /// Which missile.
    pub flyer: Entity,
    /// The house or the laser that is in its way.
    pub victim: Cuboid,
    /// How long it will take.
    pub seconds: Fx,
}

impl Airspace2 {
    /// The missiles that are on course for a house or a laser, with the most urgent first.
    pub fn threats(&self) -> Vec<Threat> {
        let missiles = self.flyers.iter().filter(|(_, flyer)| flyer.is_missile());
        let mut threats: Vec<_> = missiles.filter_map(|(it, own)| self.threat(it, own)).collect();
        threats.sort_by_key(|threat| threat.seconds);
        threats
    }

    fn threat(&self, flyer: Entity, own: &Flyer) -> Option<Threat> {
        let course = Ray { origin: own.position, direction: own.velocity };
        let meet = |(_, victim)| {
            Some(Threat { flyer, victim, seconds: entry(course, victim, MISSILE_RADIUS)? })
        };
        self.targets().filter_map(meet).min_by_key(|threat| threat.seconds)
    }
}

/// Whether a shot that is let go now at `goal` is all but sure to destroy a flyer.
pub fn would_catch(goal: Vec3, flyer: &Flyer, tuning: &Tuning2) -> bool {
    let is_caught_at = |age_ticks: i32| {
        let reach = fx(tuning.base.blast_radius) * tuning.bloom(age_ticks) + flyer.body().radius;
        flyer.ahead(TURN_TICKS + age_ticks).is_within(reach * 9 / 10, goal)
    };
    match flyer.kind {
        Kind::Dodger { dodges: 1.., .. } => is_caught_at(tuning.added.dodger_reaction_ticks),
        _ => (1..=5).any(|eighths| is_caught_at(tuning.base.blast_ticks * eighths / 8)),
    }
}

/// Whether a marker that is raised now over `foot` could be let go so as to destroy a flyer.
pub fn is_lined_up(foot: Vec3, flyer: &Flyer, tuning: &Tuning2) -> bool {
    let closing_speed = fx(tuning.base.rise_speed) - flyer.velocity.y;
    let hold_ticks = (flyer.position.y * 60 / closing_speed).round().clamp(0, 3600);
    let then = Flyer { position: flyer.ahead(hold_ticks), ..*flyer };
    would_catch(foot.at_height(then.ahead(2 * TURN_TICKS).y), &then, tuning)
}

/// After how many lengths of its direction a ray comes within `margin` of a box, along every axis.
pub fn entry(ray: Ray, cuboid: Cuboid, margin: Fx) -> Option<Fx> {
    let parts = |it: Vec3| [it.x, it.y, it.z];
    let lows = parts(cuboid.min - ray.origin).map(|low| low - margin);
    let highs = parts(cuboid.max - ray.origin).map(|high| high + margin);
    let mut enters = Fx::ZERO;
    let mut leaves = Fx::MAX;
    for ((low, high), speed) in lows.into_iter().zip(highs).zip(parts(ray.direction)) {
        if speed != Fx::ZERO {
            enters = enters.max((low / speed).min(high / speed));
            leaves = leaves.min((low / speed).max(high / speed));
        } else if low > Fx::ZERO || high < Fx::ZERO {
            return None;
        }
    }
    (enters <= leaves).then_some(enters)
}
