//! What the end of an online game comes to.

use std::path::Path;

use dacapo_net::online::{Ending, Link, Session};
use dacapo_net::party::Match;
use dacapo_replay::{Trace, Verdict};
use dacapo_sim::Tick;

use crate::error::{Error, InFile, Result};
use crate::platform::Platform;
use crate::storage::numbered;
use crate::words::shown;

/// Fails unless the game finished, or this player left it. A desync's trace goes beside the `replay`.
pub fn conclude(
    session: &Session<impl Link + ?Sized>,
    replay: Option<&Path>,
    platform: &Platform,
) -> Result<()> {
    let own = Ending::Left(session.player());
    let ending = session.ending().filter(|&ending| ending != own).unwrap_or(Ending::Finished);
    judge(ending, session.confirmed().tick(), session.trace(), replay, platform)
}

/// The same for a party's match.
pub fn conclude_match(game: &Match, replay: Option<&Path>, platform: &Platform) -> Result<()> {
    let ending = game.ending().filter(|_| !game.has_left()).unwrap_or(Ending::Finished);
    judge(ending, game.confirmed().tick(), game.trace(), replay, platform)
}

fn judge(
    ending: Ending,
    tick: Tick,
    trace: Option<Trace>,
    replay: Option<&Path>,
    platform: &Platform,
) -> Result<()> {
    let (verdict, message) = match ending {
        Ending::Finished => return Ok(()),
        Ending::Desync(..) => {
            let advice = keep_trace(trace, replay, platform).unwrap_or_else(|error| error.message);
            (Verdict::Diverged, format!("{ending}; {advice}"))
        }
        Ending::Crashed(_) => (Verdict::Crashed, ending.to_string()),
        _ => (Verdict::Truncated, format!("{ending}; the game ends at tick {tick}")),
    };
    Err(Error { message, code: verdict.exit_code() })
}

fn keep_trace(trace: Option<Trace>, replay: Option<&Path>, platform: &Platform) -> Result<String> {
    let trace = trace.ok_or_else(|| Error::new("there is no trace of that tick"))?;
    let replay = replay.filter(|it| platform.is_file(it)).unwrap_or(Path::new("desync"));
    let path = numbered(&replay.with_extension("trace"), |path| !platform.is_file(path));
    let mut bytes = Vec::new();
    trace.write(&mut bytes).in_file(&path)?;
    platform.storage.write(&path, &bytes)?;
    Ok(format!("`diff` {} and their trace to find the field", shown(&path)))
}
