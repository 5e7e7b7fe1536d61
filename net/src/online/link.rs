//! How packets reach the other players.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};

/// No datagram is larger.
pub const PACKET_BYTES_MAX: usize = 1 << 16;
/// One poll takes no more than this many, so that a flood cannot hold up the game.
pub const PACKETS_PER_POLL_MAX: usize = 512;

/// Carries packets between players, who count from 0. It may lose, repeat and reorder them, and it
/// never waits.
pub trait Link {
    /// Sends a packet on its way.
    fn send(&mut self, player: u8, packet: &[u8]);

    /// The next packet that has come, and who sent it.
    fn receive(&mut self) -> Option<(u8, Vec<u8>)>;
}

/// A link over UDP, which ignores every address but its peers'. Nothing is encrypted.
#[derive(Debug)]
pub struct UdpLink {
    socket: UdpSocket,
    peers: Vec<(u8, SocketAddr)>,
    buffer: Vec<u8>,
}

impl UdpLink {
    /// Listens on one address, for these players at theirs.
    pub fn bind(
        listen: SocketAddr,
        peers: impl IntoIterator<Item = (u8, SocketAddr)>,
    ) -> io::Result<Self> {
        let socket = UdpSocket::bind(listen)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, peers: peers.into_iter().collect(), buffer: vec![0; PACKET_BYTES_MAX] })
    }

    fn player_at(&self, address: SocketAddr) -> Option<u8> {
        let plain = |it: SocketAddr| (it.ip().to_canonical(), it.port());
        self.peers.iter().find(|peer| plain(peer.1) == plain(address)).map(|peer| peer.0)
    }
}

impl Link for UdpLink {
    fn send(&mut self, player: u8, packet: &[u8]) {
        for (_, address) in self.peers.iter().filter(|peer| peer.0 == player) {
            // One that cannot be sent is one more that is lost.
            let _ = self.socket.send_to(packet, address);
        }
    }

    fn receive(&mut self) -> Option<(u8, Vec<u8>)> {
        for _ in 0..PACKETS_PER_POLL_MAX {
            match self.socket.recv_from(&mut self.buffer) {
                Ok((length, address)) if let Some(player) = self.player_at(address) => {
                    return Some((player, self.buffer[..length].into()));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // A stranger's, or word that one of ours found nobody listening.
                _ => {}
            }
        }
        None
    }
}
