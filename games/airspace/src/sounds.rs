//! The sound that lasts: the music, the marker, bombers' engines, and the warning of a hit.

use dacapo_sim::sound::{Drone, Wave};
use dacapo_sim::{Fx, Soundscape, View, fx};

use crate::flyer::Kind;
use crate::music::{self, RAID, THEME};
use crate::state::{Airspace2, BRIEFING_TICKS, Phase};
use crate::systems::salvos::BOMBER_RANGE;
use crate::tuning::Tuning2;

/// A threat that is this near beeps.
const WARNING_SECONDS: Fx = fx(2);

pub fn sound(game: &Airspace2, tuning: &Tuning2, view: &View, soundscape: &mut Soundscape) {
    let ticks = fx(game.phase_ticks.into());
    let heat = match game.phase {
        Phase::Briefing => ticks.progress(fx(90), fx(BRIEFING_TICKS.into())),
        Phase::Raid => Fx::ONE,
        Phase::Tally { .. } => ticks.progress(fx(45), Fx::ZERO),
    };
    let [calm, raid] =
        [&THEME, &RAID].map(|tune| tune.at(music::position(view)).volume(music::volume(view)));
    soundscape.cross_fade(calm, raid, heat);
    soundscape.buses.extend([tuning.base.near_bus, tuning.base.far_bus]);
    soundscape.drones.extend(game.marker.height.map(music::marker_hum));

    let bombers = game.flyers.values().iter().filter(|it| matches!(it.kind, Kind::Bomber { .. }));
    if let Some(distance) = bombers.map(|it| it.position.at_height(Fx::ZERO).length()).min() {
        let volume = distance.progress(BOMBER_RANGE, fx(300)) / 14;
        // Two engines that are slightly out of tune throb.
        soundscape.drones.push(Drone::new(1, Wave::Saw, fx(38), volume));
        soundscape.drones.push(Drone::new(2, Wave::Saw, const { Fx::lit("38.6") }, volume));
    }
    let is_close = || game.threats().first().is_some_and(|it| it.seconds < WARNING_SECONDS);
    if view.tick.0 % 16 < 4 && !game.is_helpless() && is_close() {
        soundscape.drones.push(Drone::new(3, Wave::Triangle, fx(86), Fx::lit("0.12")));
    }
}
