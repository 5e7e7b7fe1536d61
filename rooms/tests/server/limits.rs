//! Each limit refuses what is beyond it, and nothing short of it.

use std::io::{Read, Write};
use std::time::Duration;

use dacapo_rooms::protocol::{Code, Hello, Id, Notice, Refusal, Request};
use tungstenite::Message;

use crate::common::{Running, wait_until};
use crate::signal;

fn wrong_code(right: Code) -> Code {
    [0, 1].map(Code::of_number).into_iter().find(|&it| it != right).unwrap()
}

#[test]
fn a_room_holds_twelve() {
    let server = Running::start(|_| {});
    let mut host = server.host();
    let join = Hello::Join(host.welcome.code);
    let mut guests: Vec<_> = (1..12).map(|_| server.enter(join).unwrap()).collect();
    assert_eq!(server.enter(join).err(), Some(Refusal::RoomFull));
    let gone = guests.pop().unwrap().welcome.id;
    while host.client.news().unwrap() != Notice::Left(gone) {}
    assert_eq!(server.enter(join).unwrap().welcome.members.len(), 11);
}

#[test]
fn a_server_with_all_its_rooms_opens_no_more_but_still_lets_guests_in() {
    let server = Running::start(|config| config.rooms_max = 1);
    let code = server.host().welcome.code;
    assert_eq!(server.enter(Hello::Host).err(), Some(Refusal::ServerFull));
    let reopen = Hello::Resume(wrong_code(code), Id(1));
    assert_eq!(server.enter(reopen).err(), Some(Refusal::ServerFull));
    assert!(server.enter(Hello::Join(code)).is_ok());
}

#[test]
fn one_address_cannot_take_every_room_by_leaving_them_empty() {
    let server = Running::start(|config| {
        config.behind_proxy = true;
        config.rooms_per_address_max = 2;
    });
    (0..2).for_each(|_| drop(server.host()));
    assert_eq!(server.enter(Hello::Host).err(), Some(Refusal::AddressFull));
    assert!(server.enter_from("192.0.2.2", Hello::Host).is_ok());
}

#[test]
fn connections_count_before_they_have_said_anything() {
    for refusal in [Refusal::ServerFull, Refusal::AddressFull] {
        let server = Running::start(|config| match refusal {
            Refusal::ServerFull => config.connections_max = 3,
            _ => config.connections_per_address_max = 3,
        });
        let silent = [server.connect(), server.connect()];
        let _host = server.host();
        assert_eq!(server.enter(Hello::Host).err(), Some(refusal));
        assert!(server.request("GET /health").starts_with("HTTP/1.1 503"));
        drop(silent);
        wait_until(|| server.has_rooms(1));
    }
}

#[test]
fn connections_far_beyond_the_limit_are_closed_without_a_word() {
    let server = Running::start(|config| config.connections_per_address_max = 1);
    let _silent: Vec<_> = (0..5).map(|_| server.connect()).collect();
    assert_eq!(server.request("GET /health"), "");
}

#[test]
fn behind_a_proxy_connections_count_for_the_address_that_it_names() {
    let server = Running::start(|config| {
        config.behind_proxy = true;
        config.connections_per_address_max = 1;
    });
    let _first = server.enter_from("2001:db8::1", Hello::Host).unwrap();
    assert_eq!(server.enter_from("2001:db8::2", Hello::Host).err(), Some(Refusal::AddressFull));
    assert!(server.enter_from("2001:db8:0:1::1", Hello::Host).is_ok());
}

/// What a right code gets from the last address, after a wrong one from each of the others.
fn after_guesses(behind_proxy: bool, guessers: &[&str], last: &str) -> Option<Refusal> {
    let server = Running::start(|config| {
        config.behind_proxy = behind_proxy;
        config.guesses_per_minute_max = 1;
    });
    let code = server.host().welcome.code;
    for guesser in guessers {
        let refusal = server.enter_from(guesser, Hello::Join(wrong_code(code))).err();
        assert_eq!(refusal, Some(Refusal::NoRoom));
    }
    server.enter_from(last, Hello::Join(code)).err()
}

#[test]
fn after_too_many_wrong_codes_even_the_right_one_is_refused() {
    assert_eq!(after_guesses(true, &["192.0.2.1"], "192.0.2.1"), Some(Refusal::Guesses));
    assert_eq!(after_guesses(true, &["192.0.2.1"], "192.0.2.2"), None);
}

#[test]
fn a_client_cannot_name_its_own_address() {
    assert_eq!(after_guesses(false, &["192.0.2.1"], "192.0.2.2"), Some(Refusal::Guesses));
    assert_eq!(after_guesses(true, &["192.0.2.1"], "192.0.2.2, 192.0.2.1"), Some(Refusal::Guesses));
}

#[test]
fn an_ipv6_network_shares_its_guesses() {
    assert_eq!(after_guesses(true, &["2001:db8::1"], "2001:db8::2"), Some(Refusal::Guesses));
    let networks: Vec<_> = (1..=8).map(|it| format!("2001:db8:0:{it}::1")).collect();
    let networks: Vec<_> = networks.iter().map(String::as_str).collect();
    assert_eq!(after_guesses(true, &networks[..7], "2001:db8:0:9::1"), None);
    assert_eq!(after_guesses(true, &networks, "2001:db8:0:9::1"), Some(Refusal::Guesses));
    assert_eq!(after_guesses(true, &networks, "2001:db8:1::1"), None);
}

#[test]
fn coming_back_to_a_room_that_is_not_there_is_a_guess_too() {
    let server = Running::start(|config| config.guesses_per_minute_max = 1);
    let resume = |number| server.enter(Hello::Resume(Code::of_number(number), Id(1))).err();
    assert_eq!([resume(0), resume(1)], [None, Some(Refusal::Guesses)]);
}

#[test]
fn a_message_that_is_not_of_the_protocol_ends_its_senders_connection() {
    let server = Running::start(|_| {});
    let bad_port = format!("to {} candidate 1 192.0.2.7 22 host", Id(1));
    for message in [Message::text("hello"), Message::text(bad_port), Message::binary(vec![1])] {
        let (mut host, mut guest) = server.pair();
        guest.client.0.send(message).unwrap();
        assert_eq!(host.client.news(), Some(Notice::Left(guest.welcome.id)));
        assert_eq!(guest.client.any(), None);
    }
}

#[test]
fn a_long_message_is_refused_by_its_header_alone() {
    let server = Running::start(|_| {});
    let mut host = server.host();
    let header_of_513_bytes = [0x81, 0xfe, 2, 1, 0, 0, 0, 0];
    host.client.0.get_mut().write_all(&header_of_513_bytes).unwrap();
    assert_eq!(host.client.any(), None);
}

#[test]
fn a_long_request_is_refused() {
    let server = Running::start(|_| {});
    let request = |length| server.request(&format!("GET /health?{}", "a".repeat(length)));
    assert!(request(8_000).starts_with("HTTP/1.1 200"));
    assert!(!request(40_000).starts_with("HTTP/1.1 200"));
}

#[test]
fn a_client_that_sends_too_fast_is_put_out() {
    let server = Running::start(|config| config.messages_per_minute_max = 3);
    let (mut host, mut guest) = server.pair();
    (5000..5004).for_each(|port| guest.client.say(Request::To(host.welcome.id, signal(port))));
    for port in 5000..5003 {
        assert_eq!(host.client.news(), Some(Notice::From(guest.welcome.id, signal(port))));
    }
    assert_eq!(host.client.news(), Some(Notice::Left(guest.welcome.id)));
}

#[test]
fn a_client_that_does_not_read_is_put_out_before_much_is_queued_for_it() {
    let server = Running::start(|config| {
        config.messages_per_minute_max = u32::MAX;
        // It must be the queue's bound that acts, and no timeout.
        config.silence_max = Duration::from_secs(600);
    });
    let (mut host, mut slow) = server.pair();
    let request = Request::To(slow.welcome.id, signal(5000)).to_string();
    (0..30_000).for_each(|_| host.client.say(&request));
    assert_eq!(host.client.news(), Some(Notice::Left(slow.welcome.id)));
    // Most of it was in the buffers of the two sockets.
    let mut queued = Vec::new();
    slow.client.0.get_mut().read_to_end(&mut queued).unwrap();
    assert!(queued.len() < 30_000 * request.len() / 2, "{} bytes", queued.len());
}
