//! How packets reach the other machines of a party.

use std::net::{Ipv6Addr, SocketAddr};

use dacapo_sim::State;

/// Where a [`Transport`] finds a machine. Members pass these on to each other, so one must mean the
/// same machine to all of them.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    number: [u8; 16],
    port: u16,
}

/// Carries packets between machines. It may lose, repeat and reorder them, and it never waits.
///
/// It need not know who is who, since a party checks the sender of every packet.
pub trait Transport: Send {
    /// Sends a packet on its way, or drops it if the address cannot be reached.
    fn send(&mut self, to: Address, packet: &[u8]);

    /// The next packet that has come, and where from.
    fn receive(&mut self) -> Option<(Address, Vec<u8>)>;

    /// Where one who is joining should ask: the host's address, or all who are in the room.
    fn contacts(&self) -> Vec<Address>;

    /// What others need in order to join, once that is known.
    fn invitation(&self) -> Option<Invitation> {
        None
    }

    /// Why it has stopped for good, in words that tell a player what to do.
    fn failure(&self) -> Option<String> {
        None
    }

    /// Nobody has been heard for some seconds. A transport that keeps connections should make them
    /// anew, and may come back with another address.
    fn reconnect(&mut self) {}
}

/// What a host tells the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invitation {
    /// An address, or a room's code.
    pub code: String,
    /// A web page that joins, if there is one.
    pub link: Option<String>,
}

impl Invitation {
    /// One with a `code` to type, and perhaps a `link` to follow.
    pub fn new(code: impl Into<String>, link: Option<String>) -> Self {
        Self { code: code.into(), link }
    }
}

impl Address {
    /// For a transport that numbers its machines.
    pub fn of_number(number: u128) -> Self {
        Self { number: number.to_be_bytes(), port: 0 }
    }

    /// The number that it was [made of](Self::of_number).
    pub fn number(self) -> u128 {
        u128::from_be_bytes(self.number)
    }

    /// The socket's address that it was made from.
    pub fn socket(self) -> SocketAddr {
        SocketAddr::new(Ipv6Addr::from(self.number).to_canonical(), self.port)
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        let ip = match socket {
            SocketAddr::V4(it) => it.ip().to_ipv6_mapped(),
            SocketAddr::V6(it) => *it.ip(),
        };
        Self { number: ip.octets(), port: socket.port() }
    }
}

impl Transport for Box<dyn Transport> {
    fn send(&mut self, to: Address, packet: &[u8]) {
        (**self).send(to, packet);
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        (**self).receive()
    }

    fn contacts(&self) -> Vec<Address> {
        (**self).contacts()
    }

    fn invitation(&self) -> Option<Invitation> {
        (**self).invitation()
    }

    fn failure(&self) -> Option<String> {
        (**self).failure()
    }

    fn reconnect(&mut self) {
        (**self).reconnect();
    }
}
