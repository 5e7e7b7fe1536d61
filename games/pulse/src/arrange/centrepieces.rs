//! The patterns of choruses. Each is symmetric, and springs from the middle of the arena or from the boss.

use dacapo_sim::{Angle, Beat, Fx, Vec2, fx, vec2};

use super::phrase::Phrase;
use super::style::Centrepiece;
use crate::chart::attack::Plan;
use crate::chart::boss::Origin;
use crate::chart::classic::Pattern;
use crate::chart::guns::{Ammo, Flower, Gun, Turret};
use crate::chart::solids::{Beam, Ring};

pub fn write(centrepiece: Centrepiece, phrase: &mut Phrase<'_>) {
    match centrepiece {
        Centrepiece::Blossom => blossom(phrase),
        Centrepiece::Galaxy => galaxy(phrase),
        Centrepiece::Ripples => ripples(phrase),
        Centrepiece::Windmill => windmill(phrase),
        Centrepiece::Fireworks => fireworks(phrase),
        Centrepiece::Twins => twins(phrase),
    };
}

/// Flowers open one inside another, in each colour by turns.
fn blossom(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(1150)?;
    let petals = phrase.style.symmetry.max(4);
    let per_petal = phrase.count(hits.sparseness * 24 / i32::from(petals)).max(3);
    for (turn, tone) in [(0, 1), (1, 2)] {
        let notes = hits.turn(turn as usize, 2);
        let first = notes.first()?;
        let gun = Gun {
            angle: Angle::degrees(180 * turn / i32::from(petals)),
            spin: phrase.spin(6 * phrase.way()),
            ..phrase.gun(&notes, tone, per_petal * i32::from(petals), 90)
        };
        let flower = Flower { gun, place: phrase.place(Vec2::ZERO), petals, ..Flower::default() };
        phrase.add(first.beat, tone, Plan::Flower(flower));
    }
    Some(())
}

/// Arms of bullets wind out from the middle.
fn galaxy(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(270)?;
    let arms = phrase.count(hits.sparseness * Fx::lit("4.5")).max(3);
    let mut gun = phrase.gun(&hits.notes, 1, arms, 85);
    gun.spin = phrase.spin(32 * phrase.way());
    gun.ammo.curve = fx(-12 * phrase.way());
    let flower = Flower { gun, place: phrase.place(Vec2::ZERO), ..Flower::default() };
    phrase.add(hits.notes[0].beat, 1, Plan::Flower(flower));
    Some(())
}

/// Rings spread, and their gaps go round like the hand of a clock.
fn ripples(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(1000)?;
    let count = hits.notes.len() as i32;
    let step = (hits.sparseness * 46).round();
    for (index, note) in (0..).zip(&hits.notes) {
        // Each phrase goes back the way that the last one came.
        let steps = if phrase.way() > 0 { index } else { count - 1 - index };
        let ring = Ring {
            place: phrase.place(Vec2::ZERO),
            angle: Angle::degrees(90 + step * steps),
            gap: phrase.room(50),
            speed: phrase.speed(95),
        };
        phrase.add(note.beat, 1, Plan::Ring(ring));
    }
    Some(())
}

/// A star of beams sweeps round, while circles of bullets spread through it.
fn windmill(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(1500)?;
    let from = hits.notes[0].beat;
    let last = phrase.bars.last()?;
    // The last half bar is dark, so that the next star's warning can be read.
    let until = last.from + Beat((last.to - last.from).0 / 2);
    let beam = Beam {
        place: phrase.place(Vec2::ZERO),
        angle: Angle::degrees(30 * phrase.number),
        spin: phrase.spin(phrase.speed(14).round() * phrase.way()),
        life: phrase.life_until(from, until),
        arms: 2 + phrase.pace.mirrors as u8,
        width: fx(20),
    };
    phrase.add(from, 1, Plan::Beam(beam));
    let mut gun = phrase.gun(&hits.notes, 2, phrase.count(hits.sparseness * 19), 80);
    gun.spin = phrase.spin(-9 * phrase.way());
    let flower = Flower { gun, place: phrase.place(Vec2::ZERO), ..Flower::default() };
    phrase.add(from, 2, Plan::Flower(flower));
    Some(())
}

/// Shells fly in from the rim, or out from the boss, and burst into circles.
fn fireworks(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(950)?;
    let range = if phrase.origin == Origin::Boss { 110 } else { 215 };
    for (index, note) in (0..).zip(&hits.notes) {
        let tone = 1 + index as u8 % 2;
        let mut gun = phrase.gun(&[*note], tone, 1, 105);
        gun.angle = Angle::degrees(270 + 135 * index * phrase.way());
        gun.ammo = Ammo {
            size: fx(30),
            split: phrase.count(hits.sparseness * 22).clamp(6, 32) as u8,
            fuse: Fx::ratio((fx(10 * range) / gun.ammo.speed).round().into(), 10),
            ..gun.ammo
        };
        let turret =
            Turret { gun, pattern: Pattern::Fan, origin: phrase.origin, ..Turret::default() };
        phrase.add(note.beat, tone, Plan::Turret(turret));
    }
    Some(())
}

/// Two wheels, side by side, take turns to throw circles that curl against each other.
fn twins(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(950)?;
    let apart = if phrase.origin == Origin::Boss { 75 } else { 100 };
    for (turn, side, tone) in [(0, -1, 1), (1, 1, 2)] {
        let notes = hits.turn(turn, 2);
        let first = notes.first()?;
        let mut gun = phrase.gun(&notes, tone, phrase.count(hits.sparseness * 27).max(10), 90);
        gun.spin = phrase.spin(5 * side);
        gun.ammo.curve = fx(16 * side * phrase.way());
        let flower =
            Flower { gun, place: phrase.place(vec2(apart * side, 0)), ..Flower::default() };
        phrase.add(first.beat, tone, Plan::Flower(flower));
    }
    Some(())
}
