//! `PlayRequest`: a game to play, and the way from its files to its screen.

use std::path::PathBuf;

use dacapo_media::task::Task;
#[cfg(feature = "online")]
use dacapo_net::online::{Link, Lobby, Seat};
use dacapo_sim::picture::Size;
use dacapo_sim::{AnyGame, BuiltIn, Setup};

use super::developer::DeveloperMode;
use super::loading::Loading;
#[cfg(feature = "online")]
use super::online::{OpenLobby, Waiting};
use super::play::{Play, fresh_seed};
use crate::content::{AssetList, AssetPaths, FileWatcher, Loaded, load, load_built_in};
use crate::context::Context;
use crate::error::Result;
use crate::job::Job;
use crate::platform::Platform;
use crate::profile::RunRecorder;
use crate::screen::Screen;
use crate::widgets::inspector;

/// What [`App::play`](crate::App::play) is to play.
pub struct PlayRequest {
    game: AnyGame,
    setup: Setup,
    seed: Option<u64>,
    file: Option<PathBuf>,
    pub(super) built_in: Option<&'static BuiltIn>,
    asset_folder: Option<PathBuf>,
    is_for_developer: bool,
    must_record: bool,
    #[cfg(feature = "online")]
    open_lobby: Option<OpenLobby>,
}

impl PlayRequest {
    /// The game's default content, for one player, with a new seed for each run.
    pub fn new(game: AnyGame) -> Self {
        Self {
            game,
            setup: Setup::new(game.about()),
            seed: None,
            file: None,
            built_in: None,
            asset_folder: None,
            is_for_developer: false,
            must_record: false,
            #[cfg(feature = "online")]
            open_lobby: None,
        }
    }

    /// The same with this setup's rules, players and options. Its seed is not used.
    pub fn setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// The same with one seed for every run.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The same with the content of a file in storage, or else of the built-in file of that name. A
    /// new run begins whenever the file is saved.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// The same, looking for songs and pictures in this folder too.
    pub fn asset_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { asset_folder: Some(folder.into()), ..self }
    }

    /// The same beside the inspector, with which the run can be frozen, stepped and edited.
    pub fn developer_mode(self) -> Self {
        Self { is_for_developer: true, ..self }
    }

    /// The same, failing if the first run cannot be recorded. Otherwise that is only a warning.
    pub fn must_record(self) -> Self {
        Self { must_record: true, ..self }
    }

    /// The same online, from a `seat`. The setup must have a player for each peer.
    #[cfg(feature = "online")]
    pub fn online(self, link: impl Link + Send + 'static, seat: Seat) -> Self {
        Self { open_lobby: Some(Box::new(move |run| Lobby::sendable(link, run, seat))), ..self }
    }

    /// The size of the picture that it will have, for a host to open its window at.
    pub fn size(&self) -> Size {
        if self.is_for_developer { inspector::WINDOW } else { self.game.about().size }
    }

    /// Reads the content, and starts the run.
    #[doc(hidden)]
    pub fn load(&self, platform: &Platform) -> Task<Result<Loaded>> {
        let game = self.game;
        let file = self.file.clone();
        let built_in = self.built_in;
        let setup = self.setup.clone().with_seed(self.seed.unwrap_or_else(fresh_seed));
        let paths = AssetPaths::new(file.as_deref(), self.asset_folder.as_deref(), platform);
        Task::new(|progress| async move {
            match built_in {
                Some(file) => load_built_in(game, file, setup, paths, &progress).await,
                None => load(game, file.as_deref(), setup, paths, &progress).await,
            }
        })
    }

    /// Shows a progress bar until the run and its assets are loaded, and then plays.
    pub(crate) fn screen(
        self,
        loading: Task<Result<Loaded>>,
        context: &Context,
    ) -> Box<dyn Screen> {
        let graphics = context.graphics.clone();
        let loading = loading.then(|loaded, progress| async move {
            let Loaded { run, paths } = loaded?;
            paths.remember(&*run);
            let list = AssetList::of(&*run).except(&graphics);
            let assets = paths.load_assets(list, &progress).await;
            Ok((Loaded { run, paths }, assets))
        });
        let name = self.file.as_deref().and_then(|path| path.file_name());
        let title = name.map_or(self.game.about().name.into(), |name| name.display().to_string());
        let job = Job::new(loading, &context.platform);
        Loading::screen(title, self.size(), job, |(loaded, assets), context| {
            context.use_assets(assets);
            self.begin(loaded, context)
        })
    }

    fn begin(self, Loaded { run, paths }: Loaded, context: &Context) -> Result<Box<dyn Screen>> {
        let recorder = RunRecorder::new(self.must_record, &context.platform);
        #[cfg(feature = "online")]
        if let Some(open_lobby) = self.open_lobby {
            return Ok(Box::new(Waiting::new(open_lobby, run, recorder)?));
        }
        let watcher = self.file.map(|file| FileWatcher::new(&file, paths));
        let play = Play::new(run, recorder, self.seed.is_some())?.reloading(watcher);
        Ok(if self.is_for_developer { Box::new(DeveloperMode::new(play)) } else { Box::new(play) })
    }
}
