//! `diff`: two traces, two replays, or two builds.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use clap::Args;
use dacapo_replay::{Comparison, Fault, Info, Recorder, Rerun, Trace, compare};
use dacapo_shell::internal::{Error, InFile, Result, shown};
use dacapo_sim::Tick;
use dacapo_sim::state::Difference;
use dacapo_sim::text::Printable;
use serde_json::{Value, json};

use super::{json, trace};
use crate::terminal::{note, progress, say, warn};
use crate::{Program, disk};

#[derive(Args)]
pub struct Diff {
    /// A trace or a replay
    a: PathBuf,
    /// Another of the same kind
    #[arg(required_unless_present = "against", conflicts_with = "against")]
    b: Option<PathBuf>,
    /// Plays the replay in this build and in another, which is run as a program
    #[arg(long, value_name = "BINARY")]
    against: Option<PathBuf>,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
}

impl Diff {
    pub fn run(self, program: &Program) -> Result<u8> {
        let found = match (&self.b, &self.against) {
            (Some(b), _) => of_files(&self.a, b, program)?,
            (None, Some(binary)) => of_builds(&self.a, binary, program)?,
            (None, None) => unreachable!("the grammar requires one of them"),
        };
        if self.json { print_json(&found) } else { print(&found) }?;
        Ok(u8::from(!found.is_same()))
    }
}

fn of_files(a: &Path, b: &Path, program: &Program) -> Result<Comparison> {
    let (mut first, mut second) = (disk::open_seekable(a)?, disk::open_seekable(b)?);
    match (is_trace(&mut first).in_file(a)?, is_trace(&mut second).in_file(b)?) {
        (true, true) => {
            of_traces(&Trace::read(first).in_file(a)?, &Trace::read(second).in_file(b)?)
        }
        (false, false) => {
            // Each is read alone first, so that a fault has the right name on it.
            for (file, path) in [(&mut first, a), (&mut second, b)] {
                if Info::read(&mut *file).in_file(path)?.truncated {
                    warn(format!("{}: it is truncated", shown(path)));
                }
                file.rewind().in_file(path)?;
            }
            Ok(compare(first, second, &program.games)?)
        }
        (is_a, _) => {
            let (trace, other) = if is_a { (a, b) } else { (b, a) };
            Err(Error::of_file(other, format!("it is not a trace, as {} is", shown(trace))))
        }
    }
}

fn is_trace(file: &mut impl BufRead) -> std::io::Result<bool> {
    file.fill_buf().map(Trace::is_trace)
}

fn of_traces(a: &Trace, b: &Trace) -> Result<Comparison> {
    note(format!("a: {}\nb: {}", Printable(a.build()), Printable(b.build())));
    let mut found = Comparison::default();
    found.state = a.compare(b).map_err(Error::new)?;
    Ok(found)
}

/// This build records the inputs afresh. The other verifies that, which finds the tick, and then
/// both trace it. So it does not matter which of them, if either, made the replay.
fn of_builds(replay: &Path, binary: &Path, program: &Program) -> Result<Comparison> {
    let scratch = tempfile::tempdir()?;
    let (ours, their_trace) = (scratch.path().join("a.replay"), scratch.path().join("b.trace"));
    let crash = record_afresh(replay, &ours, program)?;

    let verified = call(binary, Command::new(binary).args(["verify", "--json"]).arg(&ours))?;
    let report: Value = serde_json::from_slice(&verified.stdout)
        .map_err(|_| failure(binary, "verify --json", &verified))?;
    let verdict = report["verdict"].as_str().unwrap_or_default();
    let fault = &report["fault"];
    let tick = match (verdict, fault["tick"].as_u64().and_then(|tick| u32::try_from(tick).ok())) {
        ("verified", _) => return Ok(Comparison::default()),
        ("diverged" | "crashed", Some(tick)) => Tick(tick),
        _ => {
            let why = Printable(fault["message"].as_str().unwrap_or(verdict));
            return Err(Error::of_file(binary, format!("it cannot play the replay: {why}")));
        }
    };
    if let Some(crash) = crash.filter(|crash| crash.tick() == Some(tick)) {
        note(format!("this build crashes {crash}"));
    }

    let mut tracing = Command::new(binary);
    tracing.arg("trace").arg(&ours).args(["--tick", &tick.to_string(), "-o"]).arg(&their_trace);
    let traced = call(binary, &mut tracing)?;
    let theirs = File::open(&their_trace).map_err(|_| failure(binary, "trace", &traced))?;
    let ours =
        trace::record(BufReader::new(File::open(ours)?), tick, trace::AROUND, replay, program)?;
    let found = of_traces(&ours, &Trace::read(theirs).in_file(binary)?)?;
    if found.is_same() && verdict == "diverged" {
        let cause = "their hashes differ, but not their fields; `verify --sync-test` may say why";
        return Err(Error::with_code(format!("at tick {tick} {cause}"), 1));
    }
    Ok(found)
}

/// Returns the crash that ends the run, if one does.
fn record_afresh(replay: &Path, copy: &Path, program: &Program) -> Result<Option<Fault>> {
    let mut turns = Rerun::open(disk::open(replay)?).in_file(replay)?;
    let mut run = turns.start(&program.games).in_file(replay)?;
    let mut recorder = Recorder::new(BufWriter::new(File::create(copy)?), &*run);
    let bar = progress("playing", None).with_message("ticks");
    let mut crash = None;
    while let Some(turn) = turns.next_full_turn().in_file(replay)?.filter(|_| crash.is_none()) {
        match recorder.step_full(&mut *run, &turn) {
            Err(fault @ Fault::Crashed(_)) => crash = Some(fault),
            stepped => stepped.in_file(replay)?,
        }
        bar.inc(1);
    }
    recorder.finish().in_file(copy).map(|()| crash)
}

fn call(binary: &Path, command: &mut Command) -> Result<Output> {
    let output = command.stdin(Stdio::null()).output();
    output.map_err(|error| Error::of_file(binary, format!("it cannot be run: {error}")))
}

fn failure(binary: &Path, command: &str, output: &Output) -> Error {
    let said = String::from_utf8_lossy(&output.stderr);
    let said = Printable(said.lines().next().unwrap_or("nothing"));
    Error::of_file(
        binary,
        format!("its `{command}` gave no answer ({}); it said {said}", output.status),
    )
}

fn print(found: &Comparison) -> Result<()> {
    let list = |title: String, fields: &[Difference]| {
        say(title)?;
        fields.iter().try_for_each(|field| say(format!("    {}", Printable(field))))
    };
    if !found.header.is_empty() {
        list("they are set up differently".into(), &found.header)?;
    }
    if let Some((tick, fields)) = &found.inputs {
        list(format!("at tick {tick}: the inputs differ"), fields)?;
    }
    match &found.state {
        Some(divergence) => say(format!("{divergence:#}")),
        None if found.is_same() => say("no difference"),
        None => say("the game's state is the same in every tick that both have"),
    }
}

fn print_json(found: &Comparison) -> Result<()> {
    let (tick, fields) = match (&found.state, &found.inputs) {
        (Some(divergence), _) => (Some(divergence.tick), &divergence.fields),
        (None, Some((tick, fields))) => (Some(*tick), fields),
        (None, None) => (found.header.first().map(|_| Tick::ZERO), &found.header),
    };
    let inputs = found.inputs.as_ref();
    let mut object = json!({
        "same": found.is_same(),
        "tick": tick.map(|tick| tick.0),
        "system": found.state.as_ref().and_then(|divergence| divergence.system.as_ref()),
        "fields": json::fields(fields),
        "inputs": inputs.map(|(tick, it)| json!({ "tick": tick.0, "fields": json::fields(it) })),
        "setup": json::fields(&found.header),
    });
    found.state.iter().for_each(|divergence| json::note_omitted(divergence, &mut object));
    json::print([object])
}
