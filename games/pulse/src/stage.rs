//! `Stage`: where the attacks that have been announced are, at any moment. The rules, the bots and the
//! picture all ask it, so that what is seen is what hurts.

use dacapo_sim::{Angle, Beat, Circle, Entity, Fx, Seconds, Store, Vec2};

use crate::chart::attack::{Attack, Plan};
use crate::chart::boss::{Boss, Origin, Place};
use crate::chart::content::Chart2;
use crate::chart::guns::Turret;
use crate::chart::solids::Blast;
use crate::hazard::Hazard;
use crate::limits::ARENA_RADIUS;
use crate::state::{Pulse2, Threat};

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    attacks: &'a [Attack],
    /// With its first beat.
    boss: Option<(Beat, &'a Boss)>,
}

impl<'a> Stage<'a> {
    pub fn of(game: &Pulse2, chart: &'a Chart2) -> Self {
        let attacks = chart.attacks(game.difficulty);
        let boss = match game.boss.and_then(|index| attacks.get(index as usize)) {
            Some(Attack { at, plan: Plan::Boss(boss), .. }) => Some((*at, boss)),
            _ => None,
        };
        Self { attacks, boss }
    }

    pub fn attack(&self, index: u32) -> Option<&'a Attack> {
        self.attacks.get(index as usize)
    }

    /// Each of the `threats`, with its attack.
    pub fn planned<'b>(
        self,
        threats: &'b Store<Threat>,
    ) -> impl Iterator<Item = (Entity, &'b Threat, &'a Attack)> {
        threats
            .iter()
            .filter_map(move |(entity, threat)| Some((entity, threat, self.attack(threat.attack)?)))
    }

    pub fn position(&self, place: Place, beat: Beat) -> Vec2 {
        match (place.origin, self.boss) {
            (Origin::Boss, Some((at, boss))) => boss.position(beat - at) + place.offset,
            _ => place.offset,
        }
    }

    /// Where a turret that began `at` a beat fires from, this long `after`, and the way that it faces.
    pub fn muzzle(&self, turret: &Turret, at: Beat, after: Beat) -> (Vec2, Angle) {
        let angle = turret.gun.angle_at(after);
        match turret.origin {
            Origin::Arena => (angle.direction() * ARENA_RADIUS, angle + Angle::HALF),
            origin => (self.position(Place { origin, offset: Vec2::ZERO }, at + after), angle),
        }
    }

    /// Adds what of a threat hurts at a moment, which is `now` and also at a `beat`. Bullets are apart.
    pub fn add_hazards(
        &self,
        threat: &Threat,
        now: Seconds,
        beat: Beat,
        hazards: &mut Vec<Hazard>,
    ) {
        let is_under_way = (threat.begins..threat.leaves).contains(&now);
        let Some(attack) = self.attack(threat.attack).filter(|_| is_under_way) else { return };
        let age = (now - threat.begins).0;
        let after = beat - attack.at;
        match &attack.plan {
            Plan::Wave(wave) => hazards.extend(wave.walls(age)),
            Plan::Shape(shape) => hazards.push(shape.outline(age, after)),
            Plan::Ring(ring) => {
                hazards.push(ring.outline(self.position(ring.place, attack.at), age));
            }
            Plan::Squeeze(squeeze) => {
                hazards.push(Hazard::Outside(squeeze.room(age, (threat.leaves - now).0)));
            }
            Plan::Beam(beam) if after < beam.life => {
                hazards.extend(beam.rays(self.position(beam.place, beat), after));
            }
            Plan::Blast(blast) if age < Blast::BURNING => {
                let center = self.position(blast.place, attack.at);
                hazards.push(Hazard::Disc(Circle::new(center, blast.size / 2)));
            }
            Plan::Boss(boss) if after < boss.life => {
                // Its corners are spared, so that any number of sides is fair.
                let body = Circle::new(boss.position(after), boss.size * Fx::lit("0.4"));
                hazards.push(Hazard::Disc(body));
            }
            _ => {}
        }
    }
}
