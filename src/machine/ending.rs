//! What the end of an online game comes to.

use std::path::Path;

use dacapo_replay::Verdict;

use super::{Output, numbered};
use crate::error::{Error, InFile, Result};
use crate::online::{Ending, Session};
use crate::words::shown;

/// Fails unless the game finished, or `player` left it. A desync's trace goes beside the `replay`.
pub fn conclude(session: &Session, player: u8, replay: Option<&Path>) -> Result<()> {
    let (ending, tick) = (session.ending().unwrap_or(Ending::Finished), session.confirmed().tick());
    let (verdict, message) = match ending {
        Ending::Finished => return Ok(()),
        Ending::Left(leaver) if leaver == player => return Ok(()),
        Ending::Desync(..) => {
            let advice = keep_trace(session, replay).unwrap_or_else(|error| error.message);
            (Verdict::Diverged, format!("{ending}; {advice}"))
        }
        Ending::Crashed(_) => (Verdict::Crashed, ending.to_string()),
        _ => (Verdict::Truncated, format!("{ending}; the game ends at tick {tick}")),
    };
    Err(Error { message, code: verdict.exit_code() })
}

fn keep_trace(session: &Session, replay: Option<&Path>) -> Result<String> {
    let trace = session.trace().ok_or_else(|| Error::new("there is no trace of that tick"))?;
    let replay = replay.filter(|it| it.is_file()).unwrap_or(Path::new("desync"));
    let path = numbered(&replay.with_extension("trace"));
    Output::new(&path, false, &[])?.write(|file| trace.write(file).in_file(&path))?;
    Ok(format!("`diff` {} and their trace to find the field", shown(&path)))
}
