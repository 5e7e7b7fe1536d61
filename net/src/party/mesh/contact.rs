//! `Contact`: what is known of the way to one other member.

use std::time::Duration;

use super::keys::{PublicKey, Signer};
use crate::party::Address;
use crate::party::timer::Timer;

/// A direct way that has brought nothing for this long may be broken.
const DIRECT_SILENCE: Duration = Duration::from_millis(700);
/// A new process takes a member's place only when the old one has been silent for this long.
const LIFE_SILENCE: Duration = Duration::from_millis(1500);

pub struct Contact {
    pub key: PublicKey,
    pub signer: Signer,
    /// Where it has shown that it can be reached.
    pub address: Option<Address>,
    /// Where another member says that it is.
    pub hint: Option<Address>,
    /// When its last letter came, or else when it became known.
    pub heard_at: Duration,
    heard_directly_at: Option<Duration>,
    /// The highest serial number of any of its letters, and of those that have come from its address.
    serial: u64,
    direct_serial: u64,
    /// Spaces the knocks at a new address that its letters come from.
    pub knocking: Timer,
    life: Option<u32>,
}

impl Contact {
    pub fn new(key: PublicKey, signer: Signer, now: Duration) -> Self {
        Self {
            key,
            signer,
            address: None,
            hint: None,
            heard_at: now,
            heard_directly_at: None,
            serial: 0,
            direct_serial: 0,
            knocking: Timer::default(),
            life: None,
        }
    }

    /// Its address, if that is known to work now.
    pub fn working_address(&self, now: Duration) -> Option<Address> {
        self.address.filter(|_| self.heard_directly_at.is_some_and(|at| now < at + DIRECT_SILENCE))
    }

    /// Takes up a process of the member, unless another is alive.
    pub fn admit(&mut self, life: u32, now: Duration) -> bool {
        if self.life.is_none_or(|old| old != life && now >= self.heard_at + LIFE_SILENCE) {
            self.life = Some(life);
            self.serial = 0;
            self.direct_serial = 0;
        }
        self.life == Some(life)
    }

    /// A hello has come `from` an address. A third party can pass one on, so it never takes the place of
    /// an address that works, and only a new letter shows that one does.
    pub fn note_hello(&mut self, from: Address, now: Duration) {
        if self.working_address(now).is_none() {
            self.address = Some(from);
        }
    }

    pub fn note_letter(&mut self, serial: u64, from: Address, now: Duration) {
        if serial > self.serial {
            self.serial = serial;
            self.heard_at = now;
        }
        if serial > self.direct_serial && self.address == Some(from) {
            self.direct_serial = serial;
            self.heard_directly_at = Some(now);
        }
    }
}
