//! `Search`: finds the hosts on the local network.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use dacapo_sim::State;

use super::mesh::Packet;
use super::text::{NAME_LETTERS_MAX, plain};
use super::timer::Timer;
use super::udp::{self, DEFAULT_PORT};
use crate::online::PACKETS_PER_POLL_MAX;

/// A search asks at this many ports, from the default one on.
pub const SEARCHED_PORTS: u16 = 4;

const ASK_INTERVAL: Duration = Duration::from_millis(500);
/// A host that has not answered for this long is taken off the list.
const MEMORY: Duration = Duration::from_secs(3);
const HOSTS_MAX: usize = 32;
/// A question is padded to this, so that no answer is longer than what has asked for it.
pub const QUESTION_BYTES: usize = 200;

/// Asks the local network for hosts, by broadcast, for as long as it is polled.
#[derive(Debug)]
pub struct Search {
    socket: UdpSocket,
    asking: Timer,
    /// With when each was last heard.
    hosts: BTreeMap<SocketAddr, (Advert, Duration)>,
}

/// What a host says of its party. Its words are short, and safe to print.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advert {
    /// The host's name.
    pub name: String,
    /// The game's name.
    pub game: String,
    /// How many seats are taken.
    pub seats_taken: u8,
    /// How many there are.
    pub seats_max: u8,
    /// Whether a match is under way.
    pub is_playing: bool,
}

impl Search {
    /// Opens its socket. Nothing is sent before the first poll.
    pub fn new() -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        socket.set_nonblocking(true)?;
        socket.set_broadcast(true)?;
        Ok(Self { socket, asking: Timer::default(), hosts: BTreeMap::new() })
    }

    /// Asks, and reads the answers. It fails if there is no network to ask.
    pub fn poll(&mut self, now: Duration) -> io::Result<()> {
        let mut buffer = [0; 2 * QUESTION_BYTES];
        for _ in 0..PACKETS_PER_POLL_MAX {
            let Some((length, from)) = udp::receive(&self.socket, &mut buffer) else { break };
            if let Ok(Packet::Advert(advert)) = Packet::decode(&buffer[..length])
                && (self.hosts.len() < HOSTS_MAX || self.hosts.contains_key(&from))
            {
                self.hosts.insert(from, (advert.tidied(), now));
            }
        }
        self.hosts.retain(|_, (_, heard_at)| now < *heard_at + MEMORY);
        if self.asking.is_due(now, ASK_INTERVAL) {
            let question = Packet::Search { padding: vec![0; QUESTION_BYTES] }.encode();
            for port in DEFAULT_PORT..DEFAULT_PORT + SEARCHED_PORTS {
                self.socket.send_to(&question, (Ipv4Addr::BROADCAST, port))?;
            }
        }
        Ok(())
    }

    /// The hosts that are answering, by address.
    pub fn hosts(&self) -> impl Iterator<Item = (SocketAddr, &Advert)> {
        self.hosts.iter().map(|(address, (advert, _))| (*address, advert))
    }
}

impl Advert {
    pub(super) fn tidied(self) -> Self {
        let [name, game] = [&self.name, &self.game].map(|text| plain(text, NAME_LETTERS_MAX));
        Self { name, game, ..self }
    }
}

/// A host answers only those who cannot be on the open internet.
pub fn is_local(asker: SocketAddr) -> bool {
    matches!(asker.ip(), IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() || ip.is_loopback())
}
