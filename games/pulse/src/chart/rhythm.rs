//! `Rhythm`: when a gun fires. Both versions of the rules store it.

use dacapo_sim::{Beat, Fx, State};

/// When a turret fires.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub enum Rhythm {
    /// This many shots in a beat, throughout its life.
    Steady(Fx),
    /// These shots, in order.
    Notes(Vec<Shot>),
}

/// One shot of a turret.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// From the turret's first beat.
    pub after: Beat,
    /// Of the turret's bullet speed.
    pub percent: u8,
}

impl Rhythm {
    /// One of the shots of a gun that stays for this `life`.
    pub(crate) fn shot(&self, index: u32, life: Beat) -> Option<Shot> {
        match self {
            Self::Notes(shots) => shots.get(index as usize).copied(),
            Self::Steady(per_beat) => {
                let after = Beat(Fx::ratio(index.into(), 1) / *per_beat);
                (after < life).then_some(Shot { after, percent: 100 })
            }
        }
    }

    /// How many shots come sooner `after` the gun's first beat.
    pub(crate) fn count_before(&self, after: Beat) -> u32 {
        match self {
            Self::Notes(shots) => shots.partition_point(|shot| shot.after < after) as u32,
            Self::Steady(per_beat) => (-after.0 * *per_beat).floor().min(0).unsigned_abs(),
        }
    }

    /// Whether a gun lives to fire its last shot.
    pub(crate) fn fits(&self, life: Beat) -> bool {
        let Self::Notes(shots) = self else { return true };
        shots.last().is_none_or(|shot| shot.after <= life)
    }
}
