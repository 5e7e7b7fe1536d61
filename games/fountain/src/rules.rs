//! The game's own systems: the player's input, and where drops end.

use dacapo_sim::collision::Shape;
use dacapo_sim::sound::Wave;
use dacapo_sim::stock::{Collider, Figure, Hum, Kind, Layers, Look};
use dacapo_sim::swarm::{Fate, Sweep};
use dacapo_sim::*;

use crate::garden::{self, CREATURES, FLAMES, FOUNTAINS};
use crate::state::{Fountain, Habit, Sprite};
use crate::tuning::{CAP, SPRAY, SPRAY_MAX};

/// No two fountains stand closer than this, and the walker can reach one from this far.
pub const SPACING: Fx = fx(56);
/// Spacing keeps the fountains and creatures below this.
const TARGETS_MAX: usize = 64;
const JUMP: Cue =
    Cue::new(Wave::Triangle, 60, Seconds::millis(160)).slide(10).volume(Fx::lit("0.4"));
const PLACE: Cue = Cue::new(Wave::Sine, 72, Seconds::millis(350)).slide(12).volume(Fx::HALF);

pub fn walk(game: &mut Fountain, step: &mut Step<Fountain>) {
    let input = step.input(0);
    let walker = game.walker;
    let tuning = step.content;
    let is_jumping = step.pressed(0, Button::A) && game.is_grounded(walker);
    let body = &mut game.world.bodies[walker];
    let way = input.direction().x.signum();
    body.velocity.x = body.velocity.x.lerp(fx(way * tuning.walk_speed), Fx::lit("0.25"));
    if is_jumping {
        body.velocity.y = -fx(tuning.jump_speed);
        step.cue(JUMP);
    }

    let Some(look) = game.world.looks.get_mut(walker) else { return };
    // A sprite faces along its angle, which for the walker is the flamethrower's.
    if input.holds(Button::Click) {
        look.angle = (input.pointer.position() - body.position).angle();
    } else if way != 0 {
        look.angle = vec2(way * 8, -1).angle();
    }
    let aim = look.angle;
    let is_firing = input.holds(Button::B) || input.holds(Button::Click);
    if let Some(roar) = game.world.hums.get_mut(walker) {
        roar.volume = if is_firing { Fx::lit("0.9") } else { Fx::ZERO };
    }
    (0..if is_firing { tuning.flames } else { 0 }).for_each(|_| game.spit_flame(aim));
}

/// Places and removes fountains, and adjusts the nearest.
pub fn arrange(game: &mut Fountain, step: &mut Step<Fountain>) {
    let feet = game.walker().position + vec2(0, 22);
    let nearest = game.nearest_fountain();
    let at_hand = nearest.filter(|(_, place)| place.is_within(SPACING, feet));
    match at_hand {
        Some((fountain, _)) if step.pressed(0, Button::Y) => {
            step.despawn(fountain);
            step.cue(PLACE.slide(-12));
        }
        None if step.pressed(0, Button::X) && game.is_grounded(game.walker) => {
            game.place_fountain(feet, step.setup).into_iter().for_each(|_| step.cue(PLACE));
        }
        _ => {}
    }
    if let Some(spray) = nearest.and_then(|(fountain, _)| game.sprays.get_mut(fountain)) {
        let change = (1 + i32::from(*spray) / 50) * -step.input(0).direction().y.signum();
        *spray = (i32::from(*spray) + change).clamp(0, SPRAY_MAX) as u16;
    }
}

/// Drops fall, and die on the ground, on an entity, or off the map.
pub fn rain(game: &mut Fountain, step: &mut Step<Fountain>) {
    let mut targets = [Circle::default(); TARGETS_MAX];
    let mut owners = [game.walker; TARGETS_MAX];
    let things =
        game.world.colliders.join(&game.world.bodies).filter(|it| !it.1.layers.meets(FLAMES));
    let slots = things.zip(targets.iter_mut().zip(&mut owners));
    let count = slots.fold(0, |count, ((entity, collider, body), (target, owner))| {
        let bounds = collider.bounds().moved(body.position);
        *target = Circle::new(bounds.center(), bounds.size().y / 2);
        *owner = entity;
        count + 1
    });

    let acceleration = vec2(0, step.content.gravity) / (60 * 60);
    let sweep = Sweep { acceleration, targets: &targets[..count], ..Sweep::default() };
    let entities = &mut game.world.entities;
    entities.step_swarms(&sweep, |fountain, touch| {
        let is_leaving = owners[touch.target] == fountain && touch.particle.velocity.y < Fx::ZERO;
        if is_leaving { Fate::Keep } else { Fate::Remove }
    });
    entities.retain_rows(|_, drop| drop.position.y >= Fx::ZERO && garden::is_open(drop.position));
}

impl Fountain {
    /// A fountain is important, so at the cap it evicts a flame.
    pub(crate) fn place_fountain(&mut self, foot: Vec2, setup: &Setup) -> Option<Entity> {
        let bowl = Shape::Box(Rect::new(-20, -30, 40, 30));
        let fountain = self.world.spawn(Importance::Important).ok()?;
        let fountain = fountain
            .body(Body::at(foot))
            .collider(Collider::new(Kind::Static, FOUNTAINS, [bowl]))
            .look(Look::new(Figure::Sprite(Sprite::Fountain as u16), Color::hex(0xaab8d8)))
            .hum(Hum::new(Wave::Noise, fx(86), Fx::ZERO))
            .behaviour(Habit::Spout)
            .entity();
        self.sprays.insert(&self.world.entities, fountain, setup.number(&SPRAY).floor() as u16);

        let bounds = Circle::new(garden::MAP.center(), garden::MAP.size().length());
        self.world.entities.set_quota(fountain, setup.number(&CAP).floor() as u32).ok()?;
        self.world.entities.give_swarm(fountain, bounds, Importance::Decorative).ok()?;
        Some(fountain)
    }

    /// A flame is decorative, so at the cap it is refused.
    fn spit_flame(&mut self, aim: Angle) {
        let Body { position, velocity } = self.walker();
        let stray = Angle::from_turns((self.rng.unit() - self.rng.unit()) / 36);
        let jet = (aim + stray).direction() * self.rng.between(fx(330), fx(560));
        let position = position + aim.direction() * self.rng.between(fx(26), fx(36));
        let Ok(flame) = self.world.spawn(Importance::Decorative) else { return };
        let collider = Collider::new(Kind::Sensor, FLAMES, [Shape::circle(fx(4))]);
        flame
            .body(Body { position, velocity: jet + velocity / 2 })
            .collider(
                collider.meeting(Layers::TERRAIN | CREATURES | FOUNTAINS).ignoring(self.walker),
            )
            .look(Look::new(Figure::Glow(Fx::ZERO), Color::WHITE).on_layer(4))
            .behaviour(Habit::Burn { age_ticks: self.rng.below(8) as u8 });
    }

    pub(crate) fn is_grounded(&self, entity: Entity) -> bool {
        self.world.behaviours.of(entity).contains(&Habit::Fall { is_grounded: true })
    }
}
