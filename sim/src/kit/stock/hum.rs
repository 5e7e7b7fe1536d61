//! The steady sound of a body.

use core::cmp::Reverse;

use super::World;
use crate::math::Fx;
use crate::sound::{Drone, Listener, Soundscape, Wave};
use crate::state::State;

/// A source of sound, such as an engine. Change its key and volume as it works.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hum {
    /// Its timbre.
    pub wave: Wave,
    /// Its pitch, as a MIDI key.
    pub key: Fx,
    /// From 0 to 1, close by.
    pub volume: Fx,
}

impl Hum {
    /// A hum.
    pub const fn new(wave: Wave, key: Fx, volume: Fx) -> Self {
        Self { wave, key, volume }
    }
}

impl<B, T> World<B, T> {
    /// Declares the hums that `listener` hears, the loudest first.
    pub fn sound(&self, listener: Listener, soundscape: &mut Soundscape) {
        let heard = self.hums.join(&self.bodies).map(|(entity, hum, body)| {
            let (share, pan) = listener.hears(body.position);
            Drone { pan, ..Drone::new(entity.id(), hum.wave, hum.key, hum.volume * share) }
        });
        soundscape.drones.extend(heard.filter(|drone| drone.volume > Fx::ZERO));
        soundscape.drones.sort_by_key(|drone| Reverse(drone.volume));
    }
}
