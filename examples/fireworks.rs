//! Launch rockets that burst into thousands of sparks: entities, components, events and a swarm.
//!
//!     cargo run --example fireworks -- play

use std::process::ExitCode;

use dacapo::Swarm;
use dacapo::prelude::*;
use dacapo::swarm::{Fate, Particle, Sweep};

#[derive(State)]
struct Fireworks {
    entities: Entities,
    bodies: Store<Body>,
    fuses: Store<Fuse>,
    bursts: Events<Vec2>,
    sparks: Swarm,
    rng: Rng,
}

/// The tick at which a rocket bursts.
#[derive(State)]
struct Fuse(Tick);

fn launch(game: &mut Fireworks, step: &mut Step<Fireworks>) {
    let is_wanted = step.pressed(0, Button::A) || step.tick.0.is_multiple_of(30);
    if is_wanted && let Ok(rocket) = game.entities.spawn() {
        let velocity = vec2(game.rng.int(-230..=230), game.rng.int(-370..=-220));
        game.bodies.insert(&game.entities, rocket, Body { position: vec2(320, 480), velocity });
        game.fuses.insert(&game.entities, rocket, Fuse(step.tick + 60));
    }
}

fn fly(game: &mut Fireworks, step: &mut Step<Fireworks>) {
    for (rocket, body, fuse) in game.bodies.join_mut(&game.fuses) {
        body.advance();
        if step.tick >= fuse.0 {
            game.bursts.send(body.position);
            step.despawn(rocket);
        }
    }
}

fn sparkle(game: &mut Fireworks, _: &mut Step<Fireworks>) {
    for &position in game.bursts.read() {
        let hue = game.rng.angle().to_bits();
        for _ in 0..900 {
            let velocity = game.rng.angle().direction() * game.rng.unit().sqrt() * 2;
            let life_ticks = game.rng.int(40..=110) as u32;
            let spark = Particle { position, velocity, life_ticks, tag: hue, radius: fx(2) };
            // A full swarm refuses the spark, and nobody will miss it.
            _ = game.sparks.spawn(spark);
        }
    }
    let gravity = Vec2::new(Fx::ZERO, Fx::lit("0.015"));
    game.sparks.step(&Sweep { acceleration: gravity, ..Sweep::default() }, |_| Fate::Remove);
}

impl Game for Fireworks {
    const ABOUT: About = About::new("fireworks", 640, 480)
        .summary("Fill the sky.")
        .controls(&[Control { buttons: &[Button::A], action: "launch" }]);

    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        Self {
            entities: Entities::new(),
            bodies: Store::new(),
            fuses: Store::new(),
            bursts: Events::new(),
            sparks: Swarm::new(Circle::new(vec2(320, 240), fx(420)), 20_000),
            rng: Rng::new(setup.seed()),
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![launch, fly, sparkle]
    }

    fn draw(&self, _: &(), _: &View, picture: &mut Picture) {
        picture.set_background(Color::hex(0x070a1c));
        for (rocket, body) in self.bodies.iter() {
            let tail = body.position - body.velocity / 14;
            picture.line(tail, body.position, fx(3), Color::hex(0xffe9b0)).tag(rocket);
        }
        for spark in self.sparks.iter() {
            let color = Color::hsv(Angle::from_bits(spark.tag), Fx::lit("0.7"), Fx::ONE);
            let strength = fx(spark.life_ticks as i32).progress(Fx::ZERO, fx(50));
            picture.disc(spark.position, spark.radius, color.faded(strength)).additive();
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

fn main() -> ExitCode {
    dacapo::main::<Fireworks>()
}
