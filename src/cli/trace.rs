//! `trace`: what this build computes, system by system.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use dacapo_replay::{Rerun, Trace};
use dacapo_shell::internal::{InFile, Result, shown};
use dacapo_sim::Tick;

use super::show;
use crate::Program;
use crate::disk::{self, Output};
use crate::terminal::say;

pub const AROUND: u32 = 2;

#[derive(Args)]
pub struct WriteTrace {
    replay: PathBuf,
    /// The tick to look at
    #[arg(long, value_name = "N")]
    tick: u32,
    /// How many steps to keep on either side of the one to that tick
    #[arg(long, value_name = "N", default_value_t = AROUND, value_parser = clap::value_parser!(u32).range(0..=300))]
    around: u32,
    /// The file to write
    #[arg(short, long, value_name = "TRACE")]
    output: PathBuf,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
}

impl WriteTrace {
    pub fn run(self, program: &Program) -> Result<u8> {
        let output = Output::new(&self.output, self.force, &[&self.replay])?;
        let file = disk::open(&self.replay)?;
        let trace = record(file, Tick(self.tick), self.around, &self.replay, program)?;
        output.write(|file| trace.write(file).in_file(&self.output))?;
        let (first, last) = trace.ticks().into_inner();
        say(format!("{}: ticks {first} to {last}, by {}", shown(&self.output), trace.build()))?;
        Ok(0)
    }
}

/// Simulates from tick 0, since a keyframe holds what another build computed.
pub fn record(
    replay: impl Read,
    tick: Tick,
    around: u32,
    path: &Path,
    program: &Program,
) -> Result<Trace> {
    let mut turns = Rerun::open(replay).in_file(path)?;
    let mut run = turns.start(&program.games).in_file(path)?;
    let trace =
        Trace::record(&mut *run, &mut turns, tick - around..=tick + around).in_file(path)?;
    // A build whose run ends a little early has still something to show.
    let last = *trace.ticks().end();
    show::tick_within(Some(tick.0).filter(|_| tick > last + around), last, path)?;
    Ok(trace)
}
