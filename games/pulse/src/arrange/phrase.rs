//! `Phrase`: a few bars that a pattern is written for, and the measures that all patterns use.

use dacapo_sim::{Angle, Beat, Fx, Seconds, TempoMap, Vec2, fx, vec2};

use super::bars::Bar;
use super::pace::Pace;
use super::structure::seconds;
use super::style::Style;
use crate::chart::attack::{Attack, Plan};
use crate::chart::boss::{Origin, Place};
use crate::chart::guns::{Ammo, Gun};
use crate::chart::rhythm::{Rhythm, Shot};
use crate::chart::setting::{LIFE, SPEED, SPIN};
use crate::score::{Note, pick, rounded};

/// A note this many beats before a slot is on it.
const EARLY: Fx = Fx::lit("0.06");

pub struct Phrase<'a> {
    pub bars: &'a [Bar<'a>],
    /// Its place in its section, from 0.
    pub number: i32,
    /// How intense it is. A chorus begins at 1.
    pub heat: Fx,
    /// Where its centrepiece springs from.
    pub origin: Origin,
    pub tempo: &'a TempoMap,
    pub style: &'a Style,
    pub pace: &'a Pace,
    pub attacks: &'a mut Vec<Attack>,
}

/// The notes that a pattern strikes on. There is at least one.
pub struct Hits {
    pub notes: Vec<Note>,
    /// How much further apart they are than was asked. Fuller shots make up for that.
    pub sparseness: Fx,
}

impl Hits {
    /// The notes of one of several `guns` that take turns.
    pub fn turn(&self, gun: usize, guns: usize) -> Vec<Note> {
        self.notes.iter().copied().skip(gun).step_by(guns).collect()
    }
}

impl Phrase<'_> {
    /// Notes that are about `gap_ms` apart on normal, and as evenly spaced in each bar as the music allows.
    pub fn hits(&self, gap_ms: i32) -> Option<Hits> {
        let gap = self.gap(gap_ms).0;
        let bars_apart = (gap / self.bars.first()?.length.0 + Fx::lit("0.6")).floor().max(1);
        let mut notes: Vec<Note> = Vec::new();
        for group in self.bars.chunks(bars_apart as usize) {
            let Some(bar) = group.iter().find(|bar| !bar.notes.is_empty()) else { continue };
            let slots = slots_in(bar, gap);
            let step = (bar.to - bar.from).0 / slots;
            for slot in (0..slots).map(|index| bar.from.0 + step * index) {
                // Only a slow pattern waits for a late note. In a quick one, a rest is a rest.
                let latest = if slots == 1 { step } else { step * Fx::lit("0.55") };
                let near = bar
                    .notes
                    .iter()
                    .filter(|note| (-EARLY..latest).contains(&(note.beat.0 - slot)));
                let best = near.max_by_key(|note| {
                    pick::salience(note) - (note.beat.0 - slot).abs() * 8 / step
                });
                let is_apart = |note: &&Note| {
                    notes.last().is_none_or(|last| {
                        note.beat > last.beat && (note.at - last.at).0 >= gap / 2
                    })
                };
                notes.extend(best.filter(is_apart));
            }
        }
        let sparseness = seconds(self.bars) / gap / notes.len() as i32;
        (!notes.is_empty())
            .then(|| Hits { notes, sparseness: sparseness.clamp(Fx::lit("0.7"), Fx::lit("1.5")) })
    }

    /// The notes of the tune that stand out, at least `gap_ms` apart on normal. Where there is no tune, any will do.
    pub fn tune(&self, gap_ms: i32) -> Vec<Note> {
        let gap = self.gap(gap_ms);
        let mut notes: Vec<Note> = Vec::new();
        for bar in self.bars {
            let part = pick::tune(bar.notes).or(pick::accent(bar.notes).map(|note| note.part));
            for note in part.map_or(Vec::new(), |part| pick::thinned(bar.notes, part, gap)) {
                if notes.last().is_none_or(|last| note.at - last.at >= gap) {
                    notes.push(note);
                }
            }
        }
        notes
    }

    /// A gun that fires on `notes`, of which there is at least one, with bullets of a `tone`'s form.
    pub fn gun(&self, notes: &[Note], tone: u8, count: i32, speed_percent: i32) -> Gun {
        let after = |note: &Note| rounded(note.beat - notes[0].beat);
        let shots = notes.iter().map(|note| Shot { after: after(note), percent: 100 });
        let shots: Vec<_> = shots.filter(|shot| LIFE.contains(&shot.after.0)).collect();
        Gun {
            life: shots.last().map_or(Beat::ZERO, |shot| shot.after),
            rhythm: Rhythm::Notes(shots),
            count: count.clamp(1, 64) as u8,
            ammo: Ammo {
                form: self.style.forms[usize::from(tone - 1)],
                speed: self.speed(speed_percent),
                size: fx(14),
                ..Ammo::default()
            },
            ..Gun::default()
        }
    }

    pub fn add(&mut self, at: Beat, tone: u8, plan: Plan) {
        self.attacks.push(Attack { at, tone, plan });
    }

    /// 1 or -1. Each phrase turns the other way from the last.
    pub fn way(&self) -> i32 {
        1 - 2 * (self.number % 2)
    }

    /// A place by the middle of the arena, or by the boss.
    pub fn place(&self, offset: Vec2) -> Place {
        Place { origin: self.origin, offset }
    }

    /// As many as would be `usual` in a first chorus on normal.
    pub fn count(&self, usual: Fx) -> i32 {
        (usual * self.heat * self.pace.count_percent / 100).round().max(1)
    }

    pub fn speed(&self, percent: i32) -> Fx {
        let urgency = (self.heat + fx(2)) / 3;
        fx((urgency * self.pace.speed * percent / 100).round()).clamp(*SPEED.start(), *SPEED.end())
    }

    /// As wide a way through as would be `usual` in a first chorus on normal.
    pub fn room(&self, usual: i32) -> Fx {
        fx((fx(usual * self.pace.room_percent) / 50 / (self.heat + Fx::ONE)).round())
    }

    /// The degrees in a beat that come to so many in a second.
    pub fn spin(&self, degrees_per_second: i32) -> Fx {
        let beats: Fx = self.bars.iter().map(|bar| (bar.to - bar.from).0).sum();
        let spin =
            (seconds(self.bars) * degrees_per_second / beats).clamp(*SPIN.start(), *SPIN.end());
        Fx::ratio((spin * 10).round().into(), 10)
    }

    /// The beats that a `length` of time comes to, from a beat on.
    pub fn life(&self, from: Beat, length: Seconds) -> Beat {
        self.life_until(from, self.tempo.beat_at(self.tempo.seconds_at(from) + length))
    }

    pub fn life_until(&self, from: Beat, to: Beat) -> Beat {
        Beat(rounded(to - from).0.clamp(Fx::ratio(1, 8), *LIFE.end()))
    }

    fn gap(&self, normal_ms: i32) -> Seconds {
        Seconds::millis(normal_ms * self.pace.gap_percent / 100)
    }
}

/// A point in whole units, which a chart shows briefly.
pub fn point(degrees: i32, distance: i32) -> Vec2 {
    let exact = Angle::degrees(degrees).direction() * distance;
    vec2(exact.x.round(), exact.y.round())
}

/// Into how many equal parts a bar is best cut, for each to last about `gap` seconds and begin on a half beat.
fn slots_in(bar: &Bar<'_>, gap: Fx) -> i32 {
    let halves = ((bar.to - bar.from).0 * 2).round().max(1);
    let is_even = |&slots: &i32| {
        halves % slots == 0 && (slots == halves || halves % (2 * slots) == 0 || slots == 1)
    };
    let misfit = |&slots: &i32| {
        let ratio = bar.length.0 / slots / gap;
        ratio.max(Fx::ONE / ratio)
    };
    (1..=halves.min(32)).filter(is_even).min_by_key(misfit).unwrap_or(1)
}
