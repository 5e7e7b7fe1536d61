//! `cargo dacapo`: starts a new game.

mod name;
mod template;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Cargo passes the name of its subcommand as the first argument.
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    /// Starts games that are built on Dacapo.
    #[command(subcommand, version)]
    Dacapo(Command),
}

#[derive(Subcommand)]
enum Command {
    /// Makes a small working game in a new folder.
    New {
        /// The folder. Its last part is the name of the game and of its package.
        name: PathBuf,
        /// A checkout of Dacapo to depend on. By default, the one that this tool was built from.
        #[arg(long, value_name = "DIR")]
        engine: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let Cargo::Dacapo(Command::New { name: folder, engine }) = Cargo::parse();
    match template::write(&folder, engine.as_deref()) {
        Ok(()) => {
            println!("Made a game in {folder:?}. Play it there with `cargo run`.");
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        }
    }
}
