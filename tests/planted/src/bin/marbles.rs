//! One build.

fn main() -> std::process::ExitCode {
    dacapo::main::<planted::Marbles<80>>()
}
