//! `Tank2`: a player's tank, and how it handles.

use dacapo_sim::input::Rumble;
use dacapo_sim::*;

use crate::layout::START_OFFSETS;
use crate::maze::Cell;
use crate::pickup::Supply;
use crate::steering;
use crate::tally::Tally;
use crate::tuning::Tuning2;
use crate::upgrade::Upgrade;

pub const BOOST: Button = Button::X;
/// Driving burns this much fuel in a tick, and standing burns 1.
pub const DRIVING_BURN: u32 = 3;
pub const BOOST_BURN: u32 = 9;
/// After a hit, nothing more hurts for this long.
pub const HURT_TICKS: u16 = 60;
/// A wreck is mended in this long.
pub const MENDING_TICKS: u16 = 130;
pub const RECOIL_TICKS: u8 = 6;
/// How much of the way to its wanted speed it gets in a tick.
const PICKUP: Fx = Fx::lit("0.16");
/// They are cool or pale, as the enemies' are warm and strong.
const COLORS: [u32; 4] = [0x4fe0a0, 0x58b8ff, 0xf2f4ff, 0xffc9a8];

/// A player's tank.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tank2 {
    /// Whose it is, from 0.
    pub player: u8,
    /// Where it is, and how it has last moved.
    pub body: Body,
    /// Which way the hull faces.
    pub hull: Angle,
    /// Which way the gun points, from the hull's heading.
    pub turret: Angle,
    /// In ticks of standing still.
    pub fuel: u32,
    /// The plates that it has left. With none, it is a wreck.
    pub armour: u8,
    /// The special rounds that it fires, and how many are left.
    pub ammunition: Option<(Supply, u16)>,
    /// How much longer nothing can hurt it.
    pub shield_ticks: u16,
    /// How much longer siege guns know where it is, from afar.
    pub marked_ticks: u16,
    /// Its player's points.
    pub score: u64,
    /// Its player's statistics.
    pub tally: Tally,
    /// How often it has each [`Upgrade`].
    pub ranks: [u8; 5],
    /// Forward, in units a second.
    pub(crate) speed: Fx,
    /// How far the tracks have run, which only drawing needs.
    pub(crate) odometer: Angle,
    pub(crate) follows_pointer: bool,
    pub(crate) is_boosting: bool,
    pub(crate) reload_ticks: u16,
    pub(crate) recoil_ticks: u8,
    pub(crate) hurt_ticks: u16,
    /// How much longer it is a wreck.
    pub(crate) mending_ticks: u16,
}

impl Tank2 {
    /// It is round to walls, so that it can always turn, and slips past their ends.
    pub const RADIUS: Fx = fx(20);
    /// To shots it is a little smaller than it looks.
    pub(crate) const TARGET_RADIUS: Fx = fx(15);

    /// A tank with no fuel or armour yet.
    pub(crate) fn new(player: u8) -> Self {
        Self {
            player,
            body: Body::at(Cell::MIDDLE.center() + START_OFFSETS[usize::from(player)]),
            hull: Angle::degrees(270),
            turret: Angle::ZERO,
            fuel: 0,
            armour: 0,
            ammunition: None,
            shield_ticks: 0,
            marked_ticks: 0,
            score: 0,
            tally: Tally::default(),
            ranks: [0; 5],
            speed: Fx::ZERO,
            odometer: Angle::ZERO,
            follows_pointer: false,
            is_boosting: false,
            reload_ticks: 0,
            recoil_ticks: 0,
            hurt_ticks: 0,
            mending_ticks: 0,
        }
    }

    /// The same tank, whole and full, at the start of a maze.
    pub(crate) fn renewed(self, tuning: &Tuning2) -> Self {
        let Self { score, tally, ranks, ammunition, follows_pointer, .. } = self;
        Self {
            fuel: self.full_fuel(tuning),
            armour: self.full_armour(tuning),
            score,
            tally,
            ranks,
            ammunition,
            follows_pointer,
            ..Self::new(self.player)
        }
    }

    /// Which way the gun points in the maze.
    pub fn aim(&self) -> Angle {
        self.hull + self.turret
    }

    /// Whether it is out of the battle for now.
    pub fn is_wrecked(&self) -> bool {
        self.mending_ticks > 0
    }

    /// How full its fuel tank is, from 0 to 1.
    pub fn fuel_share(&self, tuning: &Tuning2) -> Fx {
        Fx::ratio(self.fuel.into(), self.full_fuel(tuning).into())
    }

    pub(crate) fn is_low_on_fuel(&self, tuning: &Tuning2) -> bool {
        self.fuel < self.full_fuel(tuning) * 3 / 10 && !self.is_wrecked()
    }

    pub(crate) fn rank(&self, upgrade: Upgrade) -> u8 {
        self.ranks[upgrade as usize]
    }

    pub(crate) fn full_fuel(&self, tuning: &Tuning2) -> u32 {
        let usual = tuning.fuel_s as u32 * TICKS_PER_SECOND * DRIVING_BURN;
        usual * self.percent(Upgrade::Reserve) as u32 / 100
    }

    pub(crate) fn full_armour(&self, tuning: &Tuning2) -> u8 {
        tuning.armour as u8 + self.rank(Upgrade::Armour)
    }

    pub(crate) fn top_speed(&self, tuning: &Tuning2) -> Fx {
        fx(tuning.speed) * self.percent(Upgrade::Engine) / 100
    }

    pub(crate) fn full_reload_ticks(&self, tuning: &Tuning2) -> u16 {
        (tuning.reload_ticks * 100 / self.percent(Upgrade::Loader)).max(1) as u16
    }

    /// Turns the hull and changes the speed, for one tick.
    pub(crate) fn handle(&mut self, input: Input, tuning: &Tuning2) {
        let steering = steering::steering(input);
        let throttle = steering::throttle(input);
        self.hull += Angle::from_turns(steering * tuning.hull_turn / (360 * 60));
        self.is_boosting = input.holds(BOOST) && throttle != Fx::ZERO;
        let gear_percent = if throttle < Fx::ZERO { 75 } else { 100 };
        let percent = gear_percent + tuning.boost_percent * i32::from(self.is_boosting);
        self.speed = self.speed.lerp(throttle * self.top_speed(tuning) * percent / 100, PICKUP);
        self.odometer += Angle::from_turns((self.speed + steering.abs() * 60) / 540);
    }

    /// A wreck does nothing.
    pub(crate) fn input<G: Game>(&self, step: &Step<G>) -> Input {
        let input = step.input(self.player);
        if self.is_wrecked() { Input { pointer: input.pointer, ..Input::IDLE } } else { input }
    }

    pub(crate) fn earn(&mut self, points: i32) {
        self.score = self.score.saturating_add(points as u64);
    }

    pub(crate) fn circle(&self) -> Circle {
        Circle::new(self.body.position, Self::RADIUS)
    }

    pub(crate) fn color(&self) -> Color {
        Color::hex(COLORS[usize::from(self.player) % COLORS.len()])
    }

    pub(crate) fn rumble(&self) -> Rumble {
        let hurt = fx(self.hurt_ticks.into()).progress(fx(40), fx(HURT_TICKS.into()));
        let wreck = fx(self.mending_ticks.into()).progress(fx(90), fx(MENDING_TICKS.into()));
        let buzz = Fx::ratio((self.recoil_ticks > 2 || self.is_boosting).into(), 3);
        Rumble::new(hurt.max(wreck), buzz)
    }

    fn percent(&self, upgrade: Upgrade) -> i32 {
        100 + upgrade.percent() * i32::from(self.rank(upgrade))
    }
}

impl Tween for Tank2 {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.body.tween(&before.body, fraction);
        self.hull.tween(&before.hull, fraction);
        self.turret.tween(&before.turret, fraction);
    }
}
