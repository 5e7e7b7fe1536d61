//! The room server, tried on loopback by plain WebSocket and HTTP clients.

#[path = "../common/mod.rs"]
mod common;
mod expiry;
mod introductions;
mod limits;
mod site;

use dacapo_rooms::protocol::{Id, Request, Signal};

/// A signal that the port tells from others.
fn signal(port: u16) -> Signal {
    match Request::read(&format!("to {} candidate 1 192.0.2.7 {port} host", Id(0))) {
        Some(Request::To(_, signal)) => signal,
        other => panic!("{other:?} is no signal"),
    }
}
