//! What a room and its task pass to each other.

use std::collections::VecDeque;
use std::task::Waker;

use dacapo_net::party::{Address, Invitation};

/// A longer packet is dropped.
const PACKET_BYTES_MAX: usize = 16 * 1024;
/// Each queue holds no more than this, in packets and in bytes.
const QUEUED_PACKETS_MAX: usize = 2048;
const QUEUED_BYTES_MAX: usize = 2 << 20;

#[derive(Debug, Default)]
pub(super) struct Mailbox {
    pub(super) incoming: Packets,
    pub(super) outgoing: Packets,
    pub(super) contacts: Vec<Address>,
    pub(super) invitation: Option<Invitation>,
    pub(super) failure: Option<String>,
    pub(super) wants_reconnect: bool,
    pub(super) is_room_dropped: bool,
    /// Wakes the task.
    pub(super) waker: Option<Waker>,
}

/// A bounded queue. A full one loses its oldest packets, which are worth least.
#[derive(Debug, Default)]
pub(super) struct Packets {
    packets: VecDeque<(Address, Vec<u8>)>,
    bytes: usize,
}

impl Packets {
    pub(super) fn push(&mut self, address: Address, packet: &[u8]) {
        if packet.len() > PACKET_BYTES_MAX {
            return;
        }
        self.bytes += packet.len();
        self.packets.push_back((address, packet.to_vec()));
        while self.packets.len() > QUEUED_PACKETS_MAX || self.bytes > QUEUED_BYTES_MAX {
            self.pop();
        }
    }

    pub(super) fn pop(&mut self) -> Option<(Address, Vec<u8>)> {
        self.packets.pop_front().inspect(|(_, packet)| self.bytes -= packet.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn senders_kept(count: usize, packet_bytes: usize) -> Vec<u128> {
        let mut packets = Packets::default();
        let packet = vec![0; packet_bytes];
        (0..count).for_each(|it| packets.push(Address::of_number(it as u128), &packet));
        std::iter::from_fn(|| packets.pop()).map(|(address, _)| address.number()).collect()
    }

    #[test]
    fn a_queue_that_nobody_empties_keeps_the_newest_packets() {
        assert_eq!(senders_kept(3000, 1), Vec::from_iter(952..3000));
        assert_eq!(senders_kept(200, PACKET_BYTES_MAX), Vec::from_iter(72..200));
        assert!(senders_kept(1, PACKET_BYTES_MAX + 1).is_empty());
    }
}
