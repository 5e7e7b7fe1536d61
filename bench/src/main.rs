//! Runs each work beside its peer. `--json` prints one object a line; any other word picks works.

mod bullets;
mod race;

use std::process::ExitCode;

use race::Race;

type Prepare = fn() -> Race;

const WORKS: [(&str, Prepare); 2] =
    [("bullets", bullets::respawning), ("bullets-reuse", bullets::reusing)];

fn main() -> ExitCode {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it == "--json");
    if let Some(unknown) = names.iter().find(|&name| WORKS.iter().all(|work| work.0 != name)) {
        eprintln!("there is no work `{unknown}`; there are {}", WORKS.map(|it| it.0).join(", "));
        return ExitCode::from(2);
    }
    for (work, prepare) in WORKS {
        if !names.is_empty() && names.iter().all(|name| name != work) {
            continue;
        }
        let race = prepare();
        let (peer, result) = (race.peer, race.run());
        if flags.is_empty() {
            println!("{work:<14} {result}  ({peer})");
        } else {
            println!(r#"{{"work":"{work}","peer":"{peer}","ratio":{:.3}}}"#, result.ratio());
        }
    }
    ExitCode::SUCCESS
}
