//! `Entry`: one thing that the launcher lists, and how it is opened.

use std::path::{Path, PathBuf};

use dacapo_sim::{About, AnyGame, BuiltIn, Tick};

use super::browser::{Browser, has_ending};
use super::options::chosen_setup;
use crate::content::AssetPaths;
use crate::context::Context;
use crate::error::Result;
use crate::screen::Screen;
use crate::screens::request::PlayRequest;
use crate::screens::watch::Watch;
use crate::widgets::Row;

pub struct Entry {
    pub kind: Kind,
    pub row: Row,
    /// What stands under its preview.
    pub summary: String,
}

#[derive(Clone)]
pub enum Kind {
    Game(AnyGame, Content),
    /// A game with a file that the player picks first.
    Pick(AnyGame),
    Replay(PathBuf),
}

#[derive(Clone)]
pub enum Content {
    Default,
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
}

impl Kind {
    /// What a file is, by the ending of its name.
    pub fn of_file(path: &Path, games: &[AnyGame]) -> Option<Self> {
        if has_ending(path, &["replay"]) {
            return Some(Self::Replay(path.into()));
        }
        let game = games.iter().find(|game| has_ending(path, game.about().endings))?;
        Some(Self::Game(*game, Content::File(path.into())))
    }

    /// The game, if this is played.
    pub fn about(&self) -> Option<&About> {
        match self {
            Self::Game(game, _) | Self::Pick(game) => Some(game.about()),
            Self::Replay(_) => None,
        }
    }

    pub fn verb(&self) -> &'static str {
        match self {
            Self::Game(..) => "play",
            Self::Pick(_) => "pick a file",
            Self::Replay(_) => "watch",
        }
    }

    /// A game that is played `together` begins with a screen on which the players join.
    pub fn open(
        &self,
        games: &[AnyGame],
        is_together: bool,
        context: &Context,
    ) -> Result<Box<dyn Screen>> {
        let request = |game, content: &Content| {
            let request = content.request(game, context);
            if is_together { request.press_to_join() } else { request }
        };
        Ok(match self {
            Self::Game(game, content) => request(*game, content).open(context),
            Self::Pick(game) => Box::new(Browser::new(
                request(*game, &Content::Default),
                game.about().endings,
                context,
            )),
            Self::Replay(path) => watch(path, games, Tick::ZERO, context)?,
        })
    }
}

pub fn watch(
    path: &Path,
    games: &[AnyGame],
    tick: Tick,
    context: &Context,
) -> Result<Box<dyn Screen>> {
    let paths = AssetPaths::new(Some(path), None, &context.platform);
    Ok(Watch::open(path, games, tick, &context.platform)?.after_loading(paths, context))
}

impl Content {
    /// With the options that the player has chosen.
    pub fn request(&self, game: AnyGame, context: &Context) -> PlayRequest {
        let mut request = PlayRequest::new(game).setup(chosen_setup(game.about(), context));
        match self {
            Self::Default => {}
            Self::BuiltIn(file) => request.built_in = Some(file),
            Self::File(path) => return request.file(path),
        }
        request
    }
}
