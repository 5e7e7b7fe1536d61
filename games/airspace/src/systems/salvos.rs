//! A raid comes in salvos.

use dacapo_sim::space::{Vec3, vec3};
use dacapo_sim::{Angle, Fx, Rng, Step, fx};

use crate::city::Duty;
use crate::dots::on_ground;
use crate::flyer::Kind;
use crate::plan::scatter;
use crate::raid::{Raid, hardness, missile_speed};
use crate::state::{Airspace2, Cause, Phase};
use crate::tuning::Tuning2;

const LAUNCH_HEIGHT: Fx = fx(505);
/// Bombers appear this far from the middle, and are gone when they are farther.
pub const BOMBER_RANGE: Fx = fx(700);
/// How far a bomber flies before its first bomb.
const FIRST_RUN_UP: Fx = fx(480);
/// Of missiles that are aimed at nothing.
const STRAY_CHANCE: Fx = Fx::lit("0.25");
const CRATE_VELOCITY: Vec3 = vec3(0, -42, 0);

pub fn launch(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    if game.phase != Phase::Raid || game.raid.is_spent() {
        return;
    }
    // An empty sky hurries the next salvo.
    let hurry = if game.flyers.is_empty() || game.is_helpless() { 4 } else { 1 };
    game.salvo_ticks = game.salvo_ticks.saturating_sub(hurry);
    if game.salvo_ticks > 0 {
        return;
    }
    let tuning = step.content;
    let hardness = hardness(game.wave);
    game.salvo_ticks = (tuning.base.salvo_ticks * 24 / (24 + hardness)) as u16;
    let unsent = game.raid.missiles;
    let count = (game.rng.int(2 + hardness / 6..=3 + hardness / 3) as u16).min(unsent);
    game.raid.missiles -= count;
    send_missiles(game, count, tuning);

    // The others are spread over the wave: each is as likely to come now as any missile was.
    let share = if unsent == 0 { Fx::ONE } else { Fx::ratio(count.into(), unsent.into()) };
    if take_one(&mut game.raid.bombers, share, &mut game.rng) {
        send_bomber(game, tuning);
    }
    if take_one(&mut game.raid.dodgers, share, &mut game.rng) {
        let origin = scatter(fx(320), &mut game.rng).at_height(LAUNCH_HEIGHT);
        game.send_missile(Kind::dodger(tuning.added.dodges as u8), origin, tuning);
    }
    let is_late = game.raid.missiles <= Raid::of(game.wave, tuning).missiles / 2;
    if is_late && take_one(&mut game.raid.crates, Fx::ONE, &mut game.rng) {
        let origin = scatter(fx(340), &mut game.rng).at_height(fx(480));
        game.add_flyer(Kind::Crate, origin, CRATE_VELOCITY);
    }
}

fn take_one(left: &mut u16, share: Fx, rng: &mut Rng) -> bool {
    let is_taken = *left > 0 && rng.chance(share * i32::from(*left));
    *left -= u16::from(is_taken);
    is_taken
}

/// They begin close together and fan out, so that an early shot can start a chain.
fn send_missiles(game: &mut Airspace2, count: u16, tuning: &Tuning2) {
    let split_percent = tuning.base.split_percent * hardness(game.wave);
    let split_percent = split_percent.min(tuning.added.split_percent_max);
    let middle = scatter(fx(280), &mut game.rng);
    for _ in 0..count {
        let origin = middle + scatter(fx(110), &mut game.rng);
        let origin = origin.at_height(LAUNCH_HEIGHT + game.rng.between(Fx::ZERO, fx(25)));
        let kind = if game.rng.int(1..=100) <= split_percent {
            Kind::Splitter { height: game.rng.between(fx(230), fx(320)) }
        } else {
            Kind::Missile
        };
        game.send_missile(kind, origin, tuning);
    }
}

/// It comes from the left or the right of the picture, so that it never flies into the camera.
fn send_bomber(game: &mut Airspace2, tuning: &Tuning2) {
    let side = Angle::degrees(180 * game.rng.int(0..=1) + game.rng.int(-20..=20));
    let origin = on_ground((game.heading + side).direction()) * (BOMBER_RANGE - Fx::ONE);
    let way = scatter(fx(160), &mut game.rng) - origin;
    let kind = Kind::Bomber { bombs: tuning.added.bombs as u8, run_up: FIRST_RUN_UP };
    let origin = origin.at_height(game.rng.between(fx(310), fx(380)));
    game.add_flyer(kind, origin, way.with_length(fx(tuning.added.bomber_speed)));
}

impl Airspace2 {
    /// Aims it at a house or a laser. Only a plain missile may stray.
    pub(crate) fn send_missile(&mut self, kind: Kind, origin: Vec3, tuning: &Tuning2) {
        let stray = scatter(fx(400), &mut self.rng);
        let choice = self.rng.below(self.targets().count() as u32);
        let strays = kind == Kind::Missile && self.rng.chance(STRAY_CHANCE);
        let target = self.targets().nth(choice as usize).filter(|_| !strays);
        let goal = target.map_or(stray, |(_, bounds)| bounds.min.lerp(bounds.max, Fx::HALF));
        self.add_flyer(kind, origin, dive(origin, goal, missile_speed(self.wave, tuning)));
    }

    /// Whether the player can do nothing more in this wave, which is then hurried to its end.
    pub(crate) fn is_helpless(&self) -> bool {
        let is_firing = || {
            self.lasers.iter().any(|laser| matches!(laser.duty, Duty::Turning { .. }))
                || self.bursts.values().iter().any(|burst| burst.cause != Cause::Impact)
        };
        (self.shots() == 0 && !is_firing()) || self.standing() == 0
    }
}

/// The velocity from a place to the ground under a goal. It always falls.
pub fn dive(from: Vec3, goal: Vec3, speed: Fx) -> Vec3 {
    let velocity = (goal.at_height(Fx::ZERO) - from).with_length(speed);
    velocity.at_height(velocity.y.min(-Fx::ONE))
}
