//! Real WebRTC connections. These reach for every interface, so they run only inside the network
//! that `.ci/nats` makes. `.ci/rooms` runs them.

#[path = "../common/mod.rs"]
mod common;
mod failures;
mod nats;
mod peers;
mod strangers;

use dacapo_net::party::{Address, Transport};
use dacapo_rooms::{Config, Room};

use crate::common::{Running, wait_for, wait_until};

/// The address of the made-up internet, at which coturn listens too.
const INTERNET: &str = "198.51.100.1";

/// Stops a test that is not inside `.ci/nats`, before it has opened any socket.
fn check_isolation() {
    let ours = std::fs::read_link("/proc/self/ns/net").unwrap_or_default();
    let made = std::env::var_os("DACAPO_NATS");
    assert!(made.is_some_and(|it| it == ours), "this test may only be run by .ci/rooms");
}

fn serve(change: impl FnOnce(&mut Config)) -> Running {
    check_isolation();
    Running::start_at((INTERNET, 0), change)
}

fn host(server: &str) -> Room {
    check_isolation();
    let (room, task) = Room::host(server).unwrap();
    task.spawn();
    room
}

fn join(server: &str, code: &str) -> Room {
    check_isolation();
    let (room, task) = Room::join(server, code).unwrap();
    task.spawn();
    room
}

#[track_caller]
fn code_of(room: &Room) -> String {
    wait_for(|| room.invitation()).code
}

/// A host and a guest, who are connected.
#[track_caller]
fn pair(server: &Running) -> (Room, Room) {
    let host = host(&server.url());
    let guest = join(&server.url(), &code_of(&host));
    wait_until(|| host.contacts().len() == 1 && guest.contacts().len() == 1);
    (host, guest)
}

/// Sends a packet to all until it arrives, and gives the address that it came from.
#[track_caller]
fn deliver(from: &mut Room, to: &mut Room, packet: &[u8]) -> Address {
    wait_for(|| {
        assert_eq!([from.failure(), to.failure()], [None, None]);
        from.contacts().into_iter().for_each(|contact| from.send(contact, packet));
        std::iter::from_fn(|| to.receive()).find(|it| it.1 == packet).map(|it| it.0)
    })
}
