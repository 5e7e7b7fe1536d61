//! The flags of online play, which `play` and `run` share.

use std::time::Duration;

use clap::{ArgGroup, Args, value_parser};
use dacapo_net::online::INPUT_DELAY_TICKS_MAX;
use dacapo_net::party::Profile;
use dacapo_shell::Place;
use dacapo_shell::internal::{Error, Result, Settings};

use super::flags::RunFlags;
use super::peers::{Addresses, PeerFlags};
use crate::Program;

/// Any flag that plays online is in the group of this name.
pub const ONLINE: &str = "online";
const WAIT: Duration = Duration::from_secs(30);

#[derive(Args)]
#[command(next_help_heading = super::help::ONLINE)]
#[command(group = ArgGroup::new(ONLINE).args(["host", "join", "host_room", "room", "listen"]))]
#[command(group = ArgGroup::new("party").args(["host", "join", "host_room", "room"]))]
#[command(group = ArgGroup::new("guest").args(["join", "room"]))]
#[command(group = ArgGroup::new("any_room").args(["host_room", "room"]))]
pub struct Network {
    /// Hosts at this address and UDP port, such as 0.0.0.0:7447
    #[arg(long, value_name = "ADDR")]
    host: Option<String>,
    /// Joins the host at this address
    #[arg(long, value_name = "ADDR")]
    join: Option<String>,
    /// Hosts a room, which others join by its code
    #[arg(long)]
    host_room: bool,
    /// Joins the room that has this code
    #[arg(long, value_name = "CODE")]
    room: Option<String>,
    /// The room's server [default: that in the settings]
    #[arg(long, value_name = "URL", requires = "any_room")]
    server: Option<String>,
    /// Watches and records, without a seat
    #[arg(long, requires = "guest")]
    spectate: bool,
    /// How many play at this machine [default: 1]
    #[arg(long, value_name = "N", requires = "party", conflicts_with = "spectate")]
    #[arg(value_parser = value_parser!(u8).range(1..=4))]
    seats: Option<u8>,
    /// What the others see you as [default: that in the settings]
    #[arg(long, value_name = "NAME", requires = "party")]
    name: Option<String>,
    /// Applies your inputs this much later, for shorter rollbacks [default: from the ping]
    #[arg(long, value_name = "TICKS", requires = ONLINE)]
    #[arg(value_parser = value_parser!(u8).range(0..=INPUT_DELAY_TICKS_MAX.into()))]
    input_delay: Option<u8>,
    /// How many seconds to wait for the others [default: 30]
    #[arg(long, value_name = "S", requires = ONLINE, value_parser = value_parser!(u16).range(1..))]
    wait: Option<u16>,
    #[command(flatten)]
    peers: PeerFlags,
}

/// A party to host or to join.
pub struct Meeting {
    pub place: Place,
    pub profile: Profile,
}

impl Network {
    /// `None` unless peers are to play by `--listen`. It sets the number of players in `run_flags`.
    pub fn addresses(
        &self,
        run_flags: &mut RunFlags,
        usual_delay: u8,
    ) -> Result<Option<Addresses>> {
        let Some(mut addresses) = self.peers.addresses(run_flags)? else { return Ok(None) };
        addresses.seat.input_delay = self.input_delay.unwrap_or(usual_delay);
        addresses.seat.patience = self.patience();
        Ok(Some(addresses))
    }

    /// `None` unless there is a party to host or to join.
    pub fn meeting(&self, program: &Program) -> Result<Option<Meeting>> {
        let settings = || Settings::load(&program.platform());
        let server = || {
            let stored = Some(settings()?.server).filter(|server| !server.is_empty());
            let found = self.server.clone().or(stored).or(program.room_server.map(String::from));
            found.ok_or_else(|| Error::new("a room needs its server: give it with --server URL"))
        };
        let place = match self {
            Self { host: Some(address), .. } => Place::Listen(Some(address.clone())),
            Self { join: Some(address), .. } => Place::Address(address.clone()),
            Self { room: Some(code), .. } => Place::Room { server: server()?, code: code.clone() },
            Self { host_room: true, .. } => Place::NewRoom(server()?),
            _ => return Ok(None),
        };
        let mut profile =
            Profile::new(self.name.clone().map_or_else(|| settings().map(|it| it.name), Ok)?);
        profile.seats = if self.spectate { 0 } else { self.seats.unwrap_or(1) };
        profile.input_delay = self.input_delay;
        profile.patience = self.patience();
        Ok(Some(Meeting { place, profile }))
    }

    fn patience(&self) -> Duration {
        self.wait.map_or(WAIT, |seconds| Duration::from_secs(seconds.into()))
    }
}

impl Meeting {
    pub fn is_hosted_here(&self) -> bool {
        matches!(self.place, Place::Listen(_) | Place::NewRoom(_))
    }
}
