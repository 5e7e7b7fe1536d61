//! `soak` and `shrink`: find a fault, and cut it down.

use std::path::{Path, PathBuf};

use clap::Args;
use dacapo_replay::{InputLog, Part, Rerun, Shrunk, SoakFailure, shrink_full, soak};
use dacapo_shell::internal::{Error, InFile, Result, describe, shown};
use serde_json::json;

use super::flags::RunFlags;
use super::run::HOUR;
use super::{json, verify};
use crate::disk::{self, Output, numbered};
use crate::terminal::{progress, say, warn};
use crate::{Program, interrupt};

#[derive(Args)]
pub struct Soak {
    #[command(flatten)]
    run_flags: RunFlags,
    /// How many ticks to play, over all runs
    #[arg(long, value_name = "N", default_value_t = HOUR.0.into())]
    ticks: u64,
    /// Where to record a run that fails [default: GAME-soak.replay]
    #[arg(long, short_alias = 'o', value_name = "PATH")]
    record: Option<PathBuf>,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Shrink {
    /// A replay that crashes, or fails the sync test
    replay: PathBuf,
    /// The input log to write; or the replay, if its name ends in `.replay`
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
}

impl Soak {
    pub fn run(self, program: &Program) -> Result<u8> {
        let loaded = self.run_flags.load(program)?;
        let model = &*loaded.run;
        let game = model.game().about().name;
        let usual = || numbered(Path::new(&format!("{game}-soak.replay")));
        let output = Output::for_run(&loaded, &self.record.unwrap_or_else(usual), self.force, &[])?;

        interrupt::listen();
        let bar = progress("soaking", Some(self.ticks));
        let report = soak(model, self.ticks, |ticks| {
            bar.set_position(ticks);
            interrupt::flow()
        });
        bar.finish_and_clear();

        let fault = report.failure.as_ref().map(|failure| &failure.fault);
        let written = report
            .failure
            .as_ref()
            .map(|failure| output.write(|file| failure.record(model, file).in_file(output.path())));
        let file = matches!(written, Some(Ok(()))).then(|| output.path());
        if self.json {
            let counts = json!({
                "game": game, "ticks": report.ticks, "live_ticks": report.live_ticks,
                "runs": report.runs, "won": report.won, "lost": report.lost,
            });
            json::print([counts, json::file(file), json::fault(fault)])?;
        } else {
            say(format!("{game}: {report}"))?;
            say(fault.map_or("no fault was found".into(), describe))?;
            if let Some((fault, file)) = fault.zip(file) {
                let does = match fault.part() {
                    Some(Part::Bot) => "leads up to it",
                    Some(Part::Rules) => "reproduces it",
                    _ => "reproduces it under `verify --sync-test`",
                };
                say(format!("{} {does}", shown(file)))?;
                verify::next_steps(fault, file, program.name).into_iter().try_for_each(say)?;
            }
        }
        written.transpose()?;
        Ok(fault.map_or_else(interrupt::exit_code, |fault| fault.verdict().exit_code()))
    }
}

impl Shrink {
    pub fn run(self, program: &Program) -> Result<u8> {
        let output = Output::new(&self.output, self.force, &[&self.replay])?;
        let mut turns = Rerun::open(disk::open(&self.replay)?).in_file(&self.replay)?;
        let model = turns.start(&program.games).in_file(&self.replay)?;
        let mut whole = InputLog::default();
        while let Some(turn) = turns.next_full_turn().in_file(&self.replay)? {
            whole.push_full(&turn);
        }

        interrupt::listen();
        let bar = progress("shrinking", None).with_message("rows");
        let before = whole.rows();
        let shrunk = shrink_full(&*model, whole.full_turns(), |rows| {
            bar.set_position(rows as u64);
            interrupt::flow()
        });
        bar.finish_and_clear();
        let healthy = "on this build it neither crashes nor fails the sync test";
        let Shrunk { failure, is_minimal, .. } =
            shrunk.ok_or_else(|| Error::of_file(&self.replay, healthy))?;
        if !is_minimal {
            warn("the search was cut short, so the log may still have rows to spare");
        }

        let SoakFailure { fault, log, .. } = &failure;
        match output.ending().as_str() {
            "replay" => output.write(|file| failure.record(&*model, file).in_file(&self.output))?,
            _ => output.write_bytes(log.to_string().as_bytes())?,
        }
        let rows = log.rows();
        let ticks = log.end().0;
        if self.json {
            let sizes = json!({ "rows": rows, "ticks": ticks, "minimal": is_minimal });
            json::print([json::file(Some(&self.output)), sizes, json::fault(Some(fault))])?;
        } else {
            say(format!("{}: {rows} rows of {before}, in {ticks} ticks", shown(&self.output)))?;
            say(describe(fault))?;
        }
        Ok(0)
    }
}
