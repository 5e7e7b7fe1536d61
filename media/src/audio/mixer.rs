//! `Mixer`: the device's side. Nothing here locks, allocates or frees.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use dacapo_sim::Cue;
use dacapo_sim::sound::Bus;
use portable_atomic::AtomicI64;
use rtrb::{Consumer, Producer};

use super::layer::Block;
use super::limiter::Limiter;
use super::player::{Goal, Player, Source};
use super::synth::{Declared, Drones, Effects};
use super::{BLOCK, Frame};

/// What the desk tells the mixer.
#[expect(clippy::large_enum_variant, reason = "the callback could not free a box")]
pub(super) enum Command {
    Drones(Declared),
    Cue(Cue),
    Bus(usize, Bus),
    Load(Box<Source>),
    /// Sound for one layer of the source that was last loaded.
    Supply(usize, Box<Block>),
    Follow(Option<Goal>),
    Volume(f32),
}

/// What the mixer has finished with, and the desk frees.
pub(super) type Garbage = Box<dyn Send>;

/// The mixer's times, which the desk reads. Both are in microseconds.
pub(super) struct Clock {
    pub played_us: AtomicI64,
    /// The time played less the frontend's time.
    pub lead_us: AtomicI64,
}

/// Renders what its [`Desk`](super::Desk) asks for. It is safe to call from an audio callback: it
/// neither locks nor allocates, and it never clips.
pub struct Mixer {
    commands: Consumer<Command>,
    garbage: Producer<Garbage>,
    clock: Arc<Clock>,
    played_s: f64,
    player: Player,
    effects: Effects,
    drones: Drones,
    limiter: Limiter,
    volume: f32,
}

impl Mixer {
    pub(super) fn new(
        commands: Consumer<Command>,
        garbage: Producer<Garbage>,
        clock: Arc<Clock>,
    ) -> Self {
        Self {
            commands,
            garbage,
            clock,
            played_s: 0.0,
            player: Player::new(),
            effects: Effects::new(),
            drones: Drones::new(),
            limiter: Limiter::default(),
            volume: 1.0,
        }
    }

    /// Says when, on the frontend's clock, the next frame will be heard. A device calls this before
    /// each [`render`](Self::render), and so paces the game.
    pub fn stamp(&mut self, heard_at: Duration) {
        let lead_s = self.played_s - heard_at.as_secs_f64();
        self.clock.lead_us.store((lead_s * 1e6) as i64, Ordering::Relaxed);
    }

    /// Overwrites `frames` with the next sound, at `rate` frames a second.
    pub fn render(&mut self, frames: &mut [Frame], rate: u32) {
        self.apply();
        let frame_s = f64::from(rate.max(1)).recip();
        for block in frames.chunks_mut(BLOCK) {
            block.fill([0.0; 2]);
            self.player.add_to(block, self.played_s, frame_s);
            self.effects.add_to(block, frame_s as f32);
            self.drones.add_to(block, frame_s as f32);
            self.limiter.apply(block, self.volume, frame_s as f32);
            self.played_s += block.len() as f64 * frame_s;
        }
        self.clock.played_us.store((self.played_s * 1e6) as i64, Ordering::Relaxed);
    }

    /// Where in its track the music's next frame is, in seconds, while music plays.
    #[doc(hidden)]
    pub fn music_position_s(&self) -> Option<f64> {
        self.player.position_s()
    }

    fn apply(&mut self) {
        // A command waits while there would be no room to hand back what it replaces.
        while self.garbage.slots() > 0
            && let Ok(command) = self.commands.pop()
        {
            match command {
                Command::Cue(cue) => self.effects.play(cue),
                Command::Bus(index, settings) => self.effects.set_bus(index, settings),
                Command::Drones(declared) => self.drones.follow(declared),
                Command::Follow(goal) => self.player.follow(goal),
                Command::Volume(volume) => self.volume = volume.clamp(0.0, 1.0),
                Command::Supply(layer, block) => {
                    if let Some(old) = self.player.supply(layer, block) {
                        let _ = self.garbage.push(old);
                    }
                }
                Command::Load(source) => {
                    if let Some(old) = self.player.load(source) {
                        let _ = self.garbage.push(old);
                    }
                }
            }
        }
    }
}
