//! A bot that drives to a base, shoots what it sees, dodges, and turns aside for fuel and crates.
//!
//! It knows what a player does: the maze, the bases and the pickups from the map, and whatever is in
//! the picture. It drives with the four keys, and aims with the pointer.

mod dodge;
mod gunnery;
mod route;

use dacapo_sim::{Bot, Button, Buttons, Fx, Input, Pointer, Run, Simulation, fx};
use route::Navigator;

use crate::layout::MIDDLE;
use crate::state::{Scene2, Tanks2};
use crate::tank::Tank2;
use crate::upgrade::Upgrade;

/// From the least liked to the most.
const LIKINGS: [Upgrade; 5] =
    [Upgrade::Ricochet, Upgrade::Engine, Upgrade::Reserve, Upgrade::Loader, Upgrade::Armour];
/// On a menu, it presses a key this often.
const PRESS_TICKS: u32 = 40;

/// The game's bot. It can be given a bad habit, to measure what that costs.
pub struct Pilot {
    player: u8,
    dodges: bool,
    navigator: Navigator,
}

impl Pilot {
    /// One for a player, from 0.
    pub fn new(player: u8) -> Self {
        Self { player, dodges: true, navigator: Navigator::default() }
    }

    /// The same, but it never gets out of the way of anything.
    pub fn without_dodging(self) -> Self {
        Self { dodges: false, ..self }
    }

    /// The same, but it never turns aside for fuel.
    pub fn without_refuelling(mut self) -> Self {
        self.navigator.ignores_fuel = true;
        self
    }

    fn fight(&mut self, run: &Simulation<Tanks2>, pending: &[Input]) -> Input {
        let game = run.state();
        let tuning = run.content();
        // It steers the tank as that will be when this input reaches it.
        let mut tank = *game.tank(self.player);
        pending.iter().for_each(|&input| dodge::roll(&mut tank, input, 1, game, tuning));

        self.navigator.plan(&tank, game, tuning);
        let delay_ticks = pending.len() as i32;
        let target = gunnery::target(&tank, delay_ticks, game, tuning);
        let halts = target.is_some_and(|it| it.is_worth_a_halt) && !self.navigator.is_in_a_hurry();
        let mut buttons = if halts { Buttons::NONE } else { self.navigator.drive(&tank, game) };
        if self.dodges {
            buttons = dodge::safest(buttons, &tank, delay_ticks, game, tuning);
        }

        let way = target.map_or(tank.hull.direction(), |it| it.place - tank.body.position);
        let is_aimed =
            (way.angle() - game.tank(self.player).aim()).signed_turns().abs() < Fx::ratio(1, 50);
        if (target.is_some() && is_aimed) || !tank.follows_pointer {
            buttons = buttons.with(Button::Click);
        }
        Input { buttons, pointer: Pointer::at(MIDDLE + way.with_length(fx(300))), ..Input::IDLE }
    }
}

impl Bot<Tanks2> for Pilot {
    fn play(&mut self, run: &Simulation<Tanks2>, pending: &[Input]) -> Input {
        let game = run.state();
        let is_time_to_press = run.tick().0 % PRESS_TICKS == PRESS_TICKS - 1;
        match *game.scenes.top() {
            Scene2::Battle => self.fight(run, pending),
            Scene2::Title if is_time_to_press => Button::Start.into(),
            Scene2::Refit { offer, picks, .. } if is_time_to_press => {
                let tank = game.tank(self.player);
                refit(tank, offer, picks[usize::from(tank.player)]).into()
            }
            _ => Input::IDLE,
        }
    }
}

/// The key that leads to the best upgrade, or takes it.
fn refit(tank: &Tank2, offer: [Upgrade; 3], pick: u8) -> Button {
    let worth = |index: &u8| {
        let upgrade = offer[usize::from(*index)];
        (tank.rank(upgrade) < Upgrade::RANK_MAX, LIKINGS.iter().position(|&it| it == upgrade))
    };
    match (0..3).max_by_key(worth) {
        Some(best) if best < pick => Button::Left,
        Some(best) if best > pick => Button::Right,
        _ => Button::A,
    }
}
