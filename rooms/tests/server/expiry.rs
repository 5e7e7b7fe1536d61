//! What the server lets go of, and when.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use dacapo_rooms::protocol::{Hello, Notice, Refusal};

use crate::common::{Running, wait_until};

const SOON: Duration = Duration::from_secs(3);

#[test]
fn an_empty_room_waits_for_its_players_and_then_goes() {
    let server = Running::start(|config| config.empty_room_lifetime = SOON);
    let join = Hello::Join(server.host().welcome.code);
    std::thread::sleep(SOON / 6);
    let guest = server.enter(join).unwrap();
    let left_at = Instant::now();
    drop(guest);
    wait_until(|| server.has_rooms(0));
    assert!(left_at.elapsed() >= SOON);
    assert_eq!(server.enter(join).err(), Some(Refusal::NoRoom));
}

#[test]
fn a_room_that_nobody_joins_is_closed_and_its_members_are_told() {
    let server = Running::start(|config| config.idle_room_lifetime = SOON);
    let start = Instant::now();
    let mut host = server.host();
    assert_eq!(host.client.news(), Some(Notice::Refused(Refusal::Idle)));
    assert!(start.elapsed() >= SOON);
    assert_eq!(host.client.news(), None);
    assert!(server.has_rooms(0));
}

#[test]
fn a_member_that_answers_no_pings_is_put_out_and_one_that_does_is_kept() {
    let server = Running::start(|config| config.silence_max = SOON);
    let (mut host, silent) = server.pair();
    assert_eq!(host.client.news(), Some(Notice::Left(silent.welcome.id)));
    let guest = server.enter(Hello::Join(host.welcome.code)).unwrap();
    assert_eq!(guest.welcome.members, [host.welcome.id]);
}

#[test]
fn a_connection_that_never_says_what_it_wants_is_closed() {
    let server = Running::start(|config| config.silence_max = SOON);
    let mut silent = server.connect();
    let mut halting = server.connect();
    halting.write_all(b"GET /health HTT").unwrap();
    assert_eq!(server.dial().any(), None);
    silent.read_to_end(&mut Vec::new()).unwrap();
    halting.read_to_end(&mut Vec::new()).unwrap();
}
