//! Spheres bloom. A missile that one touches becomes a sphere too, and so a chain.

use dacapo_sim::space::Sphere;
use dacapo_sim::{Entity, Fx, Step, fx};

use super::missiles::MISSILE_RADIUS;
use crate::rules1::state::{Airspace, Blast, play_at};

pub fn bloom(game: &mut Airspace, step: &mut Step<Airspace>) {
    let tuning = step.content;
    for (entity, blast) in game.blasts.iter_mut() {
        blast.age_ticks = blast.age_ticks.saturating_add(1);
        let age = Fx::ratio(blast.age_ticks.into(), tuning.blast_ticks.into()).min(Fx::ONE);
        // It grows for a quarter of its time, quickly at first, and shrinks for another.
        let size = (age.min(Fx::ONE - age) * 4).min(Fx::ONE);
        blast.radius = blast.radius_max * size * (fx(2) - size);
        if age == Fx::ONE {
            step.despawn(entity);
        }
    }
    for row in 0..game.missiles.len() as usize {
        let Some((missile, _)) = game.missiles.iter().nth(row) else { return };
        let own = Sphere::new(game.position(missile), MISSILE_RADIUS);
        let destroys = |&(at, it): &(Entity, &Blast)| {
            it.chain.is_some()
                && it.radius > Fx::ZERO
                && Sphere::new(game.position(at), it.radius).touches(own)
        };
        let Some((blast, _)) = game.blasts.iter().find(destroys) else { continue };
        let chain = &mut game.blasts[blast].chain;
        let place = *chain.insert(chain.unwrap_or(0).saturating_add(1));
        let points = tuning.missile_score as u32 * u32::from(place);
        game.score = game.score.saturating_add(points.into());
        game.detonate(
            Sphere::new(own.center, fx(tuning.blast_radius) * 2 / 3),
            Some(place),
            points,
        );
        play_at(own.center, tuning.burst_sound, step);
        step.despawn(missile);
    }
}
