//! Carries two players' packets in memory, and holds each back for some ticks.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// Its clones keep the same time.
#[derive(Clone, Default)]
pub struct Clock {
    ticks: Arc<AtomicU32>,
    delay_ticks: Arc<AtomicU32>,
}

/// One player's end of the wire.
pub struct End<T> {
    pub player: u8,
    clock: Clock,
    /// For each player, the packets on their way, with the ticks at which they arrive.
    packets: Arc<Mutex<[Queue<T>; 2]>>,
}

type Queue<T> = VecDeque<(u32, T)>;

impl Clock {
    pub fn now(&self) -> u32 {
        self.ticks.load(Relaxed)
    }

    pub fn tick(&self) {
        self.ticks.fetch_add(1, Relaxed);
    }

    /// At first there is none.
    pub fn set_delay(&self, ticks: u32) {
        self.delay_ticks.store(ticks, Relaxed);
    }

    pub fn wire<T>(&self) -> [End<T>; 2] {
        let packets = Arc::default();
        [0, 1].map(|player| End { player, clock: self.clone(), packets: Arc::clone(&packets) })
    }
}

impl<T> End<T> {
    pub fn other(&self) -> u8 {
        1 - self.player
    }

    pub fn put(&self, packet: T) {
        let arrival = self.clock.now() + self.clock.delay_ticks.load(Relaxed);
        let mut packets = self.packets.lock().expect("nothing has panicked");
        packets[usize::from(self.other())].push_back((arrival, packet));
    }

    /// The next packet that has arrived, and who sent it.
    pub fn take(&self) -> Option<(u8, T)> {
        let mut packets = self.packets.lock().expect("nothing has panicked");
        let own = &mut packets[usize::from(self.player)];
        own.pop_front_if(|it| it.0 <= self.clock.now()).map(|it| (self.other(), it.1))
    }
}
