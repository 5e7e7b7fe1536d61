//! Waves come in salvos, with a lull between one wave and the next.

use dacapo_sim::{Fx, Status, Step, fx};

use crate::base_tuning::{Tuning, WAVES};
use crate::plan::scatter;
use crate::rules1::state::{Airspace, LULL_TICKS};

const LAUNCH_HEIGHT: Fx = fx(540);
/// Waves after this one are no harder.
const HARDEST: i32 = 30;

pub fn launch(game: &mut Airspace, step: &mut Step<Airspace>) {
    let tuning = step.content;
    let hardness = i32::from(game.wave).clamp(1, HARDEST) - 1;
    if game.lull_ticks > 0 {
        game.lull_ticks -= 1;
        if game.lull_ticks == 0 {
            game.unlaunched = (tuning.missiles + tuning.missiles_added * hardness) as u16;
            game.salvo_ticks = 0;
            step.cue(tuning.alarm_sound);
        }
        return;
    }
    // An empty sky hurries the next salvo.
    game.salvo_ticks =
        game.salvo_ticks.saturating_sub(if game.missiles.is_empty() { 4 } else { 1 });
    if game.salvo_ticks > 0 || game.unlaunched == 0 {
        return;
    }
    let count = (game.rng.int(2..=2 + hardness / 2) as u16).min(game.unlaunched);
    game.unlaunched -= count;
    game.salvo_ticks = (tuning.salvo_ticks * 12 / (12 + hardness)) as u16;
    let speed = fx(tuning.missile_speed + tuning.missile_speed_added * hardness);
    // A salvo comes from one quarter of the sky, so that one good shot can start a chain.
    let quarter = scatter(fx(280), &mut game.rng);
    for _ in 0..count {
        let origin = (quarter + scatter(fx(150), &mut game.rng)).at_height(LAUNCH_HEIGHT);
        let splits = game.rng.int(1..=100) <= tuning.split_percent * hardness;
        let split_height = splits.then(|| game.rng.between(fx(260), fx(400)));
        game.fire_missile(origin, speed, split_height, tuning);
    }
}

/// The game is lost when the last house has finished falling.
pub fn judge(game: &mut Airspace, step: &mut Step<Airspace>) {
    if game.houses.is_empty() {
        let has_fallen = game.ruins.values().iter().all(|&since| step.tick.since(since) >= 45);
        game.status = if has_fallen { Status::Lost } else { Status::Playing };
    } else if game.lull_ticks == 0
        && game.unlaunched == 0
        && game.missiles.is_empty()
        && game.blasts.is_empty()
    {
        game.score = game.score.saturating_add(game.house_bonus(game.wave, step.content));
        if i32::from(game.wave) == step.setup.number(&WAVES).floor() {
            game.status = Status::Won;
        } else {
            game.wave = game.wave.saturating_add(1);
            game.lull_ticks = LULL_TICKS;
            game.build_lasers(step.content);
        }
    }
}

impl Airspace {
    pub(crate) fn house_bonus(&self, wave: u16, tuning: &Tuning) -> u64 {
        u64::from(self.houses.len()) * u64::from(wave) * tuning.house_score as u64
    }
}
