//! Online play for any game, with rollback. `play` and `run` use this; so can a loop of your own.
//!
//! Each peer waits in a [`Lobby`] until all have agreed on the run, and then plays a [`Session`].
//! Neither blocks or reads a clock: call them often, with the time since any fixed moment.
//!
//! ```no_run
//! use std::time::{Duration, Instant};
//!
//! use dacapo::online::{Lobby, Seat, UdpLink};
//! use dacapo::{Input, Run};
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

mod echoes;
mod exchange;
mod guard;
mod link;
mod lobby;
mod packet;
mod peer;
mod session;
mod timeline;

pub use link::{Link, UdpLink};
pub use lobby::{JoinError, Lobby, Seat};
pub use packet::Ending;
pub use session::Session;

/// The game runs at most this far ahead of the inputs that it has. Then it waits.
pub const PREDICTION_TICKS_MAX: u8 = 12;
/// The longest [input delay](Seat::input_delay).
pub const INPUT_DELAY_TICKS_MAX: u8 = 15;
