//! Spends each phrase's budget of bullets, for one difficulty.

use std::collections::BTreeMap;

use dacapo_sim::{Angle, Beat, Fx, Seconds, Vec2, fx, vec2};

use crate::chart::classic::{Pattern, Shock, Wave, Well};
use crate::chart::rhythm::{Rhythm, Shot};
use crate::options::Difficulty;
use crate::rules1::attack::{Attack, Plan, Turret};
use crate::score::{Note, Part, Score, pick, place, rounded};

/// No longer passes without an attack.
const LULL_MAX: Seconds = Seconds::whole(4);
/// A note that is held for this long can become a well.
const WELL_MIN: Seconds = Seconds::millis(1100);

/// What sets the difficulties apart.
struct Pace {
    bullets_per_second: i32,
    speed: i32,
    /// The least time between the shots of the tune, the bass and the drums.
    gaps_ms: [i32; 3],
    /// The least time between waves, and between pushes and pulls.
    rest_s: i32,
    wave_gap: i32,
    force_percent: i32,
}

#[rustfmt::skip]
const PACES: [Pace; 3] = [
    Pace { bullets_per_second: 6, speed: 125, gaps_ms: [640, 1300, 400], rest_s: 15, wave_gap: 160, force_percent: 70 },
    Pace { bullets_per_second: 12, speed: 155, gaps_ms: [350, 800, 190], rest_s: 10, wave_gap: 120, force_percent: 100 },
    Pace { bullets_per_second: 23, speed: 185, gaps_ms: [200, 600, 110], rest_s: 7, wave_gap: 90, force_percent: 125 },
];

struct Arranger<'a> {
    score: &'a Score,
    pace: &'a Pace,
    plays_all_parts: bool,
    attacks: Vec<Attack>,
    /// How many phrases have been arranged. It varies what the music alone would repeat.
    phrases: i32,
    last_wave: Seconds,
    last_force: Seconds,
}

pub fn arrange(score: &Score, difficulty: Difficulty) -> Vec<Attack> {
    let pace = &PACES[difficulty as usize];
    let mut arranger = Arranger {
        score,
        pace,
        plays_all_parts: difficulty == Difficulty::Hard,
        attacks: Vec::new(),
        phrases: 0,
        last_wave: Seconds::ZERO,
        last_force: Seconds::whole(pace.rest_s / 2),
    };
    let phrases = score.phrases();
    let energy = |&(notes, length): &(&[Note], Seconds)| {
        notes.iter().map(|note| note.force).sum::<Fx>() / length.0
    };
    let mut energies: Vec<Fx> = phrases.iter().map(energy).collect();
    energies.sort();
    for phrase in &phrases {
        // The song's busiest phrases get a quarter more than its calmest, and so does its end.
        let calmer = energies.partition_point(|&other| other < energy(phrase));
        let busyness = Fx::ratio(calmer as i64, energies.len() as i64);
        let lateness = phrase.0[0].at.0.progress(Fx::ZERO, score.length.0);
        let intensity = Fx::lit("0.78") + (busyness + lateness) / 4;
        arranger.phrase(phrase.0, phrase.1.0 * pace.bullets_per_second * intensity);
    }
    arranger.fill_lulls();
    arranger.attacks.sort_by_key(|attack| attack.at);
    arranger.attacks
}

/// Velocity picks the speed.
fn percent(note: &Note) -> u8 {
    (70 + (note.force * 9).round() * 5) as u8
}

fn point(angle: Angle, distance: i32) -> Vec2 {
    let exact = angle.direction() * distance;
    vec2(exact.x.round(), exact.y.round())
}

impl Arranger<'_> {
    fn phrase(&mut self, notes: &[Note], mut bullets: Fx) {
        if self.wave(notes) {
            bullets *= Fx::lit("0.55");
        } else {
            self.force(notes);
        }
        let gaps = self.pace.gaps_ms.map(Seconds::millis);
        let tune = pick::tune(notes).map_or(Vec::new(), |part| pick::thinned(notes, part, gaps[0]));
        let mut bass = pick::thinned(notes, Part::Bass, gaps[1]);
        let mut drums = pick::thinned(notes, Part::Drums, gaps[2]);
        // The tune always plays. The others take turns at backing it, so that each can be heard.
        if !self.plays_all_parts && !tune.is_empty() && !bass.is_empty() && !drums.is_empty() {
            if self.phrases / 2 % 2 == 0 { drums.clear() } else { bass.clear() }
        }
        let backers = i32::from(!bass.is_empty()) + i32::from(!drums.is_empty());
        bullets -= self.tune(&tune, if backers == 0 { bullets } else { bullets / 3 });
        let share = bullets / backers.max(1);
        bullets -= self.gun(&bass, Pattern::Fan, share) + self.gun(&drums, Pattern::Spiral, share);
        if let Some(accent) = pick::accent(notes) {
            self.linger(accent, bullets);
        }
        self.phrases += 1;
    }

    /// A turret for each pitch, so that the tune can be seen running round the rim. Returns the
    /// bullets spent.
    fn tune(&mut self, notes: &[Note], bullets: Fx) -> Fx {
        let count = (bullets / notes.len() as i32).round().clamp(1, 9);
        let mut by_key: BTreeMap<u8, Vec<Note>> = BTreeMap::new();
        notes.iter().for_each(|&note| by_key.entry(note.key).or_default().push(note));
        for notes in by_key.values() {
            // An even number would pass either side of a ship that stands still.
            let turret = self.turret(notes, 8, (count - 1) | 1, 20);
            self.add(&notes[0], Plan::Turret(Turret { speed: turret.speed + fx(25), ..turret }));
        }
        fx(((count - 1) | 1) * notes.len() as i32)
    }

    /// A phrase with too few notes for its bullets spends the rest on one of them, in fans from all
    /// round the rim. Each is slower than the last, so that they fill the quiet after it.
    fn linger(&mut self, note: &Note, bullets: Fx) {
        const FAN: i32 = 9;
        let fans = (bullets / FAN).floor().min(12);
        for fan in 0..fans {
            let turret = self.turret(&[*note], 0, FAN, 13);
            let angle = turret.angle + Angle::degrees(137 * (fan + 1) % 360);
            let speed = fx(self.pace.speed * 8 / (10 + 2 * fan)).max(fx(45));
            let pattern = if fan % 2 == 0 { Pattern::Aimed } else { Pattern::Fan };
            self.add(note, Plan::Turret(Turret { angle, speed, pattern, ..turret }));
        }
    }

    /// One turret for a whole part. Returns the bullets spent.
    fn gun(&mut self, notes: &[Note], pattern: Pattern, bullets: Fx) -> Fx {
        let Some(first) = notes.first() else { return Fx::ZERO };
        let count = (bullets / notes.len() as i32).round();
        let mut turret = match pattern {
            Pattern::Fan => self.turret(notes, 22, count.clamp(3, 13), 100 / count.clamp(5, 13)),
            _ => self.turret(notes, 55, count.clamp(1, 9), 24.min(130 / count.clamp(1, 9))),
        };
        if first.part == Part::Drums {
            // Drums have no pitch to speak of, and would always come from one place.
            turret.angle = Angle::degrees((i32::from(first.key) * 31 + self.phrases * 137) % 360);
        }
        let spent = fx(i32::from(turret.count) * notes.len() as i32);
        self.add(first, Plan::Turret(Turret { pattern, ..turret }));
        spent
    }

    fn turret(&self, notes: &[Note], degrees_per_second: i32, count: i32, spread: i32) -> Turret {
        let first = notes[0];
        let shot =
            |note: &Note| Shot { after: rounded(note.beat - first.beat), percent: percent(note) };
        let shots: Vec<Shot> = notes.iter().map(shot).collect();
        let way = if self.phrases / 4 % 2 == 0 { 1 } else { -1 };
        let spin = fx(way * degrees_per_second * 60) / self.score.tempo.tempo_at(first.beat).bpm();
        Turret {
            angle: place(first.key),
            spin: rounded(Beat(fx((spin * 10).round()) / 10)).0,
            life: shots[shots.len() - 1].after,
            rhythm: Rhythm::Notes(shots),
            count: count as u8,
            spread: if count == 1 { Turret::default().spread } else { fx(spread) },
            speed: fx(self.pace.speed),
            ..Turret::default()
        }
    }

    /// A wave on the phrase's accent, if one is due.
    fn wave(&mut self, notes: &[Note]) -> bool {
        let due = self.last_wave + Seconds::whole(self.pace.rest_s);
        let Some(accent) = pick::accent(notes).filter(|accent| accent.at >= due) else {
            return false;
        };
        let highest = notes.iter().map(|note| i32::from(note.key)).max().unwrap_or(0);
        let wave = Wave {
            angle: Angle::degrees(45 * ((highest + 3 * self.phrases) % 8)),
            gap: fx(40 * ((highest + self.phrases) % 7 - 3)),
            width: fx(self.pace.wave_gap),
            speed: fx(self.pace.speed),
        };
        self.add(accent, Plan::Wave(wave));
        self.last_wave = accent.at;
        true
    }

    /// A well on a long note, or else a shock on the accent, if one is due and no wave is near.
    fn force(&mut self, notes: &[Note]) {
        let due = self.last_force + Seconds::whole(self.pace.rest_s);
        if notes[0].at < due.max(self.last_wave + Seconds::whole(3)) {
            return;
        }
        let longest =
            notes.iter().filter(|note| note.part != Part::Drums).max_by_key(|note| note.length);
        let was_well = self.attacks.iter().rev().find_map(|attack| match attack.plan {
            Plan::Well(_) => Some(true),
            Plan::Shock(_) => Some(false),
            _ => None,
        });
        if let Some(note) = longest.filter(|note| note.length >= WELL_MIN && was_well != Some(true))
        {
            self.well(note.beat, note.length, place(note.key));
        } else if let Some(accent) = pick::accent(notes) {
            let center = point(Angle::degrees(self.phrases * 137), 110);
            self.add(accent, Plan::Shock(Shock { center, push: fx(4 * self.pace.force_percent) }));
        }
        self.last_force = notes[0].at;
    }

    fn well(&mut self, at: Beat, length: Seconds, angle: Angle) {
        let tempo = &self.score.tempo;
        let end = tempo.beat_at(tempo.seconds_at(at) + length.min(Seconds::whole(3)));
        let life = rounded(end - at).min(Beat::whole(100_000));
        let well = Well { center: point(angle, 170), life, pull: fx(6 * self.pace.force_percent) };
        self.attacks.push(Attack { at, plan: Plan::Well(well) });
    }

    /// Where thinning left a lull, a note of it attacks after all. Where a lull has no note, it is
    /// a held one or a rest, and a well pulls through it.
    fn fill_lulls(&mut self) {
        let Score { tempo, notes, length, .. } = self.score;
        let beats = self.attacks.iter().flat_map(|attack| attack.shots().chain([attack.at]));
        let mut times: Vec<Seconds> =
            beats.map(|beat| tempo.seconds_at(beat)).chain([*length]).collect();
        times.sort();
        let mut last = notes[0].at;
        for next in times {
            while next - last > LULL_MAX {
                let within = &notes[..notes.partition_point(|note| note.at <= last + LULL_MAX)];
                if let Some(&note) = within.last().filter(|note| note.at > last + Seconds::whole(1))
                {
                    self.tune(&[note], fx(3));
                    last = note.at;
                } else {
                    last = last + Seconds::whole(3);
                    let angle = Angle::degrees(last.0.floor() * 37);
                    self.well(rounded(tempo.beat_at(last)), Seconds::whole(2), angle);
                }
            }
            last = last.max(next);
        }
    }

    fn add(&mut self, note: &Note, plan: Plan) {
        self.attacks.push(Attack { at: note.beat, plan });
    }
}
