//! `Mixer`: the device's side. Nothing here locks, allocates or frees.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use dacapo_sim::Cue;
use dacapo_sim::sound::{Bus, Sample};
use portable_atomic::AtomicI64;
use rtrb::{Consumer, Producer};

use super::deck::DECKS;
use super::layer::Block;
use super::limiter::Limiter;
use super::player::{Goal, Player, Source};
use super::samples::{Bank, DeclaredLoops, Samples};
use super::synth::{Declared, Drones, Effects};
use super::{BLOCK, Frame};

/// What the desk tells the mixer.
pub(super) enum Command {
    Drones(Declared),
    Cue(Cue),
    Bus(usize, Bus),
    Bank(Box<Bank>),
    Sample(Sample),
    Loops(DeclaredLoops),
    Load {
        deck: usize,
        source: Box<Source>,
    },
    /// Sound for one layer of the source that a deck has loaded.
    Supply {
        deck: usize,
        layer: usize,
        block: Box<Block>,
    },
    Follow {
        deck: usize,
        goal: Option<Goal>,
    },
    Volume(f32),
    Balance {
        music: f32,
        effects: f32,
    },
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
    players: [Player; DECKS],
    samples: Samples,
    effects: Effects,
    drones: Drones,
    limiter: Limiter,
    volume: f32,
    music_volume: f32,
    effects_volume: f32,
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
            players: std::array::from_fn(|_| Player::new()),
            samples: Samples::new(),
            effects: Effects::new(),
            drones: Drones::new(),
            limiter: Limiter::default(),
            volume: 1.0,
            music_volume: 1.0,
            effects_volume: 1.0,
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
            self.effects.add_to(block, frame_s as f32);
            self.drones.add_to(block, frame_s as f32);
            self.samples.add_to(block, frame_s);
            block.as_flattened_mut().iter_mut().for_each(|sample| *sample *= self.effects_volume);
            for player in &mut self.players {
                player.add_to(block, self.music_volume, self.played_s, frame_s);
            }
            self.limiter.apply(block, self.volume, frame_s as f32);
            self.played_s += block.len() as f64 * frame_s;
        }
        self.clock.played_us.store((self.played_s * 1e6) as i64, Ordering::Relaxed);
    }

    /// Where in its track the music's next frame is, in seconds, while music plays.
    #[doc(hidden)]
    pub fn music_position_s(&self) -> Option<f64> {
        self.players.iter().find_map(Player::position_s)
    }

    fn apply(&mut self) {
        // A command waits while there would be no room to hand back what it replaces.
        while self.garbage.slots() > 0
            && let Ok(command) = self.commands.pop()
        {
            if let Some(old) = self.obey(command) {
                let _ = self.garbage.push(old);
            }
        }
    }

    /// Returns what the command has replaced.
    fn obey(&mut self, command: Command) -> Option<Garbage> {
        match command {
            Command::Cue(cue) => self.effects.play(cue),
            Command::Bus(index, settings) => self.effects.set_bus(index, settings),
            Command::Drones(declared) => self.drones.follow(declared),
            Command::Sample(sample) => self.samples.play(sample),
            Command::Loops(declared) => self.samples.follow(declared),
            Command::Follow { deck, goal } => self.players[deck].follow(goal),
            Command::Volume(volume) => self.volume = volume.clamp(0.0, 1.0),
            Command::Balance { music, effects } => {
                self.music_volume = music.clamp(0.0, 1.0);
                self.effects_volume = effects.clamp(0.0, 1.0);
            }
            Command::Bank(bank) => return Some(self.samples.load(bank)),
            Command::Load { deck, source } => return Some(self.players[deck].load(source)?),
            Command::Supply { deck, layer, block } => {
                return Some(self.players[deck].supply(layer, block)?);
            }
        }
        None
    }
}
