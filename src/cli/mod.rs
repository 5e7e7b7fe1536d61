//! The command line. Each command has its arguments and its work in one file.

mod calibrate;
mod check;
mod demo;
mod diff;
mod export;
mod flags;
mod help;
mod json;
mod launch;
#[cfg(feature = "online")]
mod network;
#[cfg(feature = "online")]
mod peers;
mod play;
mod run;
#[cfg(feature = "online")]
mod serve;
mod show;
mod soak;
mod state;
mod trace;
mod verify;
mod watch;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use dacapo_shell::internal::Result;

use crate::Program;
use crate::terminal::{note, say};

/// Plays, records, verifies and diagnoses deterministic games. With no command, opens the launcher.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Lets a bot play, records and verifies the run, and writes a screenshot
    Demo(demo::Demo),
    /// Plays in a window, and records
    Play(play::Play),
    /// Plays with no window, from a log, a bot or random input
    Run(run::Headless),
    /// Simulates replays again, and checks every tick
    Verify(verify::Verify),
    /// Plays a replay back in a window, with a timeline and an inspector
    Watch(watch::Watch),
    /// Prints what a replay claims
    Info(show::ShowInfo),
    /// Prints a replay's input log
    Inputs(show::ShowInputs),
    /// Prints a replay's state at a tick
    State(state::ShowState),
    /// Writes the state after each system, around a tick
    Trace(trace::WriteTrace),
    /// Shows where two traces, replays or builds part
    Diff(diff::Diff),
    /// Hunts for a crash or a desync with random and bot input
    Soak(soak::Soak),
    /// Cuts a failing replay down to the inputs that matter
    Shrink(soak::Shrink),
    /// Writes a replay as PNG, GIF, WAV or MP4
    Export(export::Export),
    /// Reads content, and reports what it holds or what is wrong
    Check(check::Check),
    /// Finds the sound's latency as you tap along, and stores it
    Calibrate(calibrate::Calibrate),
    /// Runs the server that introduces the players of a room to each other
    #[cfg(feature = "online")]
    Serve(serve::Serve),
    /// Prints the script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

/// Runs a command, and returns its exit code.
pub fn run(program: &mut Program, arguments: impl Iterator<Item = OsString>) -> u8 {
    let arguments = std::iter::once(program.name.into()).chain(arguments);
    let parsed = grammar(program)
        .try_get_matches_from(arguments)
        .and_then(|matches| Arguments::from_arg_matches(&matches));
    match parsed {
        Ok(Arguments { command }) => dispatch(command, program).unwrap_or_else(|error| {
            if !error.message.is_empty() {
                note(format_args!("error: {}", error.message));
            }
            error.code
        }),
        Err(usage) => {
            // If this cannot be printed, nor could word of that.
            let _ = usage.print();
            if usage.use_stderr() { 2 } else { 0 }
        }
    }
}

fn dispatch(command: Option<Command>, program: &mut Program) -> Result<u8> {
    match command {
        None => launch::run(program),
        Some(Command::Demo(command)) => command.run(program),
        Some(Command::Play(command)) => command.run(program),
        Some(Command::Run(command)) => command.run(program),
        Some(Command::Verify(command)) => command.run(program),
        Some(Command::Watch(command)) => command.run(program),
        Some(Command::Info(command)) => command.run(),
        Some(Command::Inputs(command)) => command.run(program),
        Some(Command::State(command)) => command.run(program),
        Some(Command::Trace(command)) => command.run(program),
        Some(Command::Diff(command)) => command.run(program),
        Some(Command::Soak(command)) => command.run(program),
        Some(Command::Shrink(command)) => command.run(program),
        Some(Command::Export(command)) => command.run(program),
        Some(Command::Check(command)) => command.run(program),
        Some(Command::Calibrate(command)) => command.run(program),
        #[cfg(feature = "online")]
        Some(Command::Serve(command)) => command.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(program), program.name, &mut script);
            say(String::from_utf8_lossy(&script).trim_end()).map(|()| 0)
        }
    }
}

/// The arguments, with this program's games in them.
fn grammar(program: &Program) -> clap::Command {
    let names: Vec<_> = program.games.iter().map(|game| game.about().name).collect();
    let fit = |game: clap::Arg| match names[..] {
        // As a hidden flag with a default, it takes no place on the line.
        [only] if !program.names_games => {
            game.long("game").required(false).default_value(only).hide(true)
        }
        _ => game.value_parser(names.clone()),
    };
    let mut whole = Arguments::command().name(program.name).after_help(help::examples("", program));
    if let [only] = &program.games[..]
        && !only.about().summary.is_empty()
    {
        whole = whole.before_help(only.about().summary);
    }
    whole.mut_subcommands(|command| {
        let examples = help::examples(command.get_name(), program);
        let is_useless = command.get_name() == "serve" && !help::has_company(program);
        let command = command.hide(is_useless).mut_args(|it| {
            let is_useless =
                it.get_help_heading() == Some(help::ONLINE) && !help::has_company(program);
            if is_useless { it.hide(true) } else { it }
        });
        if command.get_arguments().any(|argument| argument.get_id() == "game") {
            let fitted = command.mut_args(|it| if it.get_id() == "game" { fit(it) } else { it });
            fitted.after_help(format!("{examples}\n{}", help::games(program)))
        } else {
            command.after_help(examples)
        }
    })
}

#[cfg(all(test, feature = "games", feature = "online"))]
mod tests {
    use super::*;

    #[test]
    fn help_speaks_of_online_play_only_where_a_game_has_several_players() {
        let speaks_of_peers = |program: Program| {
            let play = grammar(&program).find_subcommand_mut("play").map(|it| it.render_help());
            play.unwrap().to_string().contains("--peer")
        };
        assert!(speaks_of_peers(Program::of::<dacapo_tanks::Tanks>()));
        assert!(!speaks_of_peers(Program::of::<dacapo_orbit::Orbit>()));
    }
}
