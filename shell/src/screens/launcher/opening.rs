//! `Opening`: what reaches the app from outside, and the screen that it leads to.

use std::path::{Path, PathBuf};

use dacapo_media::task::Task;
use dacapo_sim::{AnyGame, Tick};

use super::entry::{Kind, watch};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::link;
#[cfg(feature = "online")]
use crate::network::Place;
use crate::screen::Screen;
#[cfg(feature = "online")]
use crate::screens::PartyRequest;
use crate::screens::loading::Loading;

/// Something to play or to watch.
#[derive(Clone, Debug)]
pub enum Opening {
    /// A song, a level or a replay in storage, as the ending of its name says.
    File(PathBuf),
    /// A replay in storage, whatever its name, from this tick.
    Replay(PathBuf, Tick),
    /// The text of a link that holds a run, from this tick.
    Link(String, Tick),
    /// A party to join, and whether only to watch.
    #[cfg(feature = "online")]
    Party(Place, bool),
}

impl Opening {
    /// Of files that have come together, the one to open. A replay comes first, and then the ending that
    /// a game lists last, so that a chart is opened rather than its song.
    pub fn choose<'a>(paths: &'a [PathBuf], games: &[AnyGame]) -> Option<&'a Path> {
        let rank = |path: &Path| match Kind::of_file(path, games)?.about() {
            None => Some(usize::MAX),
            Some(game) => {
                game.endings.iter().position(|&it| super::browser::has_ending(path, &[it]))
            }
        };
        let ranked = paths.iter().filter_map(|path| Some((std::cmp::Reverse(rank(path)?), path)));
        ranked.min().map(|(_, path)| &**path)
    }

    pub(super) fn screen(&self, games: &[AnyGame], context: &Context) -> Result<Box<dyn Screen>> {
        match self.clone() {
            Self::File(path) => {
                let unknown = || Error::of_file(&path, "no game here plays a file of this kind");
                Kind::of_file(&path, games).ok_or_else(unknown)?.open(games, false, context)
            }
            Self::Replay(path, tick) => watch(&path, games, tick, context),
            #[cfg(feature = "online")]
            Self::Party(place, is_watching) => {
                Ok(PartyRequest::join(place, games).seats((!is_watching).into()).open(context))
            }
            Self::Link(text, tick) => {
                let games = games.to_vec();
                let platform = context.platform.clone();
                let playing = Task::new(|progress| async move {
                    let path = link::replay_of(&text, &games, &platform, &progress).await?;
                    Ok((path, games))
                });
                let job = Job::new(playing, &context.platform);
                Ok(Loading::screen("A run from a link", job, move |(path, games), context| {
                    watch(&path, &games, tick, context)
                }))
            }
        }
    }
}
