//! Online play as players know it: a lobby, matches and rematches, spectators, and coming back.
//!
//! One machine [hosts](Party::host) a [`Party`] with an [`Offer`], and the others [join](Party::join) it
//! over a [`Transport`]. When all who have seats are ready, a [`Match`] begins. Nothing blocks: call
//! [`poll`](Party::poll) on every frame, and [`advance`](Party::advance) on every tick.
//!
//! ```no_run
//! use std::time::{Duration, Instant};
//!
//! use dacapo_net::party::{Party, Profile, UdpTransport};
//! use dacapo_sim::AnyGame;
//! use dacapo_sim::input::FullInput;
//!
//! fn join(game: AnyGame) -> Result<(), Box<dyn std::error::Error>> {
//!     let transport = UdpTransport::connect("127.0.0.1:7447".parse()?)?;
//!     let mut party = Party::join(transport, Profile::new("Guest"), &[game]);
//!     let clock = Instant::now();
//!     while !party.is_closed() {
//!         party.poll(clock.elapsed())?;
//!         match party.current() {
//!             None => party.set_ready(true),
//!             Some(game) if game.ending().is_some() => party.leave(),
//!             Some(_) => _ = party.advance(|_, _, _| FullInput::default(), |_| {})?,
//!         }
//!         std::thread::sleep(Duration::from_secs(1) / 60);
//!     }
//!     Ok(())
//! }
//! ```

mod download;
mod error;
mod host;
mod member;
mod membership;
mod mesh;
mod message;
mod offer;
mod peers;
mod play;
mod profile;
mod roster;
mod search;
mod text;
mod timer;
mod transport;
mod udp;

use std::time::Duration;

pub use error::PartyError;
pub use member::{Member, Presence};
pub use membership::Party;
pub use offer::Offer;
pub use play::{Confirmed, Match};
pub use profile::{Profile, Ticket};
pub use search::{Advert, SEARCHED_PORTS, Search};
pub use text::NAME_LETTERS_MAX;
pub use transport::{Address, Invitation, Transport};
pub use udp::{DEFAULT_PORT, UdpTransport};

/// A party has at most this many machines, spectators included.
pub const MEMBERS_MAX: usize = 12;
/// A match waits this long for a player who has fallen silent. Then it goes on with their seats idle.
pub const ABSENCE_MAX: Duration = Duration::from_secs(60);
