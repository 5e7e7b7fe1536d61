//! `SystemNetwork`: UDP, and rooms if the program has them.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use dacapo_net::party::{DEFAULT_PORT, SEARCHED_PORTS, Transport, UdpTransport};
use dacapo_shell::internal::{Error, Result};
use dacapo_shell::{Network, Place};
use dacapo_sim::text::Printable;

/// Nothing is opened until a player asks to host, join or search.
pub struct SystemNetwork {
    pub room_server: Option<&'static str>,
}

impl Network for SystemNetwork {
    fn open(&self, place: &Place) -> Result<Box<dyn Transport>> {
        match place {
            Place::Listen(None) => listen_for_searches(),
            Place::Listen(Some(text)) => listen(resolve(text)?),
            Place::Address(text) => connect(resolve(text)?),
            Place::NewRoom(server) => open_room(server, None),
            Place::Room { server, code } => open_room(server, Some(code)),
            _ => Err(Error::new("this program cannot play at such a place")),
        }
    }

    fn has_addresses(&self) -> bool {
        true
    }

    fn has_rooms(&self) -> bool {
        cfg!(feature = "rooms")
    }

    fn room_server(&self) -> Option<String> {
        self.room_server.map(String::from)
    }
}

#[cfg(feature = "rooms")]
fn open_room(server: &str, code: Option<&str>) -> Result<Box<dyn Transport>> {
    use dacapo_rooms::Room;

    let opened = code.map_or_else(|| Room::host(server), |code| Room::join(server, code));
    let (room, task) = opened.map_err(Error::new)?;
    task.spawn();
    Ok(Box::new(room))
}

#[cfg(not(feature = "rooms"))]
fn open_room(_: &str, _: Option<&str>) -> Result<Box<dyn Transport>> {
    Err(without_rooms())
}

#[cfg(not(feature = "rooms"))]
pub fn without_rooms() -> Error {
    Error::new("this build has no rooms: build it with the feature `rooms` of `dacapo`")
}

fn listen(address: SocketAddr) -> Result<Box<dyn Transport>> {
    match UdpTransport::listen(address) {
        Ok(transport) => Ok(Box::new(transport)),
        Err(cause) if cause.kind() == ErrorKind::AddrNotAvailable => Err(Error::new(format!(
            "cannot listen on {address}, which is not this machine's; 0.0.0.0 stands for all that are"
        ))),
        Err(cause) => Err(Error::new(format!("cannot listen on {address}: {cause}"))),
    }
}

/// At the first free port of those that a search asks at.
fn listen_for_searches() -> Result<Box<dyn Transport>> {
    let at = |port| listen((Ipv4Addr::UNSPECIFIED, port).into());
    let others = DEFAULT_PORT + 1..DEFAULT_PORT + SEARCHED_PORTS;
    others.fold(at(DEFAULT_PORT), |so_far, port| so_far.or_else(|_| at(port)))
}

fn connect(host: SocketAddr) -> Result<Box<dyn Transport>> {
    if host.ip().is_unspecified() || host.ip().is_multicast() || host.port() == 0 {
        return Err(Error::new(format!("{host} is no host's address; their lobby shows it")));
    }
    let transport = UdpTransport::connect(host);
    Ok(Box::new(transport.map_err(|cause| Error::new(format!("cannot call {host}: {cause}")))?))
}

/// A name or a number, with or without a port. IPv4 comes first, since that is what a host listens on
/// unless it is told otherwise.
fn resolve(text: &str) -> Result<SocketAddr> {
    let text = text.trim();
    let found = match text.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => return Ok((ip, DEFAULT_PORT).into()),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        Err(_) => (text, DEFAULT_PORT).to_socket_addrs(),
    };
    let refusal = |cause: &dyn std::fmt::Display| {
        let text = Printable(text);
        Error::new(format!(
            "`{text}`: {cause}; expected an address such as 192.168.0.2:{DEFAULT_PORT}"
        ))
    };
    let first = found.map_err(|cause| refusal(&cause))?.min_by_key(SocketAddr::is_ipv6);
    first.ok_or_else(|| refusal(&"no machine has that name"))
}

#[test]
fn an_address_may_leave_its_port_out() {
    let read = |text| resolve(text).map(|it| it.to_string()).map_err(|it| it.message);
    for (text, address) in [
        (" 10.0.0.1 ", "10.0.0.1:7447"),
        ("10.0.0.1:9", "10.0.0.1:9"),
        ("::1", "[::1]:7447"),
        ("[::1]", "[::1]:7447"),
        ("[::1]:9", "[::1]:9"),
    ] {
        assert_eq!(read(text), Ok(address.into()));
    }
    assert!(read("10.0.0.1:70000").unwrap_err().starts_with("`10.0.0.1:70000`: invalid port"));
}
