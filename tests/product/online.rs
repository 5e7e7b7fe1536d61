//! Real processes that play together on loopback.

use std::net::UdpSocket;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::sandbox::{CALM, Said, Sandbox, seats, wait_until};

/// Each records to its number.
fn start<const N: usize>(sandbox: &Sandbox, lines: [&str; N]) -> [Child; N] {
    let seats = seats::<N>();
    std::array::from_fn(|at| {
        let line = format!("run {} {} --record {at}.replay --force --json", lines[at], seats[at]);
        sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    })
}

fn finish(child: Child) -> Said {
    child.wait_with_output().unwrap().into()
}

/// What they all report, and have all recorded.
fn together<const N: usize>(sandbox: &Sandbox, lines: [&str; N]) -> Value {
    let said = start(sandbox, lines).map(finish);
    for (at, own) in said.iter().enumerate() {
        assert!(own.code == 0 && own.out == said[0].out, "{said:?}");
        assert!(sandbox.read(&format!("{at}.replay")) == sandbox.read("0.replay"));
    }
    let (report, verified): (Value, _) =
        (serde_json::from_str(&said[0].out).unwrap(), sandbox.json("verify 0.replay"));
    assert!(verified["verdict"] == "verified" && verified["hash"] == report["hash"], "{verified}");
    report
}

#[test]
#[ignore = "slow"]
fn two_bots_finish_each_game_and_four_finish_pulse_with_the_same_files() {
    let sandbox = Sandbox::new();
    let pulse = "pulse first-steps --bot";
    let tanks = "tanks --bot --set levels=1";
    for report in [
        together(&sandbox, [pulse, &format!("{pulse} --input-delay 3")]),
        together(&sandbox, [tanks; 2]),
        together(&sandbox, [pulse; 4]),
    ] {
        assert_eq!(report["outcome"], "won");
        assert!(report["scores"].as_array().unwrap().iter().all(|score| score != 0), "{report}");
    }
}

#[test]
fn a_run_stops_at_its_confirmed_tick_with_the_seed_that_one_peer_has_chosen() {
    let sandbox = Sandbox::new();
    let report =
        together(&sandbox, ["tanks --random --ticks 333", "tanks --random --ticks 333 --seed 9"]);
    assert!(report["ticks"] == 333 && report["setup"]["seed"] == 9, "{report}");
    let offline = sandbox.json("run tanks --random --ticks 333 --seed 9 --players 2");
    assert_eq!(report["hash"], offline["hash"]);

    sandbox.write("log", "0 1 left\n9 2 right a\n70 end");
    let report = together(&sandbox, ["pulse --inputs log"; 2]);
    assert_eq!(report, sandbox.json("run pulse --inputs log --players 2"));
}

#[test]
#[ignore = "slow"]
fn a_mismatch_ends_both_with_what_differs_and_no_file() {
    let sandbox = Sandbox::new();
    for (other, what) in [
        ("tanks", "the game"),
        ("pulse clockwork", "the content"),
        ("pulse --set difficulty=hard", "the option `difficulty`"),
        ("pulse --seed 2", "the seed"),
    ] {
        for said in start(&sandbox, ["pulse --seed 1", other]).map(finish) {
            assert!(
                said.code == 2 && said.err.contains(&format!("differs in {what}:")),
                "{said:?}"
            );
        }
    }
    assert!(!sandbox.path("0.replay").exists());
}

#[test]
fn two_who_both_say_that_they_are_player_1_are_told_so() {
    let sandbox = Sandbox::new();
    let peers = crate::sandbox::seats::<2>().map(|seat| {
        let mut peer =
            sandbox.command(&format!("run pulse {}", seat.replace("--player 2", "--player 1")));
        peer.stderr(std::process::Stdio::piped()).spawn().unwrap()
    });
    for peer in peers {
        let Said { code, err, .. } = peer.wait_with_output().unwrap().into();
        assert!(code == 2 && err.contains("both this peer and another are player 1"), "{err}");
    }
}

#[test]
#[ignore = "slow"]
fn a_killed_peer_leaves_the_other_a_whole_replay_and_one_that_stops_early_the_same_ticks() {
    let sandbox = Sandbox::new();
    sandbox.write("calm", CALM);
    let [survivor, mut victim] = start(&sandbox, ["pulse calm --random"; 2]);
    wait_until(|| sandbox.json("verify 1.replay --max-ticks 100")["verdict"] == "rejected");
    victim.kill().and_then(|()| victim.wait()).unwrap();
    let said = finish(survivor);
    assert!(said.code == 3 && said.err.contains("player 2 has fallen silent"), "{said:?}");
    let [whole, cut] = ["verify 0.replay", "verify 1.replay"].map(|line| sandbox.json(line));
    assert!(whole["verdict"] == "verified" && cut["verdict"] == "truncated");
    let common = whole["ticks"].as_u64().min(cut["ticks"].as_u64()).unwrap();
    let [a, b] = [0, 1].map(|it| sandbox.ok(&format!("state {it}.replay --tick {common}")));
    assert_eq!(a, b);

    let said = start(&sandbox, ["pulse calm --random", "pulse calm --ticks 50"]).map(finish);
    assert!(said[0].err.contains("player 2 has left") && said[1].code == 0, "{said:?}");
    assert_eq!(sandbox.json("verify 0.replay --max-ticks 99")["verdict"], "verified");
}

#[test]
fn waiting_times_out_and_a_stranger_gets_no_answer() {
    let sandbox = Sandbox::new();
    let [first, ..] = seats::<3>();
    let words: Vec<_> = first.split(' ').collect();
    let own = words[3];
    let peer = words[5];
    let stranger = words[7];
    let spawn = |line: String| sandbox.command(&line).stderr(Stdio::piped()).spawn().unwrap();
    let both = [
        spawn(format!("run pulse --wait 1 --player 1 --listen {own} --peer {peer}")),
        spawn(format!("run pulse --wait 1 --player 2 --listen {stranger} --peer {own}")),
    ];
    for said in both.map(finish) {
        assert!(said.code == 2 && said.err.contains("timed out waiting for player"), "{said:?}");
    }
}

#[test]
fn wrong_seating_is_refused_before_anything_listens() {
    let sandbox = Sandbox::new();
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let transcript = sandbox.transcript(&[
        "run orbit --player 1 --listen 127.0.0.1:1 --peer 127.0.0.1:2",
        "run pulse --player 3 --listen 127.0.0.1:1 --peer 127.0.0.1:2",
        "run pulse --players 4 --player 1 --listen 127.0.0.1:1 --peer 127.0.0.1:2",
        "run pulse --player 1 --listen 127.0.0.1:1 --peer 127.0.0.1:2 127.0.0.1:2",
        "run pulse --player 1 --listen 127.0.0.1:1 --peer 127.0.0.1",
        "run pulse --player 1 --listen 127.0.0.1:1 --peer [::1]:2",
    ]);
    insta::assert_snapshot!(transcript);
    let line =
        format!("run pulse --player 1 --listen {} --peer 127.0.0.1:2", taken.local_addr().unwrap());
    assert!(sandbox.call(&line).err.contains("cannot listen on"));
}
