//! The flags of online play with no host, where every player lists the others' addresses.

use std::net::{SocketAddr, ToSocketAddrs};

use clap::{Args, value_parser};
use dacapo_net::online::{Seat, UdpLink};
use dacapo_shell::internal::{Error, Result};
use dacapo_sim::text::Printable;

use super::flags::RunFlags;

#[derive(Args)]
pub struct PeerFlags {
    /// Plays with no host and no lobby, from this address and UDP port
    #[arg(long, value_name = "ADDR", requires_all = ["peers", "player"])]
    listen: Option<String>,
    /// With --listen: the other players' addresses, in player order
    #[arg(long = "peer", value_name = "ADDR", num_args = 1.., requires = "listen")]
    peers: Vec<String>,
    /// With --listen: which player you are, from 1
    #[arg(long, value_name = "N", requires = "listen", value_parser = value_parser!(u8).range(1..=4))]
    player: Option<u8>,
}

/// Who is where.
pub struct Addresses {
    pub seat: Seat,
    listen: SocketAddr,
    peers: Vec<(u8, SocketAddr)>,
}

impl PeerFlags {
    /// `None` unless the game is to be online. It sets the number of players in `run_flags`.
    pub fn addresses(&self, run_flags: &mut RunFlags) -> Result<Option<Addresses>> {
        let Some((listen, number)) = self.listen.as_ref().zip(self.player) else { return Ok(None) };
        let listen = resolve("--listen", listen, None)?;
        let player = number - 1;
        let addresses = self.peers.iter().map(|peer| resolve("--peer", peer, Some(listen)));
        let mut addresses = addresses.collect::<Result<Vec<_>>>()?;
        // A list of everybody will do too, so that all can use the same one.
        if addresses.get(usize::from(player)) == Some(&listen) {
            addresses.remove(player.into());
        }
        let players = u8::try_from(addresses.len() + 1).unwrap_or(u8::MAX);
        let repeated = addresses
            .iter()
            .enumerate()
            .find(|&(at, it)| *it == listen || addresses[..at].contains(it));
        if let Some((_, address)) = repeated {
            return Err(Error::new(format!("two players cannot both be at {address}")));
        } else if number > players || *run_flags.players.get_or_insert(players) != players {
            let wanted = run_flags.players.unwrap_or(0).max(number);
            let cause =
                format!("{wanted} players need a --peer for each of the other {}", wanted - 1);
            return Err(Error::new(format!("{cause}, not {}", players - 1)));
        }
        let mut seat = Seat::new(player);
        seat.insists_on_seed = run_flags.seed.is_some();
        let peers = (0..players).filter(|&other| other != player).zip(addresses).collect();
        Ok(Some(Addresses { seat, listen, peers }))
    }
}

impl Addresses {
    /// Begins to listen.
    pub fn link(&self) -> Result<UdpLink> {
        UdpLink::bind(self.listen, self.peers.clone())
            .map_err(|error| Error::new(format!("cannot listen on {}: {error}", self.listen)))
    }
}

/// A peer's address must be of the kind that we `listen` on.
fn resolve(flag: &str, text: &str, listen: Option<SocketAddr>) -> Result<SocketAddr> {
    let refusal = |cause: &str| Error::new(format!("{flag} {}: {cause}", Printable(text)));
    let found = text.to_socket_addrs();
    let mut found =
        found.map_err(|it| refusal(&format!("{it}; expected one such as 192.168.0.2:7000")))?;
    let address = found.find(|it| listen.is_none_or(|listen| listen.is_ipv4() == it.is_ipv4()));
    match address.ok_or_else(|| refusal("it and --listen must both be IPv4, or both IPv6"))? {
        address if address.port() == 0 => Err(refusal("the others cannot know which port 0 is")),
        address if listen.is_some() && address.ip().is_unspecified() => {
            Err(refusal("that is no machine's address"))
        }
        address => Ok(address),
    }
}
