//! `Threat`: the one number by which the enemy grows stronger.

use dacapo_sim::{Fx, fx};

use crate::tuning::Tuning2;

/// How hard the enemy fights. It rises with each maze, with each base that falls, and with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Threat(i32);

impl Threat {
    /// It rises no further.
    pub const MAX: i32 = 50;

    pub(crate) fn new(points: i32) -> Self {
        Self(points.clamp(0, Self::MAX))
    }

    /// From 0 to [`MAX`](Self::MAX).
    pub fn points(self) -> i32 {
        self.0
    }

    /// A speed, which is half as great again at the most.
    pub(crate) fn faster(self, speed: i32) -> Fx {
        fx(speed) * (100 + self.0) / 100
    }

    /// A wait, which is halved at the most.
    pub(crate) fn sooner(self, ticks: i32) -> u16 {
        (ticks * 100 / (100 + 2 * self.0)) as u16
    }

    /// How many more enemies each base keeps.
    pub(crate) fn reinforcements(self) -> i32 {
        self.0 / 5
    }

    /// From how many cells away a hunter finds a tank, with no alarm.
    pub(crate) fn nose(self) -> u8 {
        (7 + self.0 / 4) as u8
    }

    /// How much of a tank's motion a hunter allows for, from 0 to 1.
    pub(crate) fn foresight(self) -> Fx {
        fx(self.0).progress(fx(4), fx(24))
    }

    pub(crate) fn shots_in_burst(self) -> u16 {
        (2 + self.0 / 10) as u16
    }

    pub(crate) fn shells_in_salvo(self) -> u16 {
        (1 + self.0 / 12) as u16
    }

    /// It is odd, so that one shot is aimed straight.
    pub(crate) fn shots_in_volley(self) -> u8 {
        (3 + (self.0 + 6) / 10 * 2) as u8
    }

    pub(crate) fn volley_speed(self, tuning: &Tuning2) -> Fx {
        self.faster(tuning.enemy_shot_speed) * 2 / 3
    }

    /// How many bases hear a scout's call.
    pub(crate) fn bases_called(self) -> usize {
        (1 + self.0 / 14) as usize
    }
}
