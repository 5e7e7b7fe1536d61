//! `info` and `inputs`: what is in a replay.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use clap::Args;
use dacapo_replay::{ContentHash, Header, Info, InputLog, Playback, Rerun, guarded};
use dacapo_shell::internal::{Error, InFile, NAME_MAX, Result, clock, options, shown};
use dacapo_sim::Tick;
use dacapo_sim::text::{Printable, clipped};
use serde_json::{Value, json};

use super::json;
use crate::terminal::{note, say, warn};
use crate::{Program, disk};

#[derive(Args)]
pub struct ShowInfo {
    replay: PathBuf,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct ShowInputs {
    replay: PathBuf,
}

impl ShowInfo {
    pub fn run(self) -> Result<u8> {
        let info = Info::read(disk::open(&self.replay)?).in_file(&self.replay)?;
        let Info { header, summary, edited, crashed, truncated, .. } = &info;
        if self.json {
            let flags = json!({ "edited": edited, "crashed": crashed, "truncated": truncated });
            let mut run = json::run(Some(header), Some(summary));
            if *truncated {
                run["score"] = Value::Null;
                run["scores"] = Value::Null;
            }
            return json::print([json::file(Some(&self.replay)), run, flags]).map(|()| 0);
        }
        let setup = &header.setup;
        let options = options(setup).map(|(key, value)| format!(" {key}={value}"));
        let rules = setup.rules();
        let seed = setup.seed();
        let players = setup.players();
        let marks = [(edited, "edited"), (crashed, "ends in a crash"), (truncated, "truncated")];
        let marks = marks.iter().filter(|mark| *mark.0).map(|(_, word)| format!(", {word}"));
        let rows = [
            ("game", clipped(&header.game, NAME_MAX)),
            (
                "setup",
                format!("rules={rules} seed={seed} players={players}")
                    + &String::from_iter(options),
            ),
            ("content_hash", header.content_hash.to_string()),
            ("ticks", format!("{} ({})", summary.tick, clock(summary.tick))),
            ("hash", format!("{:016x}", summary.hash)),
            ("outcome", summary.outcome.status.to_string() + &String::from_iter(marks)),
            (
                "score",
                if *truncated {
                    "not stated".into()
                } else {
                    summary.outcome.score_of(players).to_string()
                },
            ),
            ("keyframes", info.keyframes().to_string()),
        ];
        rows.iter().try_for_each(|(key, value)| say(format!("{key:<13}{}", Printable(value))))?;
        Ok(0)
    }
}

impl ShowInputs {
    pub fn run(self, program: &Program) -> Result<u8> {
        let mut turns = Rerun::open(disk::open(&self.replay)?).in_file(&self.replay)?;
        let game = &turns.header().game;
        let known = program.games.iter().map(|game| game.about()).find(|it| it.name == game);
        let mut log = InputLog::for_replay(known, turns.header());
        if has_other_content(turns.header(), program) {
            note("note: the run has content of its own; give `run` the same FILE with this log");
        }
        while let Some(turn) = turns.next_full_turn().in_file(&self.replay)? {
            log.push_full(&turn);
        }
        if let Some(cut) = turns.truncation() {
            warn(format!("{}: {cut}", shown(&self.replay)));
        }
        say(log.to_string().trim_end()).map(|()| 0)
    }
}

fn has_other_content(header: &Header, program: &Program) -> bool {
    let game = program.games.iter().find(|game| game.about().name == header.game);
    let usual =
        game.and_then(|game| guarded(Tick::ZERO, || game.start(header.setup.clone())).ok()?.ok());
    usual.is_some_and(|run| ContentHash::of(&*run) != header.content_hash)
}

pub fn open_playback(path: &Path, program: &Program) -> Result<Playback<BufReader<File>>> {
    let playback = Playback::open(disk::open_seekable(path)?, &program.games).in_file(path)?;
    if playback.info().truncated {
        warn(format!("{}: it is truncated, after tick {}", shown(path), playback.end()));
    }
    Ok(playback)
}

pub fn warn_of_mismatch(playback: &Playback<BufReader<File>>, path: &Path) {
    if let Some(tick) = playback.mismatch() {
        let cause = "this build does not compute what was recorded; `verify` says more";
        warn(format!("{}: at tick {tick} {cause}", shown(path)));
    }
}

/// The tick that was asked for, or else the last.
pub fn tick_within(asked: Option<u32>, last: Tick, path: &Path) -> Result<Tick> {
    match asked.map_or(last, Tick) {
        tick if tick <= last => Ok(tick),
        tick => Err(Error::of_file(path, format!("it has no tick {tick}; its last is {last}"))),
    }
}
