//! The rule book of rules 1, line by line, and the MIDI reader.

mod charts;
mod levels;
mod midi;
mod rules;

use dacapo_pulse::{Chart, Pulse};
use dacapo_sim::host::{Heard, Host};
use dacapo_sim::{Game, Invalid, Setup, Simulation, Source};

/// Has every built-in file, and hears nothing.
struct Shelf;

impl Host for Shelf {
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        let found = Pulse::ABOUT.files.iter().find(|file| file.name == name);
        found.map(|file| file.bytes.to_vec()).ok_or(Invalid("there is no such file".into()))
    }

    fn listen(&mut self, _: &[u8]) -> Result<Heard, Invalid> {
        Err(Invalid("it is no sound".into()))
    }
}

/// The chart of a file, or the error as a user sees it.
fn read(name: &str, bytes: &[u8]) -> Result<Chart, String> {
    let read = Pulse::read_content(&mut Source::new(name, bytes).with_host(&mut Shelf));
    read.map_err(|error| error.in_file(name).to_string())
}

fn start(chart: Chart, options: &[(&str, &str)]) -> Simulation<Pulse> {
    let set = |setup: Setup, &(name, value)| setup.with_option(&Pulse::ABOUT, name, value).unwrap();
    Simulation::new(chart, options.iter().fold(Setup::new(&Pulse::ABOUT), set)).unwrap()
}

fn public_files() -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("DACAPO_TEST_DATA").unwrap()).join("midi")
}
