//! What single entities do. A frog has two habits: it falls, and it hops.

use dacapo_sim::sound::Wave;
use dacapo_sim::stock::{Behaviour, Contact, Figure, Phase};
use dacapo_sim::swarm::Particle;
use dacapo_sim::*;

use crate::garden;
use crate::state::{Fountain, Habit};

const BURN_TICKS: u8 = 48;
const CROAK: Cue =
    Cue::new(Wave::Square, 62, Seconds::millis(130)).slide(14).volume(Fx::lit("0.25"));

impl Behaviour<Fountain> for Habit {
    fn step(&mut self, me: Entity, game: &mut Fountain, step: &mut Step<Fountain>) {
        let Some(body) = game.world.bodies.get_mut(me) else { return };
        match self {
            Self::Fall { is_grounded } => {
                *is_grounded = false;
                step.push(me, vec2(0, step.content.gravity) / 60);
            }
            Self::Burn { .. } => body.velocity = body.velocity * Fx::lit("0.965") - vec2(0, 7),
            Self::Spout => spout(me, body.position - vec2(0, 40), game, step.content.drop_speed),
            Self::Hop { .. } => {}
        }
    }

    fn contact(&mut self, contact: &Contact, game: &mut Fountain, step: &mut Step<Fountain>) {
        let is_ground = contact.other.is_none() && contact.normal.y < -Fx::HALF;
        let Some(body) = game.world.bodies.get_mut(contact.entity) else { return };
        match self {
            _ if contact.phase == Phase::End => {}
            Self::Fall { is_grounded } => *is_grounded |= is_ground,
            Self::Hop { rest_ticks } if is_ground => {
                *rest_ticks = rest_ticks.saturating_add(1);
                body.velocity = Vec2::ZERO;
                if *rest_ticks > 40 && game.rng.below(90) == 0 {
                    *rest_ticks = 0;
                    body.velocity = vec2(game.rng.int(-170..=170), game.rng.int(-480..=-220));
                }
            }
            Self::Hop { rest_ticks: rest_ticks @ 1.. } if contact.other.is_some() => {
                *rest_ticks = 0;
                step.push(contact.entity, vec2(contact.normal.x.signum() * 240, -620));
                game.listener().place(CROAK, contact.point).into_iter().for_each(|it| step.cue(it));
            }
            Self::Burn { .. } => step.despawn(contact.entity),
            _ => {}
        }
    }

    fn late_step(&mut self, me: Entity, game: &mut Fountain, step: &mut Step<Fountain>) {
        if me == game.walker {
            garden::keep_within_fences(&mut game.world.bodies[me]);
        }
        let (Self::Burn { age_ticks }, Some(look)) = (self, game.world.looks.get_mut(me)) else {
            return;
        };
        *age_ticks = age_ticks.saturating_add(1);
        let age = Fx::ratio((*age_ticks).into(), BURN_TICKS.into());
        let ember = Color::hex(0xffb040).mix(Color::hex(0xe0280c), age * 2);
        look.figure = Figure::Glow(fx(10).lerp(fx(52), age));
        look.color = ember.faded((Fx::ONE - age) * Fx::lit("0.55"));
        if *age_ticks >= BURN_TICKS {
            step.despawn(me);
        }
    }
}

/// With a spray of S, it makes 1 + S/100 tries at a drop, each with a chance of S percent.
fn spout(me: Entity, nozzle: Vec2, game: &mut Fountain, speed: i32) {
    let spray = game.sprays.get(me).map_or(0, |&it| u32::from(it));
    let rng = &mut game.rng;
    let mut made = 0;
    for _ in 0..=spray / 100 {
        if rng.below(100) < spray {
            let heading = Angle::from_turns(Fx::lit("0.75") + (rng.unit() - rng.unit()) / 28);
            let velocity = heading.direction() * rng.between(Fx::lit("0.8"), Fx::ONE) * speed / 60;
            let position = nozzle + velocity * rng.unit();
            let drop = Particle { position, velocity, radius: fx(2), life_ticks: 3600, tag: 0 };
            // With no free slot it tries again next tick, so a small cap makes it spurt.
            made += i32::from(game.world.entities.spawn_row(me, drop).is_ok());
        }
    }
    if let Some(hiss) = game.world.hums.get_mut(me) {
        hiss.volume = hiss.volume.lerp(fx(made).sqrt() / 16, Fx::lit("0.1"));
    }
}
