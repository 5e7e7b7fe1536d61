//! From keys to one `Input` a tick for each player at the keyboard, losing no tap.

use dacapo_media::Key;
use dacapo_sim::{Button, Buttons, Input, Inputs, PLAYERS_MAX, Pointer};

use crate::machine::Keys;

pub struct Controls {
    /// How many share the keyboard.
    sharers: u8,
    pads: [Pad; PLAYERS_MAX as usize],
}

#[derive(Default)]
struct Pad {
    down: Vec<(Key, Button)>,
    /// Presses that no tick has seen yet, oldest first.
    taps: Vec<Button>,
    last: Buttons,
}

impl Controls {
    pub fn new(sharers: u8) -> Self {
        Self { sharers, pads: Default::default() }
    }

    pub fn press(&mut self, key: Key, keys: &Keys) {
        if let Some((player, button)) = keys.meaning(key, self.sharers) {
            let pad = &mut self.pads[usize::from(player)];
            pad.taps.extend((!pad.held().contains(button)).then_some(button));
            pad.down.push((key, button));
        }
    }

    pub fn release(&mut self, key: Key) {
        self.pads.iter_mut().for_each(|pad| pad.down.retain(|down| down.0 != key));
    }

    /// Drops the taps that are waiting. Keys that are still down stay so.
    pub fn forget_taps(&mut self) {
        self.pads.iter_mut().for_each(|pad| pad.taps.clear());
    }

    /// The next tick's inputs. The pointer is the first player's.
    pub fn take(&mut self, pointer: Pointer) -> Inputs {
        let mut inputs = self.pads.each_mut().map(|pad| Input::from(pad.take()));
        inputs[0].pointer = pointer;
        inputs
    }
}

impl Pad {
    /// A tap is down for at least a tick, and two taps are a tick apart.
    fn take(&mut self) -> Buttons {
        let held = self.held();
        let mut is_down = |button| match self.taps.iter().position(|&tap| tap == button) {
            None => held.contains(button),
            Some(_) if self.last.contains(button) => false,
            Some(index) => self.taps.remove(index) == button,
        };
        self.last = Button::ALL.into_iter().filter(|&button| is_down(button)).collect();
        self.last
    }

    fn held(&self) -> Buttons {
        self.down.iter().map(|down| down.1).collect()
    }
}
