//! `serve`: the room server.

use std::path::PathBuf;

use clap::Args;
use dacapo_shell::internal::Result;

#[derive(Args)]
pub struct Serve {
    /// The address and TCP port to listen on
    #[arg(long, value_name = "ADDR")]
    listen: String,
    /// Serves this folder too, such as the site that `cargo dacapo web` makes
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// A STUN server to hand out, such as stun:example.org:3478
    #[arg(long, value_name = "URL")]
    stun: Vec<String>,
    /// A TURN server to hand out, such as turn:example.org:3478
    #[arg(long, value_name = "URL", requires = "turn_secret_file")]
    turn: Vec<String>,
    /// The file with the TURN servers' secret, from which short-lived credentials are made
    #[arg(long, value_name = "FILE", requires = "turn")]
    turn_secret_file: Option<PathBuf>,
    /// Takes a client's address from X-Forwarded-For; only your own proxy must be able to connect
    #[arg(long)]
    behind_proxy: bool,
    /// How many rooms there may be [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_rooms: Option<u32>,
    /// How many of them one address may open, with two connections for each [default: 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_per_address: Option<u32>,
}

impl Serve {
    #[cfg(feature = "rooms")]
    pub fn run(self) -> Result<u8> {
        use dacapo_rooms::{Config, Server};
        use dacapo_shell::internal::{Error, InFile};
        use dacapo_sim::text::{self, Printable};

        use crate::{disk, interrupt, terminal};

        let mut config = Config::default();
        config.site = self.site;
        config.stun = self.stun;
        config.turn = self.turn;
        config.behind_proxy = self.behind_proxy;
        if let Some(path) = &self.turn_secret_file {
            config.turn_secret = Some(text::decode(&disk::read(path).in_file(path)?));
        }
        if let Some(rooms) = self.max_rooms.map(|rooms| rooms as usize) {
            config.connections_max = config.connections_max.max(4 * rooms);
            config.rooms_max = rooms;
        }
        if let Some(rooms) = self.max_per_address.map(|rooms| rooms as usize) {
            config.connections_per_address_max = 2 * rooms;
            config.rooms_per_address_max = rooms;
        }
        allow_many_connections();
        let failure = |cause| {
            Error::new(format!("cannot serve on {}: {}", Printable(&self.listen), Printable(cause)))
        };
        let server = Server::bind(&self.listen, config).map_err(failure)?;
        interrupt::listen();
        terminal::say(format_args!("serving rooms at http://{}/", server.address()))?;
        server.run(interrupt::is_requested).map(|()| 0).map_err(failure)
    }

    #[cfg(not(feature = "rooms"))]
    pub fn run(self) -> Result<u8> {
        Err(crate::network::without_rooms())
    }
}

/// Each is an open file, and a process usually begins with leave for only 1,024 of those.
#[cfg(feature = "rooms")]
fn allow_many_connections() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        let limit = getrlimit(Resource::Nofile);
        // If this fails, the server is full sooner.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
    }
}
