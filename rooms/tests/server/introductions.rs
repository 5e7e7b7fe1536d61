//! Who is told of whom, and who hears whose signals.

use std::io::ErrorKind;
use std::time::{SystemTime, UNIX_EPOCH};

use dacapo_rooms::protocol::{Hello, IceServers, Notice, Refusal, Request};
use dacapo_rooms::{Config, Server};

use crate::common::Running;
use crate::signal;

#[test]
fn only_those_already_in_the_room_are_asked_to_make_offers() {
    let server = Running::start(|_| {});
    let (mut host, mut guest) = server.pair();
    assert_eq!(guest.welcome.members, [host.welcome.id]);
    host.client.say(Request::To(guest.welcome.id, signal(5000)));
    assert_eq!(guest.client.news(), Some(Notice::From(host.welcome.id, signal(5000))));
    drop(guest.client);
    assert_eq!(host.client.news(), Some(Notice::Left(guest.welcome.id)));
}

#[test]
fn nothing_crosses_from_one_room_to_another() {
    let server = Running::start(|_| {});
    let (mut host, mut guest) = server.pair();
    let (mut stranger, mut friend) = server.pair();
    stranger.client.say(Request::To(host.welcome.id, signal(5000)));
    stranger.client.say(Request::To(friend.welcome.id, signal(5001)));
    assert_eq!(friend.client.news(), Some(Notice::From(stranger.welcome.id, signal(5001))));
    // Nor can a second hello take a connection into another room.
    stranger.client.say(Request::Hello(Hello::Join(host.welcome.code)));
    assert_eq!(friend.client.news(), Some(Notice::Left(stranger.welcome.id)));

    guest.client.say(Request::To(host.welcome.id, signal(5002)));
    assert_eq!(host.client.news(), Some(Notice::From(guest.welcome.id, signal(5002))));
}

#[test]
fn a_ticket_keeps_a_members_number_even_on_a_restarted_server() {
    let old = Running::start(|_| {}).host().welcome;
    let server = Running::start(|_| {});
    assert_eq!(server.enter(Hello::Join(old.code)).err(), Some(Refusal::NoRoom));
    let back = server.enter(Hello::Resume(old.code, old.ticket)).unwrap();
    assert_eq!(back.welcome, old);
    assert_eq!(server.enter(Hello::Join(old.code)).unwrap().welcome.members, [old.id]);
}

#[test]
fn knowing_a_members_number_is_not_enough_to_take_its_place() {
    let server = Running::start(|_| {});
    let host = server.host();
    let other = server.enter(Hello::Resume(host.welcome.code, host.welcome.id)).unwrap();
    assert_ne!(other.welcome.id, host.welcome.id);
    assert_eq!(other.welcome.members, [host.welcome.id]);
}

#[test]
fn one_who_comes_back_replaces_its_old_connection() {
    for (hello, keeps_number) in [(Hello::Resume as fn(_, _) -> _, true), (Hello::Rejoin, false)] {
        let server = Running::start(|_| {});
        let (mut host, mut old) = server.pair();
        let mut new = server.enter(hello(old.welcome.code, old.welcome.ticket)).unwrap();
        assert_eq!(new.welcome.id == old.welcome.id, keeps_number);
        assert_eq!(old.client.news(), None);
        assert_eq!(host.client.news(), Some(Notice::Left(old.welcome.id)));
        assert_eq!(host.client.news(), Some(Notice::Joined(new.welcome.id)));
        new.client.say(Request::To(host.welcome.id, signal(5000)));
        assert_eq!(host.client.news(), Some(Notice::From(new.welcome.id, signal(5000))));
    }
}

#[test]
fn another_version_is_told_so() {
    let server = Running::start(|_| {});
    let mut client = server.dial();
    client.say("rooms 2 in some other words");
    assert_eq!(client.news(), Some(Notice::Refused(Refusal::Version)));
}

#[test]
fn no_stun_or_turn_server_is_a_default() {
    assert_eq!(Running::start(|_| {}).host().ice, IceServers::default());
}

#[test]
fn a_member_gets_turn_credentials_for_an_hour_and_new_ones_at_each_arrival() {
    let server = Running::start(|config| {
        config.stun = vec!["stun:example.org".into()];
        config.turn = vec!["turn:example.org".into()];
        config.turn_secret = Some("north\n".into());
    });
    let mut host = server.host();
    assert_eq!(host.ice.urls, ["stun:example.org", "turn:example.org"]);
    let (user, _) = host.ice.login.unwrap();
    let (expiry, id) = user.split_once(':').unwrap();
    assert_eq!(id, host.welcome.id.to_string());
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    assert!((3500..=3600).contains(&(expiry.parse::<u64>().unwrap() - now)));

    let _guest = server.enter(Hello::Join(host.welcome.code)).unwrap();
    assert!(matches!(host.client.next(), Some(Notice::Ice(IceServers { login: Some(_), .. }))));
}

#[test]
fn bad_settings_are_refused_at_the_start() {
    type Change = fn(&mut Config);
    let changes: [(Change, &str); _] = [
        (|it| it.stun = vec!["example.org".into()], "stun:example.org:3478"),
        (|it| it.stun = vec!["turn:example.org".into()], "stun:example.org:3478"),
        (|it| it.stun = vec!["stun:example.org".into(); 9], "at most 8"),
        (|it| it.turn = vec!["turn:example.org".into()], "needs the secret"),
        (|it| it.site = Some("Cargo.toml".into()), "is no folder"),
    ];
    for (change, words) in changes {
        let mut config = Config::default();
        config.turn_secret = Some(" \n".into());
        change(&mut config);
        let error = Server::bind("127.0.0.1:0", config).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_secret_is_never_printed() {
    let mut config = Config::default();
    config.turn_secret = Some("north".into());
    assert!(!format!("{:?}", Server::bind("127.0.0.1:0", config).unwrap()).contains("north"));
}
