//! Peers behind separate NATs. Each is the `chat` example, as a process in one of the homes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use dacapo_rooms::Config;

use crate::common::{Running, WAIT_MAX};
use crate::{INTERNET, serve};

struct Chat {
    process: Child,
    lines: Receiver<String>,
}

impl Chat {
    fn start(home: &str, arguments: &[&str]) -> Self {
        let test = env::current_exe().unwrap();
        let mut process = Command::new("ip")
            .args(["netns", "exec", home])
            .arg(test.ancestors().nth(2).unwrap().join("examples/chat"))
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (printed, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| printed.send(it))
        });
        Self { process, lines }
    }

    /// The rest of the next line, which must start so.
    #[track_caller]
    fn expect(&self, start: &str) -> String {
        let line = self.lines.recv_timeout(WAIT_MAX).unwrap();
        line.strip_prefix(start).expect(&line).to_owned()
    }

    fn type_line(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
}

impl Drop for Chat {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn with_stun(config: &mut Config) {
    config.stun = vec![format!("stun:{INTERNET}:3478")];
}

fn with_turn(config: &mut Config) {
    with_stun(config);
    config.turn = vec![format!("turn:{INTERNET}:3478")];
    config.turn_secret = fs::read_to_string(env::var_os("DACAPO_NATS_SECRET_FILE").unwrap()).ok();
}

/// A host in one home, and a guest who has found its room from another.
fn meet(server: &Running, homes: [&str; 2]) -> [Chat; 2] {
    let host = Chat::start(homes[0], &[&server.url()]);
    let guest = Chat::start(homes[1], &[&server.url(), &host.expect("room: ")]);
    guest.expect("room: ");
    [host, guest]
}

/// Sees that they connect, and that a line goes each way.
#[track_caller]
fn talk([host, guest]: &mut [Chat; 2]) {
    host.expect("connected: ");
    guest.expect("connected: ");
    host.type_line("ping");
    guest.expect("heard: ping");
    let long = "pong".repeat(2048);
    guest.type_line(&long);
    assert_eq!(host.expect("heard: "), long);
}

#[track_caller]
fn assert_no_route([_host, guest]: [Chat; 2]) {
    let failure = guest.expect("failed: ");
    assert!(failure.contains("no route") && failure.contains("TURN"), "{failure}");
}

#[test]
#[ignore = "it needs .ci/nats"]
fn peers_behind_separate_nats_connect_through_stun() {
    talk(&mut meet(&serve(with_stun), ["home1", "home2"]));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn without_stun_they_have_no_route() {
    assert_no_route(meet(&serve(|_| {}), ["home1", "home2"]));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn peers_behind_port_randomising_nats_connect_through_turn() {
    talk(&mut meet(&serve(with_turn), ["strict1", "strict2"]));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn turn_works_over_tcp_too() {
    let server = serve(|config| {
        with_turn(config);
        config.turn[0] += "?transport=tcp";
    });
    talk(&mut meet(&server, ["strict1", "strict2"]));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn without_turn_they_have_no_route() {
    assert_no_route(meet(&serve(with_stun), ["strict1", "strict2"]));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn coturn_relays_nothing_for_a_server_with_the_wrong_secret() {
    let server = serve(|config| {
        with_turn(config);
        config.turn_secret = Some("not the one that coturn has".into());
    });
    assert_no_route(meet(&server, ["strict1", "strict2"]));
}

#[test]
#[ignore = "it needs .ci/nats"]
fn both_come_back_from_an_outage_of_forty_seconds() {
    let set_cable = |state| {
        let status = Command::new("ip").args(["link", "set", "home3", state]).status();
        assert!(status.unwrap().success());
    };
    let server = serve(with_stun);
    let mut chats = meet(&server, ["home1", "home3"]);
    talk(&mut chats);
    set_cable("down");
    for _ in 0..4 {
        thread::sleep(Duration::from_secs(5));
        chats.iter_mut().for_each(|chat| chat.type_line("/reconnect"));
        thread::sleep(Duration::from_secs(5));
    }
    set_cable("up");
    talk(&mut chats);
}
