//! What is laid over a section's pattern: aimed shots, long notes, drifting shapes, and the boss.

use dacapo_sim::{Angle, Beat, Fx, Seconds, Vec2, fx};

use super::phrase::{Phrase, point};
use crate::chart::attack::Plan;
use crate::chart::boss::{Boss, Origin, Place};
use crate::chart::classic::{Shock, Well};
use crate::chart::guns::{Flower, Turret};
use crate::chart::solids::{Beam, Shape, Squeeze};
use crate::limits::ARENA_RADIUS;
use crate::score::{Part, rounded};

/// A note that is held for this long becomes a beam.
const LONG_NOTE_MIN: Seconds = Seconds::millis(950);
const BEAM_MAX: Seconds = Seconds::millis(2600);

/// Shots at the nearest ship, so that nobody can sit in a safe place. `gap_percent` spaces them out.
pub fn aimed_shots(phrase: &mut Phrase<'_>, gap_percent: i32) {
    let gap_ms = phrase.pace.aimed_gap_ms * gap_percent / phrase.pace.gap_percent;
    let Some(hits) = phrase.hits(gap_ms) else { return };
    // An even number would pass either side of a ship that stands still.
    let count = if phrase.origin == Origin::Boss && phrase.pace.mirrors > 1 { 3 } else { 1 };
    let mut gun = phrase.gun(&hits.notes, 2, count, 120);
    gun.ammo.size = fx(22);
    gun.angle = Angle::degrees(250 + 130 * phrase.number);
    gun.spin = phrase.spin(-10 * phrase.way());
    let turret = Turret { gun, origin: phrase.origin, spread: fx(26), ..Turret::default() };
    phrase.add(hits.notes[0].beat, 2, Plan::Turret(turret));
}

/// The phrase's longest high note, if that is long, is a searchlight from the rim for as long as it is held.
pub fn long_note(phrase: &mut Phrase<'_>) {
    let notes = phrase.bars.iter().flat_map(|bar| bar.notes);
    let held =
        notes.filter(|note| matches!(note.part, Part::Lead(_)) && note.length >= LONG_NOTE_MIN);
    let Some(note) =
        held.max_by_key(|note| note.length.min(BEAM_MAX).0 * note.force * i32::from(note.key))
    else {
        return;
    };
    let length = note.length.min(BEAM_MAX);
    let degrees = i32::from(note.key) * 31 % 360;
    let degrees_per_second = phrase.speed(9).round() * phrase.way();
    // It sweeps up to the middle and stops, so that half of the arena stays clear.
    let lead = (length.0 * degrees_per_second).round();
    let beam = Beam {
        place: Place::at(point(degrees, ARENA_RADIUS.round())),
        angle: Angle::degrees(degrees + 180 - lead),
        spin: phrase.spin(degrees_per_second),
        life: phrase.life(note.beat, length),
        arms: 1,
        width: fx(26),
    };
    phrase.add(note.beat, 2, Plan::Beam(beam));
}

/// A large, slow shape sets out on a beat.
pub fn drifter(phrase: &mut Phrase<'_>, at: Beat) {
    let count =
        phrase.attacks.iter().rev().take(40).filter(|it| matches!(it.plan, Plan::Shape(_))).count()
            as i32;
    let turn = phrase.number + count;
    let shape = Shape {
        angle: Angle::degrees(200 + 125 * turn),
        offset: fx([-120, 110, 0][turn as usize % 3]),
        sides: phrase.style.symmetry,
        size: fx(150 + 25 * phrase.pace.mirrors),
        speed: phrase.speed(62),
        spin: phrase.spin(14 * phrase.way()),
    };
    phrase.add(at, 1, Plan::Shape(shape));
}

/// A slow, thin circle of bullets now and then, and once a gentle well.
pub fn breath(phrase: &mut Phrase<'_>) {
    let Some(hits) = phrase.hits(2600) else { return };
    let mut gun = phrase.gun(&hits.notes, 2, phrase.count(fx(17)).max(6), 62);
    gun.spin = phrase.spin(7);
    phrase.add(hits.notes[0].beat, 2, Plan::Flower(Flower { gun, ..Flower::default() }));
    if phrase.number == 1 {
        let at = hits.notes[0].beat;
        let well = Well {
            center: point(90, 170),
            life: phrase.life(at, Seconds::whole(3)),
            pull: fx(300),
        };
        phrase.add(at, 2, Plan::Well(well));
    }
}

/// The last bars before a chorus gather the players in, or the chorus throws them out of the middle.
pub fn build_up(phrase: &mut Phrase<'_>) {
    let [.., before_last, last] = phrase.bars else { return };
    if phrase.style.has_squeezes {
        let middle_of_last = last.from + Beat((last.to - last.from).0 / 2);
        let from = phrase.bars.iter().rev().nth(2).unwrap_or(before_last).from;
        let life = phrase.life_until(from, middle_of_last);
        let squeeze =
            Squeeze { center: Vec2::ZERO, radius: fx(250 - 20 * phrase.pace.mirrors), life };
        phrase.add(from, 1, Plan::Squeeze(squeeze));
    } else {
        phrase.add(last.to, 2, Plan::Shock(Shock { center: Vec2::ZERO, push: fx(260) }));
    }
}

/// The boss of a whole section, which lands on its downbeats.
pub fn boss(section: &mut Phrase<'_>) {
    let (Some(first), Some(last)) = (section.bars.first(), section.bars.last()) else { return };
    let boss = Boss {
        life: section.life_until(first.from, last.to),
        sides: section.style.symmetry,
        dance: section.style.dance,
        stride: Beat(rounded(first.to - first.from).0.clamp(Fx::ratio(1, 8), fx(1000))),
        reach: fx(40 + 12 * section.pace.mirrors),
        size: fx(96),
    };
    section.add(first.from, 1, Plan::Boss(boss));
}
