//! A client against a server, and members, that do not keep to the protocol.

use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use dacapo_net::party::Transport;
use dacapo_rooms::Room;
use dacapo_rooms::protocol::{Code, Hello, Id, Notice, Request, Signal};
use tungstenite::{Message, WebSocket};

use crate::common::{WAIT_MAX, wait_for};
use crate::{INTERNET, check_isolation, code_of, deliver, host, join, pair, serve};

/// A server that says whatever a test likes.
pub struct FakeServer(WebSocket<TcpStream>);

impl FakeServer {
    /// One that has just heard the hello of a host.
    pub fn with_host() -> (Room, Self) {
        check_isolation();
        let listener = TcpListener::bind((INTERNET, 0)).unwrap();
        let room = host(&listener.local_addr().unwrap().to_string());
        let (stream, _) = listener.accept().unwrap();
        stream.set_read_timeout(Some(WAIT_MAX)).unwrap();
        let mut server = Self(tungstenite::accept(stream).unwrap());
        assert_eq!(server.hear(), Request::Hello(Hello::Host));
        (room, server)
    }

    pub fn say(&mut self, text: impl ToString) {
        self.0.send(Message::text(text.to_string())).unwrap();
    }

    fn hear(&mut self) -> Request {
        Request::read(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }
}

fn description() -> String {
    format!("user {} {}", "p".repeat(22), ["00"; 32].join(":"))
}

#[test]
#[ignore = "it needs .ci/nats"]
fn a_server_cannot_make_a_client_meet_more_peers_than_a_room_holds() {
    let (room, mut server) = FakeServer::with_host();
    server.say(format!("welcome KMT-4XW {} {} false", Id(0), Id(0)));
    server.say(format!("welcome CCC-CCC {} {} false", Id(0), Id(0)));
    server.say("something from a later version");
    server.say(format!("from {} offer {}", Id(999), description()));
    (1..=200).for_each(|number| server.say(Notice::Joined(Id(number))));
    let mut offers = 0;
    let mut pongs = 0;
    while pongs < 20 {
        match server.hear() {
            Request::To(Id(number), signal) => {
                assert!((1..=11).contains(&number), "{signal} went to {number}");
                offers += usize::from(matches!(signal, Signal::Offer(_)));
            }
            _ => pongs += 1,
        }
        if offers >= 11 {
            server.say(Notice::Ping);
        }
    }
    assert_eq!((offers, code_of(&room), room.failure()), (11, "KMT-4XW".into(), None));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn signals_out_of_turn_from_one_member_do_not_disturb_the_others() {
    let server = serve(|_| {});
    let (mut host, mut guest) = pair(&server);
    let mut stranger = server.enter(Hello::Join(Code::read(&code_of(&host)).unwrap())).unwrap();
    let candidate = format!("candidate 1 {INTERNET} 1024 relay");
    let [offer, answer] = ["offer", "answer passive"].map(|it| format!("{it} {}", description()));
    for _ in 0..4 {
        for signal in [&candidate, &answer, &answer, &offer, &offer, &candidate, &answer] {
            for member in &stranger.welcome.members {
                stranger.client.say(format!("to {member} {signal}"));
            }
        }
        thread::sleep(Duration::from_millis(600));
    }
    // The last offer is answered, so the signals have been dealt with.
    while !matches!(stranger.client.news().unwrap(), Notice::From(_, Signal::Answer { .. })) {}
    deliver(&mut guest, &mut host, b"still here");
    assert_eq!(host.contacts().len(), 1);
}

#[test]
#[ignore = "it needs .ci/nats"]
fn the_wait_for_a_route_starts_when_a_slow_peer_has_made_its_offer() {
    let server = serve(|config| config.silence_max = Duration::from_secs(120));
    let mut slow = server.host();
    let guest = join(&server.url(), &slow.welcome.code.to_string());
    let Some(Notice::Joined(id)) = slow.client.news() else { panic!("nobody has joined") };
    thread::sleep(Duration::from_secs(10));
    slow.client.say(format!("to {id} offer {}", description()));
    thread::sleep(Duration::from_secs(15));
    assert_eq!(guest.failure(), None);
    assert!(wait_for(|| guest.failure()).contains("no route"));
}
