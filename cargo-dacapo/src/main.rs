//! `cargo dacapo`: starts a new game, and packs one for the web.

mod name;
mod template;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Cargo passes the name of its subcommand as the first argument.
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    /// Starts games that are built on Dacapo, and packs them for the web.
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
    /// Makes a static web site of the game in this folder, for itch.io, GitHub Pages or any other host.
    Web(web::Web),
}

fn main() -> ExitCode {
    let Cargo::Dacapo(command) = Cargo::parse();
    let done = match command {
        Command::New { name: folder, engine } => template::write(&folder, engine.as_deref())
            .map(|()| println!("Made a game in {folder:?}. Play it there with `cargo run`.")),
        Command::Web(web) => web.run(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        }
    }
}
