//! `check`: what content holds, whether a bot can win it, and its text.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use dacapo_media::task;
use dacapo_replay::{Bots, Driver, Fault, FullTurn, Header, Summary, Turn};
use dacapo_shell::internal::{AssetList, AssetPaths, Error, InFile, Loaded, Result, brief, shown};
use dacapo_sim::text::Printable;
use dacapo_sim::{Fact, Run, Status, Tick};
use serde_json::{Value, json};

use super::flags::{BotDelay, RunFlags};
use super::json;
use super::run::{HOUR, drive};
use crate::Program;
use crate::disk::Output;
use crate::terminal::{note, say};

/// A bot that has not won by then never will.
const PROOF_TICKS_MAX: Tick = Tick(5 * HOUR.0);
/// The column of names is this wide, unless one needs more.
const NAME_WIDTH_MIN: usize = 16;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    run_flags: RunFlags,
    /// Lets the game's bot play it, and exits with 1 unless that wins within five hours of play
    #[arg(long)]
    prove: bool,
    #[command(flatten)]
    bot_delay: BotDelay,
    /// Writes the content as a text file, to edit
    #[arg(long, value_name = "OUT")]
    chart: Option<PathBuf>,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
}

/// Bots that stop as soon as they give up.
struct UntilBotsGiveUp(Bots);

impl Driver for UntilBotsGiveUp {
    fn turn(&mut self, run: &dyn Run) -> Result<Option<Turn>, Fault> {
        Ok(self.full_turn(run)?.map(FullTurn::without_actions))
    }

    fn full_turn(&mut self, run: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        if self.0.have_given_up() { Ok(None) } else { self.0.full_turn(run) }
    }
}

impl Check {
    pub fn run(self, program: &Program) -> Result<u8> {
        self.bot_delay.need(self.prove, "--prove")?;
        let loaded = self.run_flags.load(program)?;
        let chart = self.chart.as_ref().map(|path| Output::for_run(&loaded, path, self.force, &[]));
        let chart = chart.transpose()?;
        let Loaded { mut run, mut paths } = loaded;
        // For their warnings of what cannot be shown or played.
        task::finish(async |progress| {
            let list = AssetList::of(&*run).without_music();
            paths.atlas(&list, progress).await;
            paths.sounds(&list, progress).await;
        });
        if let Some(output) = chart {
            write_text(&*run, &mut paths, &output)?;
        }

        let header = Header::of(&*run);
        let mut facts = run.describe_content();
        facts.push(("content_hash", Fact::Text(header.content_hash.to_string())));
        if self.prove {
            let mut bots = UntilBotsGiveUp(self.bot_delay.bots(&*run)?);
            drive(&mut *run, &mut bots, PROOF_TICKS_MAX, None)?;
        }
        let proof = self.prove.then(|| Summary::of(&*run));
        let is_won = run.outcome().status == Status::Won;

        if self.json {
            let facts = facts.iter().map(|(key, fact)| (*key, fact_as_json(fact))).collect();
            let proof = proof.map_or(Value::Null, |it| {
                json!({ "proved": is_won, "outcome": it.outcome.status.to_string(), "ticks": it.tick.0 })
            });
            let file = json::file(self.run_flags.file.as_deref());
            json::print([file, json!({ "game": header.game }), facts, proof])?;
        } else {
            let longest = facts.iter().map(|(key, _)| key.chars().count()).max().unwrap_or(0);
            let width = NAME_WIDTH_MIN.max(longest + 2);
            for (key, fact) in &facts {
                say(format!("{key:<width$}{}", Printable(fact)))?;
            }
            let verdict = if is_won { "the bot wins" } else { "the bot does not win" };
            if let Some(proof) = proof {
                say(format!("{:<width$}{verdict}; {}", "proof", brief(&header, &proof)))?;
            }
        }
        Ok(u8::from(self.prove && !is_won))
    }
}

/// Writes the text, and beside it the files that it names, so that it plays from where it is.
fn write_text(run: &dyn Run, paths: &mut AssetPaths, output: &Output) -> Result<()> {
    let none = || {
        Error::new(format!(
            "{} has no `write_content`, so it has no text to write",
            run.game().about().name
        ))
    };
    let written = run.write_content().ok_or_else(none)?;
    for name in &written.files {
        // What is not among the user's files is built in, and is found from anywhere.
        let Ok((_, bytes)) = paths.read(name) else { continue };
        let beside = output.path().with_file_name("").join(name);
        if !written.text.contains(name) || beside == output.path() {
            return Err(Error::of_file(
                output.path(),
                format!("it cannot name `{}`; rename that", Printable(name)),
            ));
        } else if fs::read(&beside).is_ok_and(|there| there == bytes) {
            continue;
        } else if beside.exists() {
            return Err(Error::of_file(&beside, "another file of this name is in the way"));
        }
        fs::create_dir_all(beside.with_file_name("")).in_file(&beside)?;
        Output::new(&beside, false, &[])?.write_bytes(&bytes)?;
        note(format!("copied {}, which the chart names", shown(&beside)));
    }
    output.write_bytes(written.text.as_bytes())
}

fn fact_as_json(fact: &Fact) -> Value {
    match fact {
        Fact::Count(count) => json!(count),
        Fact::Number(number) => format!("{number:.6}").parse().unwrap_or_default(),
        other => other.to_string().into(),
    }
}
