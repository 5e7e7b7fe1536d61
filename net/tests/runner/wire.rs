//! A link between two players in one process, which takes a tenth of a second.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use dacapo_net::online::Link;

const DELAY_FRAMES: u32 = 6;

#[derive(Default)]
pub struct Wire {
    pub frame: u32,
    /// For each player, the packets on their way, with the frames at which they arrive.
    packets: [VecDeque<(u32, Vec<u8>)>; 2],
}

/// One player's end of the wire.
pub struct End(pub u8, pub Arc<Mutex<Wire>>);

impl Link for End {
    fn send(&mut self, player: u8, packet: &[u8]) {
        let mut wire = self.1.lock().unwrap();
        let arrival = wire.frame + DELAY_FRAMES;
        wire.packets[usize::from(player)].push_back((arrival, packet.into()));
    }

    fn receive(&mut self) -> Option<(u8, Vec<u8>)> {
        let Wire { frame, packets } = &mut *self.1.lock().unwrap();
        let (_, packet) = packets[usize::from(self.0)].pop_front_if(|it| it.0 <= *frame)?;
        Some((1 - self.0, packet))
    }
}
