//! `UdpTransport`: a party on plain UDP.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use super::{Address, Invitation, Transport};
use crate::online::{PACKET_BYTES_MAX, PACKETS_PER_POLL_MAX};

/// Where a host listens, unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 7447;

/// Carries a party's packets over UDP. They are signed, but not encrypted.
///
/// Only the host must be reachable: guests who cannot reach each other send by way of the host.
#[derive(Debug)]
pub struct UdpTransport {
    socket: UdpSocket,
    local: SocketAddr,
    host: Option<SocketAddr>,
    /// Other members pass on addresses, and a loopback one means nothing on another machine.
    uses_loopback: bool,
    invitation: Invitation,
    buffer: Vec<u8>,
}

impl UdpTransport {
    /// For a host, which listens at this address.
    pub fn listen(address: SocketAddr) -> io::Result<Self> {
        Self::bind(address, None)
    }

    /// For a guest of the `host` at this address. It takes any free port.
    pub fn connect(host: SocketAddr) -> io::Result<Self> {
        let ip: IpAddr = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::bind(SocketAddr::new(ip, 0), Some(host))
    }

    /// The address that it is bound to.
    pub fn local_address(&self) -> SocketAddr {
        self.local
    }

    fn bind(address: SocketAddr, host: Option<SocketAddr>) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        let local = socket.local_addr()?;
        let reachable = SocketAddr::new(outward_ip(local.ip()).unwrap_or(local.ip()), local.port());
        Ok(Self {
            socket,
            local,
            host,
            uses_loopback: local.ip().is_loopback(),
            invitation: Invitation::new(reachable.to_string(), None),
            buffer: vec![0; PACKET_BYTES_MAX],
        })
    }
}

impl Transport for UdpTransport {
    fn send(&mut self, to: Address, packet: &[u8]) {
        let mut to = to.socket();
        let ip = to.ip();
        if ip.is_unspecified() || ip.is_multicast() || (ip.is_loopback() && !self.uses_loopback) {
            return;
        }
        if let (IpAddr::V4(ip), true) = (ip, self.local.is_ipv6()) {
            to.set_ip(ip.to_ipv6_mapped().into());
        }
        // One that cannot be sent is one more that is lost.
        let _ = self.socket.send_to(packet, to);
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        let (length, from) = receive(&self.socket, &mut self.buffer)?;
        self.uses_loopback |= from.ip().to_canonical().is_loopback();
        Some((from.into(), self.buffer[..length].into()))
    }

    fn contacts(&self) -> Vec<Address> {
        self.host.into_iter().map(Address::from).collect()
    }

    fn invitation(&self) -> Option<Invitation> {
        Some(self.invitation.clone())
    }
}

/// The next datagram, passing over any word that one of ours found nobody listening.
pub fn receive(socket: &UdpSocket, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
    let attempts = std::iter::repeat_with(|| socket.recv_from(buffer)).take(PACKETS_PER_POLL_MAX);
    attempts
        .take_while(|it| !it.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock))
        .find_map(Result::ok)
}

/// For a socket that is `bound` to every address: the one that this machine sends from. Connecting a
/// UDP socket only looks the route up, and sends nothing.
fn outward_ip(bound: IpAddr) -> Option<IpAddr> {
    const FOR_EXAMPLES: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
    if !bound.is_unspecified() {
        return None;
    }
    let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    probe.connect((FOR_EXAMPLES, DEFAULT_PORT)).ok()?;
    Some(probe.local_addr().ok()?.ip())
}
