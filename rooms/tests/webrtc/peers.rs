//! Peers that can reach each other, with no NAT between them.

use std::thread;
use std::time::Duration;

use dacapo_net::party::Transport;
use dacapo_rooms::Room;

use crate::common::{Running, wait_for, wait_until};
use crate::{code_of, deliver, host, join, pair, serve};

/// A link is old enough to be given up after this.
const AGEING: Duration = Duration::from_millis(1500);

#[test]
#[ignore = "it needs .ci/nats"]
fn two_peers_exchange_packets_by_a_carelessly_typed_code() {
    let server = serve(|_| {});
    let mut host = host(&server.url());
    let typed = code_of(&host).to_lowercase().replace('-', " ");
    let mut guest = join(&server.address.to_string(), &typed);
    let long: Vec<u8> = (0..8192).map(|it| (it % 251) as u8).collect();
    assert_eq!([deliver(&mut guest, &mut host, b"hello")], *host.contacts());
    assert_eq!([deliver(&mut host, &mut guest, &long)], *guest.contacts());
    assert_eq!(guest.invitation(), host.invitation());
    assert_eq!(host.invitation().unwrap().link, None);
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_server_with_a_site_gives_a_link() {
    let site = tempfile::tempdir().unwrap();
    let server = serve(|config| config.site = Some(site.path().into()));
    let host = host(&format!("ws://{}/", server.address));
    let link = format!("{}/?room={}", server.url(), code_of(&host));
    assert_eq!(host.invitation().unwrap().link, Some(link));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn twelve_who_come_at_once_all_connect_and_agree_on_their_addresses() {
    let server = serve(|_| {});
    let mut rooms = vec![host(&server.url())];
    let code = code_of(&rooms[0]);
    rooms.extend((1..12).map(|_| join(&server.url(), &code)));
    wait_until(|| rooms.iter().all(|room| room.contacts().len() == 11));
    let mut addresses: Vec<_> = rooms.iter().flat_map(Room::contacts).collect();
    addresses.sort();
    addresses.dedup();
    assert_eq!(addresses.len(), 12);
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_packet_sent_just_before_leaving_arrives_and_the_task_ends() {
    let server = serve(|_| {});
    let mut host = host(&server.url());
    let (mut guest, task) = Room::join(&server.url(), &code_of(&host)).unwrap();
    let task = thread::spawn(|| task.run());
    deliver(&mut guest, &mut host, b"hello");
    guest.send(guest.contacts()[0], b"goodbye");
    drop(guest);
    wait_for(|| host.receive().filter(|it| it.1 == b"goodbye"));
    wait_until(|| task.is_finished() && host.contacts().is_empty());
}

#[test]
#[ignore = "it needs .ci/nats"]
fn one_who_reconnects_comes_back_under_a_new_address() {
    let server = serve(|_| {});
    let (mut host, mut guest) = pair(&server);
    let old = deliver(&mut guest, &mut host, b"before");
    thread::sleep(AGEING);
    guest.reconnect();
    wait_until(|| host.contacts().iter().any(|&it| it != old));
    assert_ne!(deliver(&mut guest, &mut host, b"after"), old);
    wait_until(|| host.contacts().len() == 1);
}

#[test]
#[ignore = "it needs .ci/nats"]
fn peers_that_ask_to_reconnect_all_the_time_still_get_through() {
    let server = serve(|_| {});
    let (mut host, mut guest) = pair(&server);
    let old = deliver(&mut guest, &mut host, b"before");
    wait_until(|| {
        host.reconnect();
        guest.reconnect();
        guest.contacts().into_iter().for_each(|it| guest.send(it, b"after"));
        std::iter::from_fn(|| host.receive()).any(|(from, _)| from != old)
    });
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_match_outlives_its_server_and_can_be_joined_when_that_is_back() {
    let server = serve(|_| {});
    let (mut host, mut guest) = pair(&server);
    let old = deliver(&mut guest, &mut host, b"before");
    let address = server.address;
    drop(server);
    thread::sleep(AGEING);
    deliver(&mut guest, &mut host, b"meanwhile");

    let server = Running::start_at(address, |_| {});
    wait_until(|| server.has_rooms(1));
    let mut late = join(&server.url(), &code_of(&host));
    assert_eq!(deliver(&mut guest, &mut late, b"after"), old);
    assert_eq!(deliver(&mut guest, &mut host, b"after"), old);
    deliver(&mut late, &mut host, b"late");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_reconnect_waits_for_a_server_that_is_down() {
    let server = serve(|_| {});
    let (mut host, mut guest) = pair(&server);
    let address = server.address;
    drop(server);
    thread::sleep(AGEING);
    host.reconnect();
    guest.reconnect();
    thread::sleep(Duration::from_secs(12));
    assert!(host.contacts().is_empty());
    let _server = Running::start_at(address, |_| {});
    deliver(&mut guest, &mut host, b"after");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_room_that_is_closed_as_idle_is_opened_again_by_those_who_play_in_it() {
    let lifetime = Duration::from_secs(6);
    let server = serve(|config| config.idle_room_lifetime = lifetime);
    let (mut host, mut guest) = pair(&server);
    wait_until(|| server.has_rooms(0));
    wait_until(|| server.has_rooms(1));
    deliver(&mut guest, &mut host, b"still here");
}
