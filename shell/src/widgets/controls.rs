//! From keys to one `Input` a tick for each player at the keyboard.

use dacapo_media::Key;
use dacapo_net::internal::InputLatch;
use dacapo_sim::{Button, Buttons, Inputs, PLAYERS_MAX, Pointer};

use crate::profile::Keys;

pub struct Controls {
    /// How many share the keyboard.
    local_players: u8,
    players: [Player; PLAYERS_MAX as usize],
}

#[derive(Default)]
struct Player {
    /// Two keys may hold one button.
    down: Vec<(Key, Button)>,
    latch: InputLatch,
}

impl Controls {
    pub fn new(local_players: u8) -> Self {
        Self { local_players, players: Default::default() }
    }

    pub fn press(&mut self, key: Key, keys: &Keys) {
        if let Some((player, button)) = keys.meaning(key, self.local_players) {
            let player = &mut self.players[usize::from(player)];
            player.down.push((key, button));
            player.update_latch();
        }
    }

    pub fn release(&mut self, key: Key) {
        for player in &mut self.players {
            player.down.retain(|down| down.0 != key);
            player.update_latch();
        }
    }

    /// Drops the taps that are waiting. Keys that are still down stay so.
    pub fn forget_taps(&mut self) {
        self.players.iter_mut().for_each(|player| player.latch.forget_taps());
    }

    /// The next tick's inputs. The pointer is the first player's.
    pub fn take(&mut self, pointer: Pointer) -> Inputs {
        let mut inputs = self.players.each_mut().map(|player| player.latch.take());
        inputs[0].pointer = pointer;
        inputs
    }
}

impl Player {
    fn update_latch(&mut self) {
        self.latch.hold(self.down.iter().map(|down| down.1).collect::<Buttons>().into());
    }
}
