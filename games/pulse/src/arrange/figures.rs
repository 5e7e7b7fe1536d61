//! The patterns of verses. They come from the rim, or strike the floor.

use dacapo_sim::{Angle, Fx, Seconds, fx};

use super::phrase::{Phrase, point};
use super::style::Figure;
use crate::chart::attack::Plan;
use crate::chart::boss::Place;
use crate::chart::classic::{Pattern, Wave};
use crate::chart::guns::Turret;
use crate::chart::solids::{Beam, Blast};
use crate::score::{Note, place};

pub fn write(figure: Figure, phrase: &mut Phrase<'_>) {
    match figure {
        Figure::Melody => melody(phrase),
        Figure::Crossfire => crossfire(phrase),
        Figure::Whirlpool => whirlpool(phrase),
        Figure::Walls => walls(phrase),
        Figure::Keys => keys(phrase),
        Figure::Stomps => stomps(phrase),
    };
}

/// The tune runs round the rim, and each of its notes throws an arc at the middle.
fn melody(phrase: &mut Phrase<'_>) -> Option<()> {
    let notes = phrase.tune(430);
    let sparseness = (fx(phrase.bars.len() as i32 * 3) / notes.len() as i32).clamp(Fx::ONE, fx(2));
    for note in notes {
        let mut gun = phrase.gun(&[note], 1, phrase.count(sparseness * 6), 105);
        gun.angle = place(note.key);
        let spread = fx(4);
        phrase.add(
            note.beat,
            1,
            Plan::Turret(Turret { gun, pattern: Pattern::Fan, spread, ..Turret::default() }),
        );
    }
    Some(())
}

/// Turrets face each other across the arena, and take turns to throw wide arcs.
fn crossfire(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(950)?;
    let turrets = phrase.pace.mirrors.max(2);
    let count = phrase.count(hits.sparseness * 14).max(5);
    for index in 0..turrets {
        let notes = hits.turn(index as usize, turrets as usize);
        let first = notes.first()?;
        let tone = 1 + index as u8 % 2;
        let mut gun = phrase.gun(&notes, tone, count, 100);
        gun.angle = Angle::degrees(360 * index / turrets + 45 * phrase.number);
        gun.spin = phrase.spin(8 * phrase.way());
        let spread = Fx::ratio((1200 / count).into(), 10).min(fx(16));
        let turret = Turret { gun, pattern: Pattern::Fan, spread, ..Turret::default() };
        phrase.add(first.beat, tone, Plan::Turret(turret));
    }
    Some(())
}

/// Turrets race round the rim, and their streams curl.
fn whirlpool(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(270)?;
    let turrets = phrase.count(hits.sparseness * Fx::lit("2.7")).clamp(2, 6);
    for index in 0..turrets {
        let mut gun = phrase.gun(&hits.notes, 1, 1, 105);
        gun.angle = Angle::degrees(360 * index / turrets);
        gun.spin = phrase.spin(18 * phrase.way());
        gun.ammo.curve = fx(16 * phrase.way());
        let turret = Turret { gun, pattern: Pattern::Fan, ..Turret::default() };
        phrase.add(hits.notes[0].beat, 1, Plan::Turret(turret));
    }
    Some(())
}

/// Walls file across the arena, and their gaps make a winding road.
fn walls(phrase: &mut Phrase<'_>) -> Option<()> {
    const ROAD: [i32; 8] = [0, 80, 130, 60, -30, -120, -70, 10];
    let hits = phrase.hits(950)?;
    for (note, gap) in hits.notes.iter().zip(ROAD.iter().cycle()) {
        let wave = Wave {
            angle: Angle::degrees(270 + 90 * phrase.number),
            gap: fx(gap * phrase.way()),
            width: phrase.room(78),
            speed: phrase.speed(110),
        };
        phrase.add(note.beat, 1, Plan::Wave(wave));
    }
    Some(())
}

/// The arena is a keyboard, and each note of the tune lights its key.
fn keys(phrase: &mut Phrase<'_>) -> Option<()> {
    let notes = phrase.tune(420);
    let across = 90 * (phrase.number % 2);
    for note in &notes {
        let length = note.length.clamp(Seconds::millis(260), Seconds::millis(700));
        let along = height(note, &notes) * 4 - 200;
        // Normal mirrors the keyboard, and hard has a third across them.
        let keyboards = [(across, along), (across, -along), (across + 90, along)];
        for (index, (degrees, along)) in (0..phrase.pace.mirrors).zip(keyboards) {
            let beam = Beam {
                place: Place::at(point(degrees, along)),
                angle: Angle::degrees(degrees + 90),
                life: phrase.life(note.beat, length),
                width: fx((phrase.heat * 62).round()),
                ..Beam::default()
            };
            phrase.add(note.beat, if index == 0 { 1 } else { 2 }, Plan::Beam(beam));
        }
    }
    Some(())
}

/// Blasts stamp round the floor in step, far out and near in by turns.
fn stomps(phrase: &mut Phrase<'_>) -> Option<()> {
    let hits = phrase.hits(520)?;
    let feet = phrase.pace.mirrors + 1;
    for (index, note) in (0..).zip(&hits.notes) {
        let (distance, size, tone) = if index % 2 == 0 { (200, 215, 1) } else { (95, 150, 2) };
        for foot in 0..feet {
            let degrees = 360 * foot / feet + 25 * index * phrase.way();
            let size = fx(((phrase.heat + Fx::ONE) * size / 2).round());
            let blast = Blast { place: Place::at(point(degrees, distance)), size };
            phrase.add(note.beat, tone, Plan::Blast(blast));
        }
    }
    Some(())
}

/// How high a note is among `all`, from 0 to 100. In a tune of one pitch, time stands in for that.
fn height(note: &Note, all: &[Note]) -> i32 {
    let keys = || all.iter().map(|note| i32::from(note.key));
    let lowest = keys().min().unwrap_or(0);
    match keys().max().unwrap_or(0) - lowest {
        0 => (note.at.0 * 37).floor().rem_euclid(101),
        range => 100 * (i32::from(note.key) - lowest) / range,
    }
}
