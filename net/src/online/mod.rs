//! Online play for any game, with rollback. [`Runner::online`](crate::Runner::online) drives all of
//! this for you; use it directly to pace the ticks yourself, or for a game whose type you do not know.
//!
//! Each peer waits in a [`Lobby`] until all have agreed on the run, and then plays a [`Session`].
//! Neither blocks: call them often, with the time since any fixed moment. Time-outs, repeats and the
//! ping all follow that time. ggrs, which exchanges the inputs, also reads the real clock, to decide
//! when to repeat its own messages and when to report how far ahead it is.
//!
//! ```no_run
//! use std::time::{Duration, Instant};
//!
//! use dacapo_net::online::{Lobby, Seat, UdpLink};
//! use dacapo_sim::{Input, Run};
//!
//! fn play(run: Box<dyn Run>) -> Result<(), Box<dyn std::error::Error>> {
//!     let peers = [(1, "127.0.0.1:7002".parse()?)];
//!     let link = UdpLink::bind("127.0.0.1:7001".parse()?, peers)?;
//!     let (mut lobby, clock) = (Lobby::new(link, run, Seat::new(0))?, Instant::now());
//!     while !lobby.poll(clock.elapsed())? {
//!         std::thread::sleep(Duration::from_millis(5));
//!     }
//!     let mut session = lobby.start(clock.elapsed())?;
//!     while !session.is_closed() {
//!         session.advance(clock.elapsed(), |_, _| Input::IDLE, |_, _| {})?;
//!         std::thread::sleep(Duration::from_secs(1) / 60);
//!     }
//!     Ok(())
//! }
//! ```

mod exchange;
mod guard;
mod link;
mod lobby;
mod packet;
mod peer;
mod ping;
mod session;
mod timeline;
pub(crate) mod wire;

pub(crate) use exchange::Seating;
pub use link::{Link, UdpLink};
pub(crate) use link::{PACKET_BYTES_MAX, PACKETS_PER_POLL_MAX};
pub use lobby::{JoinError, Lobby, Seat};
pub use packet::Ending;
pub use session::Session;

/// The game runs at most this far ahead of the inputs that it has. Then it waits.
pub const PREDICTION_TICKS_MAX: u8 = crate::events::ROLLBACK_TICKS_MAX;
/// The longest [input delay](Seat::input_delay).
pub const INPUT_DELAY_TICKS_MAX: u8 = 15;
