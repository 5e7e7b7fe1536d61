//! The objects of `--json`, one to a line.

use std::fmt::Write;
use std::path::Path;

use dacapo_replay::{Divergence, Fault, Header, Summary};
use dacapo_shell::internal::{NAME_MAX, Result, options};
use dacapo_sim::state::Difference;
use dacapo_sim::text::clipped;
use serde_json::{Map, Value, json};

use crate::terminal::say;

/// Prints the keys of several objects as one.
pub fn print<const N: usize>(parts: [Value; N]) -> Result<()> {
    say(line(parts))
}

/// The keys of several objects as one.
pub fn line<const N: usize>(parts: [Value; N]) -> String {
    let entries = parts.into_iter().filter_map(|part| match part {
        Value::Object(entries) => Some(entries),
        _ => None,
    });
    in_ascii(&Value::Object(entries.flatten().collect()).to_string())
}

/// All but plain ASCII is escaped, so that no text from a file can command a terminal.
pub fn in_ascii(json: &str) -> String {
    let mut line = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(plain @ b' '..=b'~') => line.push(plain.into()),
            _ => _ = write!(line, "\\u{unit:04x}"),
        }
    }
    line
}

pub fn file(path: Option<&Path>) -> Value {
    json!({ "file": path.map(Path::to_string_lossy) })
}

/// What a run is of, and how it stands. What is not known is null.
pub fn run(header: Option<&Header>, summary: Option<&Summary>) -> Value {
    let players = header.map_or(0, |header| header.setup.players());
    let scores =
        |it: &Summary| it.outcome.scores.into_iter().take(players.into()).collect::<Vec<_>>();
    json!({
        "game": header.map(|it| clipped(&it.game, NAME_MAX)),
        "ticks": summary.map(|it| it.tick.0),
        "hash": summary.map(|it| format!("{:016x}", it.hash)),
        "outcome": summary.map(|it| it.outcome.status.to_string()),
        "score": summary.map(|it| it.outcome.score_of(players)),
        "scores": summary.map(scores),
        "setup": header.map(setup),
        "content_hash": header.map(|it| it.content_hash.to_string()),
    })
}

fn setup(Header { setup, .. }: &Header) -> Value {
    let options: Map<_, _> = options(setup).map(|(key, value)| (key, value.into())).collect();
    json!({ "rules": setup.rules(), "seed": setup.seed(), "players": setup.players(), "options": options })
}

pub fn fault(fault: Option<&Fault>) -> Value {
    let details = |fault: &Fault| {
        let byte = match fault {
            Fault::Corrupt { offset, .. } | Fault::Truncated { offset } => Some(offset),
            _ => None,
        };
        let mut details = json!({
            "message": fault.to_string(),
            "tick": fault.tick().map(|tick| tick.0),
            "byte": byte,
            "system": fault.system(),
            "fields": fields(fault.fields()),
        });
        if let Fault::Diverged(divergence) = fault {
            note_omitted(divergence, &mut details);
        }
        details
    };
    json!({ "fault": fault.map(details) })
}

/// The key is there only if some fields are left out.
pub fn note_omitted(divergence: &Divergence, object: &mut Value) {
    if divergence.fields_omitted > 0 {
        object["fields_omitted"] = divergence.fields_omitted.into();
    }
}

pub fn fields(fields: &[Difference]) -> Value {
    let field = |Difference { path, entity, a, b }: &Difference| json!({ "path": path, "entity": entity.map(|it| it.to_string()), "a": a, "b": b });
    fields.iter().map(field).collect()
}
