//! The rows of a chart's attacks, read and written.

use std::fmt::{self, Write};
use std::mem::discriminant;

use dacapo_sim::text::{Field, Row, TextError};
use dacapo_sim::{Beat, Seconds, TempoMap, fx};

use super::attack::{Attack, Plan};
use crate::chart::read::Rows;
use crate::chart::setting::{self, BEAT, LIFE, SPEED, SPIN, Setting, Settings};
use crate::options::Difficulty;

/// The attacks of each difficulty.
#[derive(Default)]
pub struct Levels(pub [Vec<Attack>; 3]);

/// The keyword of each kind of attack, with its defaults.
fn kinds() -> [(&'static str, Plan); 4] {
    [
        ("turret", Plan::Turret(Default::default())),
        ("wave", Plan::Wave(Default::default())),
        ("shock", Plan::Shock(Default::default())),
        ("well", Plan::Well(Default::default())),
    ]
}

fn settings(plan: &mut Plan) -> Settings<'_> {
    use Setting::Number;
    match plan {
        Plan::Turret(turret) => vec![
            ("pattern", Setting::Word(&mut turret.pattern)),
            ("angle", Setting::Angle(&mut turret.angle)),
            ("spin", Number(&mut turret.spin, SPIN)),
            ("life", Number(&mut turret.life.0, LIFE)),
            ("count", Setting::Count(&mut turret.count, 1..=32)),
            ("spread", Number(&mut turret.spread, fx(0)..=fx(90))),
            ("speed", Number(&mut turret.speed, SPEED)),
            ("size", Number(&mut turret.size, fx(6)..=fx(80))),
            ("rate", Setting::Rhythm(&mut turret.rhythm)),
        ],
        Plan::Wave(wave) => wave.settings(),
        Plan::Shock(shock) => shock.settings(),
        Plan::Well(well) => well.settings(),
    }
}

fn shots_fit(plan: &Plan) -> bool {
    let Plan::Turret(turret) = plan else { return true };
    turret.rhythm.fits(turret.life)
}

pub fn is_in_range(Attack { at, plan }: &Attack) -> bool {
    BEAT.contains(&at.0) && shots_fit(plan) && setting::are_in_range(&settings(&mut plan.clone()))
}

pub fn write_attack(text: &mut impl Write, attack: &Attack) -> fmt::Result {
    let is_own = |(_, plan): &(_, _)| discriminant(plan) == discriminant(&attack.plan);
    let (kind, mut usual) = kinds().into_iter().find(is_own).ok_or(fmt::Error)?;
    let mut own = attack.plan.clone();
    let row = setting::written_row(attack.at, kind, &settings(&mut own), &settings(&mut usual));
    writeln!(text, "{row}")
}

impl Rows for Levels {
    fn keywords() -> Vec<&'static str> {
        kinds().map(|(keyword, _)| keyword).into()
    }

    fn read(
        &mut self,
        at: Beat,
        keyword: Field<'_>,
        row: &mut Row<'_>,
        difficulties: &[Difficulty],
    ) -> Result<(), TextError> {
        let kinds = kinds();
        let mut plan =
            keyword.keyword(&kinds.each_ref().map(|(name, plan)| (*name, plan)))?.clone();
        setting::read(settings(&mut plan), row)?;
        if !shots_fit(&plan) {
            return Err(row.error("the turret's last shot is after the end of its `life`"));
        }
        for &difficulty in difficulties {
            self.0[difficulty as usize].push(Attack { at, plan: plan.clone() });
        }
        Ok(())
    }

    fn sort(&mut self) {
        self.0.iter_mut().for_each(|attacks| attacks.sort_by_key(|attack| attack.at));
    }

    fn last_attack(&self, difficulty: Difficulty) -> Option<Beat> {
        self.0[difficulty as usize].last().map(|attack| attack.at)
    }

    fn over_at(&self, tempo: &TempoMap) -> Option<Seconds> {
        self.0.iter().flatten().map(|attack| attack.leaves(tempo)).max()
    }
}
