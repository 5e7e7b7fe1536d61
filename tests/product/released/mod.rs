//! What users stored with each release still opens. The files of `tests/released` are never changed.

mod first;
mod second;

use crate::sandbox::{Sandbox, checkout};

fn sandbox_of(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_from(&checkout(folder));
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    dacapo::text::decode(&sandbox.read(name))
}

/// Each command in `runs.txt` must give the hashes that stand beside it. Returns how many there are.
fn check_runs(sandbox: &Sandbox) -> usize {
    let runs = text(sandbox, "runs.txt");
    let runs: Vec<_> = runs.lines().filter_map(|row| row.split_once(": ")).collect();
    for (command, hashes) in &runs {
        let run = sandbox.json(command);
        let found = ["hash", "content_hash"].map(|key| run[key].as_str().unwrap());
        assert_eq!(found.join(" "), *hashes, "{command}");
    }
    runs.len()
}
