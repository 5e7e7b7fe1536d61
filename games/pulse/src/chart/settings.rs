//! The `KEY=VALUE` settings of an attack's row. One table for each kind serves the reader, the
//! writer and validation, so the three cannot disagree.

use std::ops::RangeInclusive;

use dacapo_sim::text::{Field, TextError};
use dacapo_sim::{Angle, Beat, Fx, Invalid, fx};

use super::attack::{Attack, Pattern, Plan, Rhythm, Shot};

pub const BEAT: RangeInclusive<Fx> = fx(0)..=fx(1_000_000);
pub const OFFSET: RangeInclusive<Fx> = fx(-600)..=fx(600);
pub const PITCH: RangeInclusive<Fx> = fx(-12)..=fx(12);

const LIFE: RangeInclusive<Fx> = fx(0)..=fx(100_000);
const RATE: RangeInclusive<Fx> = Fx::ratio(1, 64)..=fx(16);
const PERCENT: RangeInclusive<u8> = 25..=250;
const COUNT: RangeInclusive<u8> = 1..=32;
const SPEED: RangeInclusive<Fx> = fx(40)..=fx(600);
const PLACE: RangeInclusive<Fx> = fx(-300)..=fx(300);
const FORCE: RangeInclusive<Fx> = fx(-2000)..=fx(2000);
const PATTERNS: [(&str, Pattern); 3] =
    [("aimed", Pattern::Aimed), ("fan", Pattern::Fan), ("spiral", Pattern::Spiral)];

/// A setting of one attack, to read or to change.
pub enum Setting<'a> {
    Number(&'a mut Fx, RangeInclusive<Fx>),
    Angle(&'a mut Angle),
    Count(&'a mut u8),
    Pattern(&'a mut Pattern),
    /// Its key is `rate` or `shots`.
    Rhythm(&'a mut Rhythm),
}

/// The keyword of each kind of attack, with its defaults.
pub fn kinds() -> [(&'static str, Plan); 4] {
    [
        ("turret", Plan::Turret(Default::default())),
        ("wave", Plan::Wave(Default::default())),
        ("shock", Plan::Shock(Default::default())),
        ("well", Plan::Well(Default::default())),
    ]
}

pub fn settings(plan: &mut Plan) -> Vec<(&'static str, Setting<'_>)> {
    use Setting::Number;
    match plan {
        Plan::Turret(turret) => vec![
            ("pattern", Setting::Pattern(&mut turret.pattern)),
            ("angle", Setting::Angle(&mut turret.angle)),
            ("spin", Number(&mut turret.spin, fx(-3600)..=fx(3600))),
            ("life", Number(&mut turret.life.0, LIFE)),
            ("count", Setting::Count(&mut turret.count)),
            ("spread", Number(&mut turret.spread, fx(0)..=fx(90))),
            ("speed", Number(&mut turret.speed, SPEED)),
            ("size", Number(&mut turret.size, fx(6)..=fx(80))),
            ("rate", Setting::Rhythm(&mut turret.rhythm)),
        ],
        Plan::Wave(wave) => vec![
            ("angle", Setting::Angle(&mut wave.angle)),
            ("gap", Number(&mut wave.gap, PLACE)),
            ("width", Number(&mut wave.width, fx(0)..=fx(500))),
            ("speed", Number(&mut wave.speed, SPEED)),
        ],
        Plan::Shock(shock) => vec![
            ("x", Number(&mut shock.center.x, PLACE)),
            ("y", Number(&mut shock.center.y, PLACE)),
            ("push", Number(&mut shock.push, FORCE)),
        ],
        Plan::Well(well) => vec![
            ("x", Number(&mut well.center.x, PLACE)),
            ("y", Number(&mut well.center.y, PLACE)),
            ("life", Number(&mut well.life.0, LIFE)),
            ("pull", Number(&mut well.pull, FORCE)),
        ],
    }
}

impl Attack {
    pub(super) fn validate(&self) -> Result<(), Invalid> {
        let is_valid = BEAT.contains(&self.at.0) && is_in_range(&self.plan);
        if is_valid {
            Ok(())
        } else {
            Err(Invalid(format!("the attack at beat {} is out of range", self.at)))
        }
    }
}

fn is_in_range(plan: &Plan) -> bool {
    shots_fit(plan) && settings(&mut plan.clone()).iter().all(|(_, setting)| setting.is_in_range())
}

/// Whether a turret lives to fire its last shot.
pub fn shots_fit(plan: &Plan) -> bool {
    let Plan::Turret(turret) = plan else { return true };
    let Rhythm::Notes(shots) = &turret.rhythm else { return true };
    shots.last().is_none_or(|shot| shot.after <= turret.life)
}

impl Setting<'_> {
    pub fn read(&mut self, key: Field<'_>, value: Field<'_>) -> Result<(), TextError> {
        let number = value.expecting("a number");
        match self {
            Self::Number(own, range) => **own = number.number(range.clone())?,
            Self::Angle(own) => **own = value.expecting("an angle in degrees").parse()?,
            Self::Count(own) => **own = value.expecting("a whole number").number(COUNT)?,
            Self::Pattern(own) => **own = value.expecting("a pattern").keyword(&PATTERNS)?,
            Self::Rhythm(own) if key.is("shots") => **own = Rhythm::Notes(read_shots(value)?),
            Self::Rhythm(own) => **own = Rhythm::Steady(number.number(RATE)?),
        }
        Ok(())
    }

    /// As `KEY=VALUE`.
    pub fn written(&self, key: &str) -> String {
        let value = match self {
            Self::Number(number, _) => number.to_string(),
            Self::Angle(angle) => angle.to_string().replace('°', ""),
            Self::Count(count) => count.to_string(),
            Self::Pattern(pattern) => {
                PATTERNS.iter().filter(|(_, own)| own == *pattern).map(|(name, _)| *name).collect()
            }
            Self::Rhythm(Rhythm::Steady(rate)) => rate.to_string(),
            Self::Rhythm(Rhythm::Notes(shots)) => {
                let shot = |&Shot { after, percent }: &Shot| match percent {
                    100 => after.to_string(),
                    _ => format!("{after}@{percent}"),
                };
                return format!("shots={}", shots.iter().map(shot).collect::<Vec<_>>().join("/"));
            }
        };
        format!("{key}={value}")
    }

    fn is_in_range(&self) -> bool {
        match self {
            Self::Number(number, range) => range.contains(&**number),
            Self::Angle(_) | Self::Pattern(_) => true,
            Self::Count(count) => COUNT.contains(&**count),
            Self::Rhythm(Rhythm::Steady(rate)) => RATE.contains(rate),
            Self::Rhythm(Rhythm::Notes(shots)) => {
                shots.first().is_some_and(|first| first.after >= Beat::ZERO)
                    && shots.is_sorted_by(|a, b| a.after < b.after)
                    && shots.iter().all(|shot| PERCENT.contains(&shot.percent))
            }
        }
    }
}

/// Shots have slashes between them, since with commas `0,5` could be two shots or half a beat.
fn read_shots(list: Field<'_>) -> Result<Vec<Shot>, TextError> {
    let mut shots = Vec::<Shot>::new();
    let mut rest = Some(list);
    while let Some(list) = rest {
        let (shot, more) = list.split('/').map_or((list, None), |(shot, more)| (shot, Some(more)));
        let (after, percent) = match shot.split('@') {
            Some((after, percent)) => (after, percent.expecting("a percentage").number(PERCENT)?),
            None => (shot, 100),
        };
        let after = Beat(after.expecting("beats, with `/` between, each").number(LIFE)?);
        if shots.last().is_some_and(|last| last.after >= after) {
            return Err(shot.error("each shot must come after the one before it"));
        }
        shots.push(Shot { after, percent });
        rest = more;
    }
    Ok(shots)
}
