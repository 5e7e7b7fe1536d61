//! The `name=value`s that end a planet's row, and the numbers that several rows have.

use std::ops::RangeInclusive;

use dacapo_sim::text::{Row, TextError};
use dacapo_sim::{Angle, Fx, Vec2, fx};

use crate::course::Habits;

pub const DEGREES: RangeInclusive<Fx> = fx(-360)..=fx(360);
pub const DISTANCE: RangeInclusive<Fx> = fx(0)..=fx(5000);
pub const SECONDS: RangeInclusive<Fx> = Fx::HALF..=fx(600);
pub const THROW: RangeInclusive<Fx> = fx(100)..=fx(2400);
/// In degrees a second.
pub const TURNING: RangeInclusive<Fx> = fx(-720)..=fx(720);

/// Whether the row's next field is a `name=value`.
pub fn is_next(row: &Row<'_>) -> bool {
    row.clone().field("a setting").is_ok_and(|field| field.text().contains('='))
}

/// Degrees clockwise from straight up.
pub fn bearing(row: &mut Row<'_>) -> Result<Angle, TextError> {
    Ok(from_up(row.field("an angle in degrees")?.number(DEGREES)?))
}

pub fn from_up(degrees: Fx) -> Angle {
    Angle::from_turns(degrees / 360) - Angle::QUARTER
}

pub fn habits(row: &mut Row<'_>, is_solid: bool) -> Result<Habits, TextError> {
    let start = row.clone();
    let [across, down, lap, phase, spin, bounce, crumble, flare] = row.settings([
        ("across", DISTANCE),
        ("down", DISTANCE),
        ("lap", fx(-600)..=fx(600)),
        ("phase", DEGREES),
        ("spin", TURNING),
        ("bounce", THROW),
        ("crumble", SECONDS),
        ("flare", fx(2)..=fx(600)),
    ])?;
    let rail = Vec2::new(across.unwrap_or_default(), down.unwrap_or_default());
    let refuse = |cause: &str| Err(start.clone().field("a setting")?.error(cause));
    match lap {
        None if rail != Vec2::ZERO => return refuse("a planet that moves needs `lap=SECONDS`"),
        Some(_) if rail == Vec2::ZERO => return refuse("`lap` needs `across`, `down` or both"),
        Some(lap) if lap.abs() < Fx::ONE => return refuse("a lap takes at least a second"),
        _ if !is_solid && bounce.or(crumble).or(flare).is_some() => {
            return refuse("only a solid planet can bounce, crumble or flare");
        }
        _ => {}
    }
    Ok(Habits {
        rail,
        laps_a_second: lap.map_or(Fx::ZERO, |lap| Fx::ONE / lap),
        phase_turns: phase.unwrap_or_default() / 360,
        spin_turns: spin.unwrap_or_default() / 360,
        bounce_speed: bounce,
        crumble_s: crumble,
        flare_s: flare,
        is_hole: false,
    })
}
