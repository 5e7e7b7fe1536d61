//! The content and the options: all that a tuning file and `--set` choose.

use dacapo_sim::sound::Wave;
use dacapo_sim::tuning::{self as knobs, Knob};
use dacapo_sim::{Color, Cue, Fx, GameOption, Invalid, OptionKind, Setup, State, fx};

use crate::base_tuning::{Tuning, check_sizes, percent, sound};

pub const START: GameOption =
    GameOption::new("start", OptionKind::Whole(1, 30), "1", "the wave to begin with").since(2);

/// The numbers, colours and sounds behind rules 2. A file sets both halves alike, by their fields' names.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning2 {
    /// What rules 1 have too. Some defaults differ from theirs.
    pub base: Tuning,
    /// What only rules 2 have.
    pub added: Additions,
}

dacapo_sim::tuning! {
    /// What [`Tuning2`] adds to [`Tuning`].
    pub struct Additions {
        /// What each laser has at the start of a wave.
        shots: 7 in 1..=24,
        /// The most that `split_percent` adds up to.
        split_percent_max: 35 in 0..=100,
        /// The first wave with a bomber. Every third one after it has one more.
        bomber_wave: 3 in 1..=999,
        /// Units a second.
        bomber_speed: 85 in 20..=600,
        /// What a bomber drops on its way across.
        bombs: 3 in 1..=12,
        /// The first wave with a supply crate.
        crate_wave: 4 in 1..=999,
        /// Shots in a crate.
        crate_shots: 6 in 1..=24,
        /// The first wave with a dodger. Every second one after it has one more.
        dodger_wave: 5 in 1..=999,
        /// How often a dodger can dodge.
        dodges: 2 in 1..=9,
        /// Ticks that a dodger takes to notice a sphere.
        dodger_reaction_ticks: 7 in 0..=60,
        /// Points, times the bomber's place in its chain.
        bomber_score: 100 in 0..=100_000,
        /// Points, times the dodger's place in its chain.
        dodger_score: 125 in 0..=100_000,
        /// Points for a shot that is left at the end of a wave, times its number.
        shot_score: 5 in 0..=100_000,
        /// Points that earn the first bonus house.
        bonus_score: 2000 in 100..=1_000_000,
        /// How many more points each bonus house takes than the one before.
        bonus_score_added: 750 in 0..=1_000_000,
        /// Degrees a second.
        camera_turn: 100 in 10..=720,
        /// Units a second that a held direction moves the marker.
        marker_speed: 720 in 60..=3000,
        ;
        /// Its lights and its marks.
        bomber_color: Color = Color::hex(0xff9440),
        /// And its trail.
        dodger_color: Color = Color::hex(0xa8ff4a),
        /// And its parachute.
        crate_color: Color = Color::hex(0x6cc4ff),
        /// The marks on the most urgent threat.
        urgent_color: Color = Color::hex(0xfff6d8),
        /// A dodger darts aside.
        dodge_sound: Cue = sound(Wave::Square, 700, [2, 60, 110, 60], 50).slide(14).volume(percent(25)),
        /// A missile splits, or a bomb is dropped.
        drop_sound: Cue = sound(Wave::Sine, 1500, [10, 200, 380, 120], 50).slide(-9).volume(percent(22)),
        /// A crate is opened, or a bonus house is earned.
        gift_sound: Cue = sound(Wave::Triangle, 587, [4, 120, 220, 300], 60).slide(12).volume(percent(60)).sent(0, percent(30), percent(50)),
        /// A house or a shot is counted after a wave.
        count_sound: Cue = sound(Wave::Triangle, 587, [2, 30, 40, 30], 40).volume(percent(40)),
        /// A laser fires one of the last three shots.
        low_sound: Cue = sound(Wave::Square, 880, [2, 60, 120, 40], 60).slide(-5).volume(percent(20)).sent(0, Fx::ZERO, percent(70)),
    }
}

impl Default for Tuning2 {
    /// Shots are few, so the lasers are quicker than under rules 1, and the waves grow more slowly.
    fn default() -> Self {
        let base = Tuning {
            houses: 12,
            house_height_max: 105,
            missiles: 8,
            missile_speed: 48,
            missile_speed_added: 3,
            salvo_ticks: 300,
            split_percent: 8,
            rise_speed: 480,
            laser_turn: 1080,
            reload_ticks: 60,
            ..Tuning::default()
        };
        Self { base, added: Additions::default() }
    }
}

impl knobs::Tuning for Tuning2 {
    fn knobs(&mut self) -> impl Iterator<Item = Knob<'_>> {
        self.base.knobs().chain(self.added.knobs())
    }
}

impl Tuning2 {
    /// The score that earns the next bonus house, when so many have been earned.
    pub fn bonus_due(&self, earned: u16) -> u64 {
        let count = u64::from(earned) + 1;
        count * self.added.bonus_score as u64
            + count * (count - 1) / 2 * self.added.bonus_score_added as u64
    }

    /// The part of its full radius that a sphere has at an age. It grows for a quarter of its time,
    /// quickly at first, and shrinks for another.
    pub(crate) fn bloom(&self, age_ticks: i32) -> Fx {
        let age = (fx(age_ticks) / self.base.blast_ticks).min(Fx::ONE);
        let size = (age.min(Fx::ONE - age) * 4).min(Fx::ONE);
        size * (fx(2) - size)
    }

    pub(crate) fn check(&self, setup: &Setup) -> Result<(), Invalid> {
        check_sizes(&self.base, setup)
    }
}
