//! Real processes that host, join and watch on loopback.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::sandbox::{CALM, Said, Sandbox, wait_until};

/// It records to its `name`.
fn start(sandbox: &Sandbox, name: &str, line: &str) -> Child {
    let mut command = sandbox.command(&format!("run {line} --record {name}.replay --force --json"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// With the flag that joins it.
fn host(sandbox: &Sandbox, line: &str) -> (Child, String) {
    let mut host = start(sandbox, "host", &format!("{line} --host 127.0.0.1:0"));
    let mut said = String::new();
    BufReader::with_capacity(1, host.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    let address = said.strip_prefix("others join with ").unwrap_or_else(|| panic!("{said}"));
    (host, format!("--join {address}"))
}

fn finish(child: Child) -> Said {
    child.wait_with_output().unwrap().into()
}

/// What they all report, and have all recorded.
#[track_caller]
fn together<const N: usize>(sandbox: &Sandbox, members: [(&str, Child); N]) -> Value {
    let said = members.map(|(name, child)| (format!("{name}.replay"), finish(child)));
    for (file, own) in &said {
        assert!(own.code == 0 && own.out == said[0].1.out, "{said:?}");
        assert!(sandbox.read(file) == sandbox.read(&said[0].0), "{file}");
    }
    assert_eq!(sandbox.json(&format!("verify {}", said[0].0))["verdict"], "verified");
    serde_json::from_str(&said[0].1.out).unwrap()
}

fn until_tick(sandbox: &Sandbox, name: &str, tick: u64) {
    wait_until(|| {
        let said = sandbox.call(&format!("info {name}.replay --json"));
        serde_json::from_str::<Value>(&said.out)
            .is_ok_and(|info| info["ticks"].as_u64() > Some(tick))
    });
}

#[test]
fn guests_need_only_the_hosts_address_and_play_its_content_and_options() {
    let sandbox = Sandbox::new();
    let (host, join) = host(&sandbox, "tumble yard --bot --players 4 --set wins=1 --seed 5");
    let guest = start(&sandbox, "guest", &format!("tumble --bot {join}"));
    let pair = start(&sandbox, "pair", &format!("tumble --bot --seats 2 {join}"));
    let report = together(&sandbox, [("host", host), ("guest", guest), ("pair", pair)]);
    assert!(report["outcome"] == "won" && report["setup"]["seed"] == 5, "{report}");
    let offline = sandbox.json("run tumble yard --players 4 --set wins=1 --seed 5 --ticks 0");
    assert_eq!(
        (&report["content_hash"], &report["setup"]),
        (&offline["content_hash"], &offline["setup"])
    );
}

#[test]
#[ignore = "slow"]
fn a_killed_guest_returns_by_the_same_command_and_a_spectator_comes_meanwhile() {
    let sandbox = Sandbox::new();
    sandbox.write("calm.chart", CALM);
    let (host, join) = host(&sandbox, "pulse calm.chart --random --ticks 30000");
    let line = format!("pulse --random {join}");
    let mut guest = start(&sandbox, "guest", &line);
    until_tick(&sandbox, "guest", 100);
    guest.kill().unwrap();
    guest.wait().unwrap();

    let elsewhere = Sandbox::new();
    let stranger = finish(start(&elsewhere, "stranger", &line));
    assert!(stranger.code == 2 && stranger.err.contains("has begun without you"), "{stranger:?}");
    let fan = start(&sandbox, "fan", &format!("pulse --spectate {join}"));
    until_tick(&sandbox, "fan", 60);
    let guest = start(&sandbox, "guest", &line);
    assert_eq!(
        together(&sandbox, [("host", host), ("guest", guest), ("fan", fan)])["ticks"],
        30_000
    );
    assert_eq!(sandbox.path("home/tickets").read_dir().unwrap().count(), 0);
}

#[test]
#[ignore = "slow"]
fn a_guest_who_stops_early_leaves_the_host_playing() {
    let sandbox = Sandbox::new();
    let (host, join) = host(&sandbox, "tanks --random --ticks 900");
    let guest = start(&sandbox, "guest", &format!("tanks --random --ticks 200 --seed 3 {join}"));
    let guest = finish(guest);
    assert!(guest.code == 0 && guest.err.contains("the host has chosen another seed"), "{guest:?}");
    assert_eq!(together(&sandbox, [("host", host)])["ticks"], 900);
    assert_eq!(
        sandbox.json("verify guest.replay")["hash"],
        sandbox.json("run tanks --inputs host.replay --ticks 200")["hash"]
    );
}

#[test]
#[ignore = "slow"]
fn each_mistake_is_told_with_what_to_do() {
    let sandbox = Sandbox::new();
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let taken = silent.local_addr().unwrap();
    for (line, words) in [
        (format!("run tanks --join {taken} --wait 1"), "nobody answers: check the address"),
        (format!("run tanks --host {taken}"), "cannot listen on 127.0.0.1:"),
        ("run tanks --host 127.0.0.1:0 --wait 1".into(), "timed out waiting for the other players"),
        ("run orbit --host 127.0.0.1:0".into(), "orbit is a game for one player"),
        ("run tanks --join 0.0.0.0:7447".into(), "0.0.0.0:7447 is no host's address"),
        ("run tanks --host-room".into(), "a room needs its server"),
        ("run tanks --spectate".into(), "<--join <ADDR>|--room <CODE>>"),
        ("run tanks --host 127.0.0.1:0 --join 127.0.0.1:9".into(), "cannot be used with"),
    ] {
        let said = sandbox.call(&line);
        assert!(said.code == 2 && said.err.contains(words), "{line}: {said:?}");
    }

    let (mut host, join) = host(&sandbox, "tanks --players 3");
    let said = sandbox.call(&format!("run pulse --seats 2 {join}"));
    assert!(said.code == 2 && said.err.contains("the host plays tanks, not pulse"), "{said:?}");
    host.kill().unwrap();
    host.wait().unwrap();
}
