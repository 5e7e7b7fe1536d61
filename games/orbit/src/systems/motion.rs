//! How the player runs, jumps, flies, dives and lands. Right is clockwise round whatever is below.

use dacapo_sim::{Angle, Body, Circle, Fx, Vec2, fx};

use super::turn::Turn;
use crate::attempt::{Attempt, Fate};
use crate::contact::meet;
use crate::hero::{Footing, Hero};
use crate::things::Surface;

pub const TAU: Fx = Fx::lit("6.283185307");
/// A flower throws nobody who has been in it for less than this.
const SEATING_TICKS: u16 = 8;
/// The legs go through their cycle once in this distance.
const STRIDE: Fx = fx(150);
/// A flower draws the player this part of the way to its middle in a tick.
const FLOWER_PULL: Fx = Fx::lit("0.25");
const TILT_TURNS_A_TICK: Fx = Fx::lit("0.035");

/// A press of jump jumps, or dives, or waits for the ground that is about to come.
pub fn obey(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let controls = turn.controls;
    let asks_dive = controls.jumps && !is_about_to_land(attempt, turn);
    let target = asks_dive.then(|| attempt.dive_target(turn.course, turn.tuning)).flatten();
    let seconds = attempt.seconds();
    let hero = &mut attempt.hero;
    hero.lean = controls.lean;
    hero.faces_left = if hero.lean == Fx::ZERO { hero.faces_left } else { hero.lean < Fx::ZERO };
    hero.footing_ticks = hero.footing_ticks.saturating_add(1);
    hero.jump_ticks = hero.jump_ticks.saturating_sub(1);
    if let Some((footing, _)) = target {
        hero.take_footing(footing);
        return (turn.play)("dive");
    }
    if controls.jumps {
        hero.jump_ticks = turn.tuning.jump_buffer_ticks;
    }
    match hero.footing {
        Footing::Ground(_) if hero.jump_ticks > 0 => {
            hero.body.velocity += hero.up * turn.tuning.jump_speed;
            (turn.play)("jump");
        }
        // A flower needs a press of its own, since one that came early would spoil the aim.
        Footing::Flower(index) if controls.jumps && hero.footing_ticks >= SEATING_TICKS => {
            let flower = &turn.course.features.flowers[usize::from(index)];
            let velocity = flower.aim_at(seconds).direction() * flower.speed;
            hero.body = Body { position: flower.position, velocity };
            (turn.play)("throw");
        }
        _ => return,
    }
    let is_thrown = matches!(hero.footing, Footing::Flower(_));
    hero.jump_ticks = 0;
    hero.take_footing(Footing::Air);
    if is_thrown {
        // A throw goes where it was aimed.
        hero.steered_ticks = turn.tuning.steering_ticks;
    }
}

fn is_about_to_land(attempt: &Attempt, turn: &Turn<'_>) -> bool {
    let Body { position, velocity } = attempt.hero.body;
    let soon = position + velocity * i32::from(turn.tuning.jump_buffer_ticks) / 80;
    let feet = Circle::new(soon, turn.course.hero_radius());
    attempt.planets(turn.course).any(|it| it.2 == Surface::Solid && it.1.touches(feet))
}

pub fn travel(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let start = attempt.hero.body.position;
    let mut hero = attempt.hero;
    match hero.footing {
        Footing::Air => fly(&mut hero, attempt, turn),
        Footing::Ground(planet) => run(&mut hero, planet, attempt, turn),
        Footing::Dive(planet) => dive(&mut hero, planet, attempt, turn),
        Footing::Flower(index) => {
            let flower = &turn.course.features.flowers[usize::from(index)];
            hero.body = Body::at(start.lerp(flower.position, FLOWER_PULL));
            hero.up = flower.aim_at(attempt.seconds()).direction();
        }
    }
    if !matches!(hero.footing, Footing::Flower(_)) {
        attempt.fate = land(&mut hero, start, attempt, turn);
        perch(&mut hero, turn);
    }
    let upright = hero.up.angle() + Angle::QUARTER;
    let is_standing = matches!(hero.footing, Footing::Ground(_));
    hero.tilt = hero.tilt.toward(upright, TILT_TURNS_A_TICK * if is_standing { 3 } else { 1 });
    attempt.hero = hero;
}

/// Feet hold to the ground at any speed, and go with it as it travels and spins.
fn run(hero: &mut Hero, planet: u8, attempt: &Attempt, turn: &Turn<'_>) {
    let tuning = turn.tuning;
    let is_braking = hero.lean.signum() * hero.speed.signum() <= 0 && hero.speed != Fx::ZERO;
    let change = if is_braking { tuning.brake } else { tuning.run_up } / 60;
    hero.speed += (hero.lean * tuning.run_speed - hero.speed).min(change).max(-change);
    hero.stride += Angle::from_turns(hero.speed.abs() / 60 / STRIDE);

    let ground = attempt.globe(planet).body;
    let radius = turn.course.radius_of(planet) + turn.course.hero_radius();
    let speed = hero.speed + rim_speed(planet, turn);
    hero.up = hero.up.rotated(Angle::from_turns(speed / 60 / (TAU * radius))).normalized();
    hero.body.position = ground.position + hero.up * radius;
    hero.body.velocity = ground.velocity + hero.up.perpendicular() * speed;
}

/// How fast a planet's spin carries one who stands on it.
fn rim_speed(planet: u8, turn: &Turn<'_>) -> Fx {
    let radius = turn.course.radius_of(planet) + turn.course.hero_radius();
    turn.course.habits_of(planet).spin_turns * TAU * radius
}

fn fly(hero: &mut Hero, attempt: &Attempt, turn: &Turn<'_>) {
    let tuning = turn.tuning;
    let lean = if hero.steered_ticks < tuning.steering_ticks { hero.lean } else { Fx::ZERO };
    hero.steered_ticks += u8::from(lean != Fx::ZERO);
    hero.body.fall(|point| {
        let pull = attempt.field(point, turn.course, tuning);
        hero.up = if pull == Vec2::ZERO { hero.up } else { -pull.normalized() };
        pull + hero.up.perpendicular() * lean * tuning.steering
    });
    hero.body.velocity = hero.body.velocity.limited(tuning.speed_max);
}

/// A dive goes straight down, wherever the planet moves to.
fn dive(hero: &mut Hero, planet: u8, attempt: &Attempt, turn: &Turn<'_>) {
    let ground = attempt.globe(planet).body;
    hero.up = (hero.body.position - ground.position).normalized();
    hero.body.velocity = ground.velocity - hero.up * turn.tuning.dive_speed;
    hero.body.advance();
}

/// Meets each planet as seen from that planet, since it may be moving.
fn land(hero: &mut Hero, start: Vec2, attempt: &Attempt, turn: &mut Turn<'_>) -> Option<Fate> {
    let radius = turn.course.hero_radius();
    let reach = Circle::new(start, radius + turn.tuning.speed_max / 10);
    for (index, circle, surface) in attempt.planets(turn.course) {
        if surface == Surface::Gas
            || hero.footing == Footing::Ground(index)
            || !circle.touches(reach)
        {
            continue;
        }
        let carried = attempt.globe(index).body.velocity;
        let mut body = Body { velocity: hero.body.velocity - carried, ..hero.body };
        let Some(normal) = meet(&mut body, start + carried / 60, radius, circle) else { continue };
        if surface == Surface::Lava {
            return Some(Fate::Burnt);
        }
        hero.up = normal;
        hero.body = Body { velocity: body.velocity + carried, ..body };
        if let Some(speed) = turn.course.habits_of(index).bounce_speed {
            hero.body.velocity += normal * speed;
            hero.take_footing(Footing::Air);
            (turn.play)("bounce");
        } else {
            let run_speed = turn.tuning.run_speed;
            let is_dive = matches!(hero.footing, Footing::Dive(_));
            let skid = body.velocity.dot(normal.perpendicular()) - rim_speed(index, turn);
            // A dive comes out running the way that the player leans.
            hero.speed =
                if is_dive { hero.lean * run_speed } else { skid.min(run_speed).max(-run_speed) };
            hero.take_footing(Footing::Ground(index));
            (turn.play)(if is_dive { "thud" } else { "land" });
        }
    }
    None
}

/// A flower catches whoever flies into it.
fn perch(hero: &mut Hero, turn: &mut Turn<'_>) {
    let reach = turn.tuning.flower_radius + turn.course.hero_radius();
    let caught = turn.course.features.flowers.iter().position(|flower| {
        flower.position.is_within(reach, hero.body.position) && !hero.is_leaving(flower.position)
    });
    if let Some(index) = caught {
        hero.take_footing(Footing::Flower(index as u8));
        (turn.play)("catch");
    }
}
