//! Verification: its cost beside bare stepping, on two threads, and in memory.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::process::Command;
use std::rc::Rc;

use dacapo_replay::{Verdict, VerifyOptions, verify};

use crate::games::{TEN_MINUTES, record};
use crate::painter::GAMES;
use crate::race::{Race, Side};

/// Names a replay for a child process to verify.
const CHILD: &str = "DACAPO_BENCH_VERIFY";

pub fn each_game() -> Vec<Race> {
    let race = |game| {
        let takes = Rc::new(record(game, TEN_MINUTES));
        assert!(
            takes
                .iter()
                .all(|take| [verified(&take.file[..], 1), take.step().hash()] == [take.hash; 2])
        );
        let same = Rc::clone(&takes);
        Race {
            peer: format!("stepping {} with no hashing or file", game.about().name).leak(),
            ours: Side::new(1, move || {
                takes.iter().fold(0, |sum, take| sum ^ verified(&take.file[..], 1))
            }),
            theirs: Side::new(1, move || same.iter().for_each(|take| drop(take.step()))),
        }
    };
    GAMES.iter().map(race).collect()
}

pub fn two_threads() -> Race {
    let file = &*endless(TEN_MINUTES).leak();
    assert_eq!(verified(file, 2), verified(file, 1));
    let [theirs, ours] = [1, 2].map(|jobs| Side::new(1, move || verified(file, jobs)));
    Race { peer: "one thread", ours, theirs }
}

/// Each replay is verified by a process of its own, whose peak the system reports. The median of five counts.
pub fn memory() {
    let [short, long] = [1, 10].map(|scale| {
        let file = tempfile::NamedTempFile::new().expect("there is a folder for temporary files");
        fs::write(&file, endless(scale * TEN_MINUTES / 5)).expect("it can be written");
        let peak = |_| {
            let child = std::env::current_exe()
                .and_then(|own| Command::new(own).env(CHILD, file.path()).output());
            String::from_utf8(child.ok()?.stdout).ok()?.trim().parse::<u32>().ok()
        };
        let mut peaks = (0..5).map(peak).collect::<Option<Vec<_>>>()?;
        peaks.sort_unstable();
        Some(f64::from(peaks[2]))
    });
    match short.zip(long) {
        Some((short, long)) => println!(
            "{:<15}{:>6.2}x {long} kB against {short} kB, to verify",
            "memory",
            long / short
        ),
        None => println!("memory is measured only on Linux"),
    }
}

/// Returns whether this process is such a child.
pub fn serve_as_child() -> bool {
    let Some(path) = std::env::var_os(CHILD) else { return false };
    verified(BufReader::new(File::open(path).expect("the parent wrote it")), 1);
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    print!(
        "{}",
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))
            .unwrap_or_default()
    );
    true
}

/// One replay of the game that never ends.
fn endless(ticks: usize) -> Vec<u8> {
    record(&dacapo_sim::AnyGame::of::<dacapo_fountain::Fountain>(), ticks).remove(0).file
}

/// The last hash.
fn verified(file: impl Read, jobs: usize) -> u64 {
    let mut options = VerifyOptions::default();
    options.jobs = jobs;
    let report = verify(file, GAMES, &options);
    assert_eq!(report.verdict(), Verdict::Verified);
    report.verified.unwrap_or_default().hash
}
