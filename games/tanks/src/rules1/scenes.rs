//! The screens, and the systems that lead from one to the next.

use dacapo_sim::{Color, Fx, Status, Step};

use crate::options::LEVELS;
use crate::rules1::layers::THEIR_SHOTS;
use crate::rules1::sprite::Sprite;
use crate::rules1::state::{Scene, Tanks};
use crate::rules1::tank::{SHIELD_TICKS, Tank};
use crate::sounds;
use crate::title::choose_density;

const BRIEFING_TICKS: u32 = 90;
const WRECKED_TICKS: u32 = 80;
const CLEARED_TICKS: u32 = 200;
/// A wreck whose partners fight on is mended in this long.
const MENDING_TICKS: u16 = 180;

pub fn choose(game: &mut Tanks, step: &mut Step<Tanks>) {
    let (density, is_chosen) = choose_density(game.density, step);
    if density != game.density {
        game.density = density;
        game.rebuild(step);
    }
    if is_chosen {
        game.scenes.replace(Scene::Briefing { level: 1 });
    }
}

pub fn brief(game: &mut Tanks, step: &mut Step<Tanks>) {
    sounds::jingle(&sounds::BUGLE, game.scenes.ticks(), step);
    if game.scenes.ticks() >= BRIEFING_TICKS {
        game.scenes.replace(Scene::Battle { shield_ticks: 0 });
    }
}

/// Ends the battle, or one life of it.
pub fn judge(game: &mut Tanks, step: &mut Step<Tanks>) {
    let Scene::Battle { shield_ticks } = game.scenes.top_mut() else { return };
    *shield_ticks = shield_ticks.saturating_sub(1);
    let is_shielded = *shield_ticks > 0;
    if game.bases().next().is_none() {
        let bonus = step.content.maze_score * i32::from(game.density);
        game.players().for_each(|player| game.earn(player, bonus));
        return game.scenes.replace(Scene::Cleared { bonus });
    }
    for player in game.players() {
        let tank = &mut game.tanks[usize::from(player)];
        if tank.is_wrecked() {
            tank.fuel = Tank::full_fuel(step.content);
        }
        tank.comeback_ticks = tank.comeback_ticks.saturating_sub(1);
        let is_hit = std::mem::take(&mut tank.is_hit) && !is_shielded && tank.comeback_ticks == 0;
        if is_hit || tank.fuel == 0 {
            wreck(player, !is_hit, game, step);
        }
    }
}

fn wreck(player: u8, is_out_of_fuel: bool, game: &mut Tanks, step: &mut Step<Tanks>) {
    let place = game.position(player);
    let tank = &mut game.tanks[usize::from(player)];
    tank.comeback_ticks = MENDING_TICKS + SHIELD_TICKS;
    tank.speed = Fx::ZERO;
    let color = tank.color().mix(Color::WHITE, Fx::lit("0.3"));
    game.lives = game.lives.saturating_sub(1);
    game.status = if game.lives == 0 { Status::Lost } else { Status::Playing };
    game.blast(place, Sprite::GreatBlast, color, step);
    game.sound_at(place, &sounds::GREAT_EXPLOSION, step);
    if game.tanks.iter().all(Tank::is_wrecked) {
        game.scenes.push(Scene::Wrecked { is_out_of_fuel });
    }
}

pub fn recover(game: &mut Tanks, step: &mut Step<Tanks>) {
    if game.scenes.ticks() >= WRECKED_TICKS {
        for tank in &mut game.tanks {
            tank.fuel = Tank::full_fuel(step.content);
            tank.comeback_ticks = 0;
        }
        game.on(THEIR_SHOTS).for_each(|(shot, _)| step.despawn(shot));
        game.scenes.pop(|battle| *battle = Scene::Battle { shield_ticks: SHIELD_TICKS });
    }
}

pub fn celebrate(game: &mut Tanks, step: &mut Step<Tanks>) {
    sounds::jingle(&sounds::FANFARE, game.scenes.ticks(), step);
    if game.scenes.ticks() < CLEARED_TICKS {
        return;
    }
    if step.setup.number(&LEVELS).floor() == i32::from(game.level) {
        game.status = Status::Won;
    } else {
        game.level = game.level.saturating_add(1);
        game.rebuild(step);
        game.scenes.replace(Scene::Briefing { level: game.level });
    }
}
