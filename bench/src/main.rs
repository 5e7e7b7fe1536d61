//! Runs each work beside its peer. `--json` prints one object a line, for the works that have a peer;
//! any other word picks works.

mod boids;
mod bullets;
mod churn;
mod crowd;
mod fx_float;
mod games;
mod join;
mod lists;
mod painter;
mod pairs;
mod physics;
mod pictures;
mod plain_grid;
mod race;
mod restore;
mod rollback;
mod seek;
mod snapshot;
mod sqrt;
mod verify;

use std::process::ExitCode;

use race::{Race, Side};

enum Work {
    /// Of several races, the worst counts.
    Races(fn() -> Vec<Race>),
    Report(fn()),
}

const WORKS: [(&str, Work); 31] = [
    ("bullets", Work::Races(|| vec![bullets::respawning()])),
    ("bullets-reuse", Work::Races(|| vec![bullets::reusing()])),
    ("join", Work::Races(|| vec![join::packed()])),
    ("pairs", Work::Races(|| vec![pairs::even()])),
    ("pairs-uneven", Work::Races(|| vec![pairs::uneven()])),
    ("snapshot", Work::Races(|| vec![snapshot::race()])),
    ("raster", Work::Races(|| vec![pictures::circles::race()])),
    ("sqrt", Work::Races(|| vec![sqrt::race()])),
    ("verify", Work::Races(verify::each_game)),
    ("verify-jobs", Work::Races(|| vec![verify::two_threads()])),
    ("physics-pyramid", Work::Races(|| vec![physics::pyramid()])),
    ("physics-tumbler", Work::Races(|| vec![physics::tumbler()])),
    ("physics-joints", Work::Races(|| vec![physics::joints()])),
    ("physics-rollback", Work::Races(|| vec![physics::rollback()])),
    ("bullets-bevy", Work::Races(|| vec![bullets::bevy()])),
    ("bullets-floor", Work::Races(|| vec![bullets::floor()])),
    ("join-lookup", Work::Races(join::by_lookup)),
    ("churn", Work::Races(|| vec![churn::race()])),
    ("rollback", Work::Races(rollback::races)),
    ("pairs-grid", Work::Races(|| vec![pairs::against_grid()])),
    ("sprites", Work::Races(pictures::sprites::races)),
    ("frame", Work::Races(pictures::frames::races)),
    ("restore", Work::Races(|| vec![restore::race()])),
    ("fx-float", Work::Races(|| vec![fx_float::race()])),
    ("snapshot-floor", Work::Races(|| vec![snapshot::floor()])),
    ("physics", Work::Report(physics::report)),
    ("scaling", Work::Report(scaling)),
    ("memory", Work::Report(verify::memory)),
    ("seek", Work::Report(seek::report)),
    ("games", Work::Report(games::report)),
    ("frame-times", Work::Report(pictures::frames::report)),
];

fn main() -> ExitCode {
    if verify::serve_as_child() {
        return ExitCode::SUCCESS;
    }
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it == "--json");
    if let Some(unknown) = names.iter().find(|&name| WORKS.iter().all(|work| work.0 != name)) {
        eprintln!("there is no work `{unknown}`; there are {}", WORKS.map(|it| it.0).join(", "));
        return ExitCode::from(2);
    }
    for (name, work) in
        WORKS.iter().filter(|work| names.is_empty() || names.iter().any(|it| it == work.0))
    {
        match work {
            Work::Races(prepare) => race(name, prepare(), !flags.is_empty()),
            Work::Report(report) if flags.is_empty() => report(),
            Work::Report(_) => {}
        }
    }
    ExitCode::SUCCESS
}

fn race(work: &str, races: Vec<Race>, is_json: bool) {
    let ratios = races.into_iter().map(|race| {
        let peer = race.peer;
        let [ours, theirs] = race.run();
        if !is_json {
            println!("{work:<17}{:>6.2}x {ours} against {theirs}  {peer}", theirs.over(&ours));
        }
        (theirs.over(&ours), peer)
    });
    if let Some((ratio, peer)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| is_json) {
        println!(r#"{{"work":"{work}","peer":"{peer}","ratio":{ratio:.3}}}"#);
    }
}

fn scaling() {
    type Sized = fn(u32) -> Side;
    let works: [(_, Sized); 8] = [
        ("bullets", bullets::ours),
        ("pairs", pairs::ours),
        ("snapshot", snapshot::ours),
        ("boids", boids::ours),
        ("evictions", lists::evictions),
        ("row evictions", lists::row_evictions),
        ("owners", lists::owners),
        ("contacts", lists::contacts),
    ];
    println!("\nAt ten times the size:");
    for (name, side) in works {
        let [small, large] = Race { peer: name, ours: side(1), theirs: side(10) }.run();
        println!("{name:<17}{:>6.2}x {large} against {small}", large.over(&small));
    }
}
