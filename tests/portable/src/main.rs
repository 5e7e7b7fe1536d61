//! Checks that this build computes what earlier releases did. All that it needs is built in, so it runs
//! where there are no files. Given a folder, it also records a run of each game there.

mod physics;
mod replays;
mod vectors;

use std::process::ExitCode;

use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::{Circle, Swarm};

fn main() -> std::io::Result<ExitCode> {
    let mistakes = mistakes();
    mistakes.iter().for_each(|mistake| println!("{mistake}"));
    let mut swarm = Swarm::new(Circle::default(), 1);
    swarm.spawn(Particle::default()).map_err(std::io::Error::other)?;
    let instructions = swarm.step(&Sweep::default(), |_| Fate::Keep);
    let processor = std::env::consts::ARCH;
    println!("{processor}, {instructions:?} instructions: {} mistakes", mistakes.len());
    if let Some(folder) = std::env::args_os().nth(1) {
        replays::record(folder.as_ref())?;
    }
    Ok(if mistakes.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn mistakes() -> Vec<String> {
    let replays = differences(replays::lines(), include_str!("../../replays/verdicts.txt"));
    replays
        .chain(differences(vectors::lines(), include_str!("../../replays/vectors.txt")))
        .chain(differences(physics::lines(), include_str!("../../replays/physics.txt")))
        .collect()
}

fn differences(found: Vec<String>, kept: &str) -> impl Iterator<Item = String> {
    let kept: Vec<_> = kept.lines().filter(|line| !line.starts_with('#')).collect();
    (0..found.len().max(kept.len())).filter_map(move |at| {
        let found = found.get(at).map_or("", String::as_str);
        let kept = *kept.get(at).unwrap_or(&"");
        (found != kept).then(|| format!("- {kept}\n+ {found}"))
    })
}

#[test]
fn the_kept_replays_and_the_golden_vectors_come_out_as_they_always_have() {
    let mistakes = mistakes();
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn a_line_that_differs_or_is_missing_is_a_mistake() {
    let count = |kept| differences(vec!["a".into(), "b".into()], kept).count();
    assert_eq!(["# both\na\nb", "a\nc", "a", "a\nb\nc"].map(count), [0, 1, 1, 1]);
}
