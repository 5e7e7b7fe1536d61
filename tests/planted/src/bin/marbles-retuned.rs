//! The same game, with one constant changed and no new rules version.

fn main() -> std::process::ExitCode {
    dacapo::main::<planted::Marbles<75>>()
}
