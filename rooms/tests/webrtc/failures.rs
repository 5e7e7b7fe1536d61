//! Each failure says what to do.

use std::io::Write;
use std::net::TcpListener;
use std::time::Duration;

use dacapo_net::party::Transport;
use dacapo_rooms::protocol::Hello;
use dacapo_rooms::{Room, RoomError};

use crate::common::wait_for;
use crate::strangers::FakeServer;
use crate::{INTERNET, check_isolation, host, join, serve};

#[track_caller]
fn assert_fails(room: &Room, words: &str) {
    let failure = wait_for(|| room.failure());
    assert!(failure.contains(words), "{failure}");
}

#[test]
fn what_is_typed_wrongly_is_an_error_at_once_and_is_safe_to_show() {
    let error = Room::host(&format!("\u{1b}[2J{}", "a".repeat(999))).unwrap_err().to_string();
    assert!(error.starts_with("`\\u{1b}[2Ja") && error.len() < 200, "{error}");
    assert_eq!(Room::join("example.org", "OOPS").err(), Some(RoomError::Code("OOPS".into())));
}

#[test]
fn a_room_whose_task_is_dropped_says_that_it_has_stopped() {
    let (room, task) = Room::host("example.org").unwrap();
    assert_eq!(room.failure(), None);
    drop(task);
    assert_fails(&room, "has stopped");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn no_such_room_and_then_too_many_guesses() {
    let server = serve(|config| config.guesses_per_minute_max = 1);
    assert_fails(&join(&server.url(), "KMT-4XW"), "no room with that code");
    assert_fails(&join(&server.url(), "KMT-4XW"), "Too many wrong codes");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_full_room() {
    let server = serve(|_| {});
    let first = server.host();
    let code = first.welcome.code;
    let _others: Vec<_> = (1..12).map(|_| server.enter(Hello::Join(code)).unwrap()).collect();
    assert_fails(&join(&server.url(), &code.to_string()), "The room is full");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_full_server() {
    assert_fails(&host(&serve(|config| config.rooms_max = 0).url()), "is full");
    let server = serve(|config| config.connections_per_address_max = 0);
    assert_fails(&host(&server.url()), "Your network has too many");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn an_idle_room() {
    let server = serve(|config| config.idle_room_lifetime = Duration::from_secs(1));
    assert_fails(&host(&server.url()), "nobody joined it");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn another_version() {
    let (room, mut server) = FakeServer::with_host();
    server.say("refused version");
    assert_fails(&room, "another version");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_server_that_is_not_there_or_never_answers() {
    check_isolation();
    assert_fails(&host(&format!("{INTERNET}:9")), "No room server could be reached");
    let mute = TcpListener::bind((INTERNET, 0)).unwrap();
    let room = host(&mute.local_addr().unwrap().to_string());
    assert_fails(&room, "No room server could be reached");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn something_else_than_a_room_server() {
    let server = serve(|_| {});
    assert_fails(&host(&format!("{}/elsewhere", server.url())), "is not a room server");

    let (room, mut other) = FakeServer::with_host();
    other.say("Welcome to the \u{1b}[2J weather service");
    assert_fails(&room, "is not a room server");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_server_that_has_no_tls_when_it_is_asked_for() {
    check_isolation();
    let plain = TcpListener::bind((INTERNET, 0)).unwrap();
    let room = host(&format!("https://{}", plain.local_addr().unwrap()));
    let (mut stream, _) = plain.accept().unwrap();
    stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
    assert_fails(&room, "no certificate that this machine trusts");
}
