//! A thousand rooms in bounded memory. It is a program of its own, so that no other test's memory
//! is counted, and it reads that from Linux's `/proc`.

#![cfg(target_os = "linux")]

mod common;

use std::time::Duration;

use dacapo_rooms::protocol::{Hello, Refusal};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::common::{Member, Running, wait_until};

const ROOMS: usize = 1000;
/// Both ends of two connections a room are in this process, and a few more files.
const FILES: u64 = 4 * ROOMS as u64 + 64;

fn resident_kib() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}

/// Fills the server with rooms of two, each from an address of its own.
fn fill(server: &Running) -> Vec<[Member; 2]> {
    let pair = |index| {
        let from = format!("2001:db8:{index:x}::1");
        let host = server.enter_from(&from, Hello::Host).unwrap();
        let guest = server.enter_from(&from, Hello::Join(host.welcome.code)).unwrap();
        assert_eq!(guest.welcome.members, [host.welcome.id]);
        [host, guest]
    };
    (0..ROOMS).map(pair).collect()
}

#[test]
fn a_thousand_rooms_fit_in_bounded_memory_which_is_used_again() {
    let limit = getrlimit(Resource::Nofile);
    let raised = Rlimit { current: limit.current.map(|it| it.max(FILES)), ..limit };
    setrlimit(Resource::Nofile, raised).expect("the hard limit on open files allows 4,064");
    let server = Running::start(|config| {
        config.behind_proxy = true;
        config.empty_room_lifetime = Duration::ZERO;
        config.silence_max = Duration::from_secs(600);
    });
    let before_kib = resident_kib();
    let grown_kib = [(); 3].map(|()| {
        let members = fill(&server);
        assert!(server.has_rooms(ROOMS));
        assert_eq!(server.enter(Hello::Host).err(), Some(Refusal::ServerFull));
        let grown_kib = resident_kib() - before_kib;
        drop(members);
        wait_until(|| server.has_rooms(0));
        grown_kib
    });
    println!("With its clients, each filling of the server took {grown_kib:?} KiB.");
    assert!(grown_kib[0] < 48 * 1024);
    assert!(grown_kib[2] < grown_kib[0] + 2 * 1024);
}
