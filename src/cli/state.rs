//! `state`: a replay's state at a tick.

use std::path::PathBuf;

use clap::Args;
use dacapo_shell::internal::{Error, InFile, Result};
use dacapo_sim::state::{Room, Tree};
use dacapo_sim::text::Printable;
use serde::{Serialize, Serializer};

use super::json;
use super::show::{open_playback, tick_within, warn_of_mismatch};
use crate::Program;
use crate::terminal::{say, warn};

/// A state is listed up to this many values, and one more for each byte of its file. So a state that
/// is really large is listed whole, and a small file cannot cost much.
const PARTS_MAX: usize = 1_000_000;

#[derive(Args)]
pub struct ShowState {
    replay: PathBuf,
    /// Which tick [default: the last]
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Prints this part alone, such as `ships[1v1].score`
    #[arg(long, value_name = "PATH")]
    field: Option<String>,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct StateAtTick<'a> {
    tick: u32,
    state: AsJson<'a>,
}

/// Values are strings, since JSON's numbers would round them.
struct AsJson<'a>(&'a Tree);

impl ShowState {
    pub fn run(self, program: &Program) -> Result<u8> {
        let mut playback = open_playback(&self.replay, program)?;
        let tick = tick_within(self.tick, playback.end(), &self.replay)?;
        playback.seek(tick).in_file(&self.replay)?;
        warn_of_mismatch(&playback, &self.replay);

        let file_bytes = self.replay.metadata().map_or(0, |file| file.len() as usize);
        let room = PARTS_MAX.saturating_add(file_bytes);
        let whole = playback.run().tree_within(Room::new(room));
        let path = self.field.unwrap_or_default();
        let tree = whole.get(&path);
        if !tree.unwrap_or(&whole).is_whole() {
            warn(format!("the state is too large to list whole: the limit is {room} values"));
        }
        let tree =
            tree.ok_or_else(|| Error::new(format!("at tick {tick} there is no field `{path}`")))?;
        if self.json {
            let object = StateAtTick { tick: tick.0, state: AsJson(tree) };
            say(json::in_ascii(&serde_json::to_string(&object).map_err(Error::new)?))?;
        } else {
            tree.to_string().lines().try_for_each(|line| say(Printable(line)))?;
        }
        Ok(0)
    }
}

impl Serialize for AsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Tree { label, children } = self.0;
        if children.is_empty() && !label.is_empty() {
            return serializer.serialize_str(label);
        }
        let name = Tree::leaf(label);
        let variant = (!label.is_empty()).then_some(("$variant", AsJson(&name)));
        let parts = children.iter().map(|(key, part)| (key.name(), AsJson(part)));
        serializer.collect_map(variant.into_iter().chain(parts))
    }
}
