//! A game that records well, and then does its worst to the program that verifies it.

use std::hint::black_box;
use std::thread::sleep;
use std::time::Duration;

use dacapo::*;

const TRAPS: [&str; 7] = ["none", "hang", "hoard", "recurse", "abort", "chatter", "listen"];
const TRAP: GameOption =
    GameOption::new("trap", OptionKind::Choice(&TRAPS), "none", "what it does");

#[derive(State)]
struct Traps;

fn spring(_: &mut Traps, step: &mut Step<Traps>) {
    if step.tick != Tick(5) || std::env::args().all(|argument| argument != "verify") {
        return;
    }
    match step.setup.text(&TRAP) {
        "hang" => {
            (0..u64::MAX).for_each(|beat| _ = std::fs::write("heartbeat", beat.to_le_bytes()));
        }
        "hoard" => loop {
            black_box(vec![1_u8; 1 << 20]).leak();
        },
        "recurse" => _ = recurse(0),
        "abort" => std::process::abort(),
        "chatter" => print!("a line\nand half a line"),
        "listen" => {
            std::fs::remove_file("heartbeat").expect("one that hangs came first");
            sleep(Duration::from_millis(200));
            assert!(!std::fs::exists("heartbeat").unwrap(), "the one that hangs is still running");
        }
        _ => {}
    }
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) { black_box(recurse(depth + 1)) + 1 } else { depth }
}

impl Game for Traps {
    const ABOUT: About = About::new("traps", 100, 100).players(2).options(&[TRAP]);
    type Content = ();

    fn start(_: &(), _: &Setup) -> Self {
        Self
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![spring]
    }

    fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

    /// The second player has points, even when there is none.
    fn outcome(&self) -> Outcome {
        Outcome::new(Status::Playing, [3, 40])
    }
}

fn main() -> std::process::ExitCode {
    dacapo::main::<Traps>()
}
