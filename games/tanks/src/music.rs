//! The sound that lasts: the music, which follows the heat of the fight, and the engines.

use std::cmp::Reverse;
use std::sync::LazyLock;

use dacapo_sim::sound::{Drone, Notation, Tune, Wave};
use dacapo_sim::text::Text;
use dacapo_sim::{Fx, Game, Soundscape, Vec2, View, fx};

use crate::sounds::{self, listener};
use crate::state::Tanks2;
use crate::tuning::Tuning2;

const VOLUME: Fx = Fx::lit("0.55");
/// For each kind of enemy: the timbre, the key and the volume.
const ENGINES: [(Wave, i32, Fx); 3] = [
    (Wave::Triangle, 69, Fx::lit("0.06")),
    (Wave::Square, 38, Fx::lit("0.06")),
    (Wave::Saw, 26, Fx::lit("0.1")),
];

static PATROL: LazyLock<Tune> = LazyLock::new(|| tune(include_bytes!("../assets/patrol.tune")));
static BATTLE: LazyLock<Tune> = LazyLock::new(|| tune(include_bytes!("../assets/battle.tune")));

pub fn play(game: &Tanks2, tuning: &Tuning2, view: &View, soundscape: &mut Soundscape) {
    let now = (view.tick + view.ticks_since_end).seconds();
    let cooling = Fx::ratio(view.ticks_since_end.into(), 90);
    let [patrol, battle] = [&PATROL, &BATTLE].map(|tune| tune.at(now).volume(VOLUME));
    soundscape.cross_fade(patrol, battle, game.heat - cooling);
    if game.is_live() {
        engines(game, view.player.unwrap_or(0), tuning, soundscape);
    }
}

fn engines(game: &Tanks2, player: u8, tuning: &Tuning2, soundscape: &mut Soundscape) {
    let ear = listener(game.tank(player).body.position);
    let mut hum = |id: u64, place: Vec2, wave: Wave, key: Fx, volume: Fx| {
        let (share, pan) = ear.hears(place);
        let mut drone = Drone::new(id, wave, key, volume * share);
        drone.pan = pan;
        soundscape.drones.extend((share > Fx::ZERO).then_some(drone));
    };
    for tank in game.fighters() {
        let effort = (tank.speed.abs() / tuning.speed).min(fx(2));
        let key = sounds::ENGINE.key + effort * 9;
        let volume = sounds::ENGINE.volume * (Fx::ONE + effort) / 2;
        hum(tank.player.into(), tank.body.position, sounds::ENGINE.wave, key, volume);
    }
    for (entity, enemy) in game.enemies.iter() {
        let (wave, key, volume) = ENGINES[enemy.kind as usize];
        hum(entity.id(), enemy.body.position, wave, fx(key), volume);
    }
    soundscape.drones.sort_by_key(|drone| Reverse(drone.volume));
}

fn tune(text: &[u8]) -> Tune {
    let mut notation = Notation::default();
    let voices = Text::decode(text);
    voices.rows().try_for_each(|mut row| notation.add_voice(&mut row)).expect("the tune is valid");
    notation.finish()
}
