//! What `--help` says below the flags.

use crate::Program;

/// The heading of the flags that only a game for several players has a use for.
pub const ONLINE: &str = "Online";

/// For each command, and with no name for the whole program.
const EXAMPLES: &[(&str, &str)] = &[
    ("", "play GAME --record a.replay"),
    ("", "verify a.replay"),
    ("", "watch a.replay"),
    ("", "run GAME --bot --json"),
    ("demo", "demo -o ."),
    ("play", "play GAME --seed 7 --record a.replay"),
    #[cfg(feature = "online")]
    ("play", "play GAME --host 0.0.0.0:7447"),
    #[cfg(feature = "online")]
    ("play", "play GAME --join 192.168.0.2:7447"),
    ("run", "run GAME --bot --ticks 3600 --record a.replay"),
    ("run", "run GAME --inputs moves.txt --json"),
    ("verify", "verify entries/ --jobs 4 --require outcome=won --require edited=false"),
    ("verify", "verify a.replay --sync-test"),
    ("watch", "watch a.replay --tick 600"),
    ("info", "info a.replay --json"),
    ("inputs", "inputs a.replay > moves.txt"),
    ("state", "state a.replay --tick 600"),
    ("trace", "trace a.replay --tick 600 -o here.trace"),
    ("diff", "diff here.trace there.trace"),
    ("diff", "diff a.replay --against ./older-build"),
    ("soak", "soak GAME --ticks 100000"),
    ("shrink", "shrink crash.replay -o small.replay"),
    ("export", "export a.replay -o a.gif --from 600 --to 900"),
    ("check", "check GAME mine.txt --prove"),
    ("calibrate", "calibrate"),
    ("serve", "serve --listen 127.0.0.1:8080 --site site"),
    ("completions", "completions bash >> ~/.bash_completion"),
];

/// Whether online play is worth a mention.
pub fn has_company(program: &Program) -> bool {
    program.games.iter().any(|game| game.about().players_max > 1)
}

pub fn examples(command: &str, program: &Program) -> String {
    let first = program.games.first().filter(|_| program.names_games);
    let game = first.map_or(String::new(), |game| format!(" {}", game.about().name));
    let lines = EXAMPLES.iter().filter(|example| example.0 == command);
    let is_online = |line: &str| line.contains("--host") || line.contains("--join");
    let lines = lines.filter(|example| has_company(program) || !is_online(example.1));
    let lines =
        lines.map(|(_, line)| format!("  {} {}\n", program.name, line.replace(" GAME", &game)));
    format!("Examples:\n{}", lines.collect::<String>())
}

/// Each with its built-in files and its options.
pub fn games(program: &Program) -> String {
    let mut lines = Vec::new();
    for game in program.games.iter().map(|game| game.about()) {
        lines.push(format!("{}: {}", game.name, game.summary));
        if game.players_max > 1 {
            lines.push(format!("  Players: 1 to {}", game.players_max));
        }
        if !game.files.is_empty() {
            let stems: Vec<_> = game.files.iter().map(|file| file.stem()).collect();
            lines.push(format!("  Built-in files: {}", stems.join(", ")));
        }
        for option in game.options {
            lines.push(format!("  --set {}={}", option.name, option.default));
            lines.push(format!("      {}: {}", option.about, option.kind));
        }
    }
    lines.join("\n")
}
