//! The numbers behind the rules. A replay stores them, so retuning breaks none.

use dacapo_sim::{Fx, Invalid, Seconds, State, fx};

/// How the ship handles. Speeds are in units for each second of the song.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// How long the music plays before the first beat that can attack.
    pub lead_in: Seconds,
    /// How long before its beat an attack is announced.
    pub warning: Seconds,
    /// As it is drawn, and as the rim holds it in.
    pub ship_radius: Fx,
    /// The part of it that a bullet must touch.
    pub hit_radius: Fx,
    /// A bullet that comes this near scores.
    pub graze_radius: Fx,
    /// At full tilt.
    pub speed: Fx,
    /// With the focus key down.
    pub focus_speed: Fx,
    /// During a dash.
    pub dash_speed: Fx,
    /// How long a dash moves the ship.
    pub dash: Seconds,
    /// How long it keeps it safe.
    pub dash_safety: Seconds,
    /// From one dash to the next.
    pub dash_cooldown: Seconds,
    /// The hits that it takes to lose.
    pub lives: u8,
    /// How long the ship is safe after a hit.
    pub hit_safety: Seconds,
    /// A partner who stays this near to a fallen ship revives it.
    pub revive_radius: Fx,
    /// How long that takes.
    pub revive: Seconds,
    /// How quickly a push wears off: by 1/e in the inverse of this.
    pub drag: Fx,
    /// For each bullet grazed.
    pub graze_score: u32,
    /// For each second survived.
    pub second_score: u32,
    /// For each partner revived.
    pub revive_score: u32,
    /// For each life that is left at the end.
    pub life_score: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            lead_in: Seconds::whole(3),
            warning: Seconds::millis(1300),
            ship_radius: fx(15),
            hit_radius: fx(4),
            graze_radius: fx(26),
            speed: fx(400),
            focus_speed: fx(160),
            dash_speed: fx(950),
            dash: Seconds::millis(125),
            dash_safety: Seconds::millis(260),
            dash_cooldown: Seconds::millis(900),
            lives: 3,
            hit_safety: Seconds::millis(1800),
            revive_radius: fx(56),
            revive: Seconds::millis(1500),
            drag: fx(5),
            graze_score: 100,
            second_score: 20,
            revive_score: 1000,
            life_score: 2500,
        }
    }
}

impl Tuning {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let is_valid = (Seconds::ZERO..=self.lead_in).contains(&self.warning)
            && self.lead_in <= Seconds::whole(60)
            && (Fx::ZERO..=fx(100)).contains(&self.ship_radius)
            && (Fx::ZERO..=self.graze_radius).contains(&self.hit_radius)
            && (1..=9).contains(&self.lives);
        Invalid::unless(is_valid, "the tuning is in range")
    }
}
