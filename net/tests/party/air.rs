//! A network on which one way takes 75 ms, give or take 30. A tenth of the packets are lost, and a
//! tenth of the rest come twice.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use dacapo_net::party::{Address, Transport};
use dacapo_sim::Rng;

pub struct Air {
    rng: Rng,
    pub now: Duration,
    /// When it arrives, from where and for where.
    flying: Vec<(Duration, Address, Address, Vec<u8>)>,
    /// Each machine's port, by its number.
    pub ports: [u16; 32],
    /// The machines that nothing reaches or leaves.
    pub cut_off: BTreeSet<usize>,
    /// The pairs of machines that cannot reach each other.
    pub walls: BTreeSet<[usize; 2]>,
    /// Changes each packet that is sent.
    pub tamper: fn(&mut Vec<u8>, &mut Rng),
}

#[derive(Clone)]
pub struct SharedAir(Arc<Mutex<Air>>);

/// One machine's way into the air.
pub struct Aerial {
    pub air: SharedAir,
    pub machine: usize,
    pub host: Option<usize>,
}

impl SharedAir {
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(Air {
            rng: Rng::new(seed),
            now: Duration::ZERO,
            flying: Vec::new(),
            ports: [7000; 32],
            cut_off: BTreeSet::new(),
            walls: BTreeSet::new(),
            tamper: |_, _| {},
        })))
    }

    pub fn open(&self) -> MutexGuard<'_, Air> {
        self.0.lock().unwrap()
    }
}

impl Air {
    pub fn pass(&mut self, time: Duration) {
        // Nobody has been listening for these.
        self.flying.retain(|it| it.0 + Duration::from_secs(1) > self.now);
        self.now += time;
    }

    pub fn in_flight_from(&self, machine: usize) -> Vec<(Address, Vec<u8>)> {
        let own = self.flying.iter().filter(|it| it.1 == self.address_of(machine));
        own.map(|(_, _, to, packet)| (*to, packet.clone())).collect()
    }

    fn address_of(&self, machine: usize) -> Address {
        SocketAddr::from(([10, 0, 0, machine as u8], self.ports[machine])).into()
    }
}

impl Transport for Aerial {
    fn send(&mut self, to: Address, packet: &[u8]) {
        let air = &mut *self.air.open();
        let Some(other) = (0..air.ports.len()).find(|&it| air.address_of(it) == to) else { return };
        let pair = [self.machine.min(other), self.machine.max(other)];
        if pair.iter().any(|it| air.cut_off.contains(it)) || air.walls.contains(&pair) {
            return;
        }
        let copies = if air.rng.below(10) == 0 { 0 } else { 1 + u32::from(air.rng.below(10) == 0) };
        for _ in 0..copies {
            let mut packet = packet.to_vec();
            (air.tamper)(&mut packet, &mut air.rng);
            let arrival = air.now + Duration::from_millis(45 + u64::from(air.rng.below(61)));
            air.flying.push((arrival, air.address_of(self.machine), to, packet));
        }
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        let air = &mut *self.air.open();
        let own = air.address_of(self.machine);
        let index = air.flying.iter().position(|it| it.0 <= air.now && it.2 == own)?;
        let (_, from, _, packet) = air.flying.remove(index);
        Some((from, packet))
    }

    fn contacts(&self) -> Vec<Address> {
        self.host.map(|host| self.air.open().address_of(host)).into_iter().collect()
    }
}
