//! `PlayRequest`: a game to play, and the way from its files to its screen.

use std::path::PathBuf;

use dacapo_media::task::Task;
#[cfg(feature = "online")]
use dacapo_net::online::{Link, Lobby, Seat};
use dacapo_sim::picture::Size;
use dacapo_sim::{AnyGame, BuiltIn, Setup};

use super::developer::DeveloperMode;
use super::join::Join;
use super::loading::Loading;
#[cfg(feature = "online")]
use super::online::{OpenLobby, Waiting};
use super::play::{Play, Runs};
use crate::content::{AssetList, AssetPaths, FileWatcher, Loaded, RulesFrom, load, load_built_in};
use crate::context::Context;
use crate::error::Result;
use crate::input::Seats;
use crate::job::Job;
use crate::platform::Platform;
use crate::profile::{OpenSave, Played, RunRecorder, SaveFile, open_save};
use crate::screen::Screen;
use crate::widgets::inspector;

type ReadSave = fn(&Platform) -> Result<Box<dyn OpenSave>>;

/// What [`App::play`](crate::App::play) is to play.
pub struct PlayRequest {
    pub(super) game: AnyGame,
    setup: Setup,
    rules_from: RulesFrom,
    pub(super) seed: Option<u64>,
    pub(super) file: Option<PathBuf>,
    pub(super) built_in: Option<&'static BuiltIn>,
    pub(super) asset_folder: Option<PathBuf>,
    is_for_developer: bool,
    pub(super) must_record: bool,
    asks_who_plays: bool,
    /// Those who have joined.
    seats: Option<Seats>,
    pub(super) read_save: Option<ReadSave>,
    #[cfg(feature = "online")]
    open_lobby: Option<OpenLobby>,
}

impl PlayRequest {
    /// The game's default content, for one player, with a new seed for each run.
    pub fn new(game: AnyGame) -> Self {
        Self {
            game,
            setup: Setup::new(game.about()),
            rules_from: RulesFrom::File,
            seed: None,
            file: None,
            built_in: None,
            asset_folder: None,
            is_for_developer: false,
            must_record: false,
            asks_who_plays: false,
            seats: None,
            read_save: None,
            #[cfg(feature = "online")]
            open_lobby: None,
        }
    }

    /// The same with this setup's rules, players and options. Its seed is not used.
    pub fn setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// The same under these rules. Otherwise a file that was written for
    /// [earlier rules](dacapo_sim::Game::EARLIER) is played under those.
    pub fn rules(self, rules: u16) -> Self {
        let setup = self.setup.with_rules(self.game.about(), rules);
        Self { setup, rules_from: RulesFrom::Setup, ..self }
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

    /// The same with as many players as join on a screen before it, each with keys or a gamepad.
    pub fn press_to_join(self) -> Self {
        Self { asks_who_plays: true, ..self }
    }

    /// The same with a save file, which prepares the setup of each run and takes note of how it goes.
    /// It is kept beside the player's replays, and is not used online.
    pub fn save_file<S: SaveFile>(self) -> Self {
        Self { read_save: Some(open_save::<S>), ..self }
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
        let rules_from = self.rules_from;
        let setup =
            self.setup.clone().with_seed(self.seed.unwrap_or_else(|| platform.fresh_seed()));
        let paths = AssetPaths::new(file.as_deref(), self.asset_folder.as_deref(), platform);
        let read_save = self.read_save.filter(|_| !self.is_online());
        Task::new(move |progress| async move {
            let setup = match read_save {
                Some(read) => read(&paths.platform)?.prepare(setup)?,
                None => setup,
            };
            match built_in {
                Some(file) => load_built_in(game, file, setup, paths, &progress).await,
                None => load(game, file.as_deref(), setup, rules_from, paths, &progress).await,
            }
        })
    }

    /// Its rules, unless a file may choose them.
    #[cfg(feature = "online")]
    pub(super) fn insisted_rules(&self) -> Option<u16> {
        let rules = self.setup.rules();
        (self.rules_from == RulesFrom::Setup || rules < self.game.about().rules_newest)
            .then_some(rules)
    }

    /// The same once more, but for a link to other players, which can be used only once.
    pub(super) fn again(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            file: self.file.clone(),
            asset_folder: self.asset_folder.clone(),
            seats: self.seats.clone(),
            #[cfg(feature = "online")]
            open_lobby: None,
            ..*self
        }
    }

    /// Its first screen.
    pub(crate) fn open(self, context: &Context) -> Box<dyn Screen> {
        let game = *self.game.about();
        if !self.asks_who_plays || game.players_max == 1 || self.is_online() {
            let loading = self.load(&context.platform);
            return self.screen(loading, context);
        }
        Box::new(Join::new(&game, context, move |seats, context| {
            let setup = self.setup.clone().with_players(seats.0.len() as u8);
            Self { setup, seats: Some(seats), asks_who_plays: false, ..self }.open(context)
        }))
    }

    /// Shows a progress bar until the run and its assets are loaded, and then plays.
    pub(crate) fn screen(
        self,
        loading: Task<Result<Loaded>>,
        context: &Context,
    ) -> Box<dyn Screen> {
        let graphics = context.graphics.clone();
        let source = self.built_in.map(|file| file.name.into()).or(self.file.clone());
        let asked = self.setup.rules();
        let loading = loading.then(move |loaded, progress| async move {
            let Loaded { run, paths } = loaded?;
            if run.setup().rules() < asked {
                let rules = run.setup().rules();
                paths.platform.warn(format!(
                    "this file is played by rules {rules}; begin it with the row `rules {asked}` for the newest"
                ));
            }
            paths.remember(&*run);
            source.iter().for_each(|file| Played::note(&*run, file, &paths.platform));
            let list = AssetList::of(&*run).except(&graphics);
            let assets = paths.load_assets(list, &progress).await;
            Ok((Loaded { run, paths }, assets))
        });
        let name = self.file.as_deref().and_then(|path| path.file_name());
        let title = name.map_or(self.game.about().name.into(), |name| name.display().to_string());
        let job = Job::new(loading, &context.platform);
        Loading::screen(title, job, |(loaded, assets), context| {
            context.use_assets(assets);
            self.begin(loaded, context)
        })
    }

    fn is_online(&self) -> bool {
        #[cfg(feature = "online")]
        return self.open_lobby.is_some();
        #[cfg(not(feature = "online"))]
        false
    }

    fn begin(self, Loaded { run, paths }: Loaded, context: &Context) -> Result<Box<dyn Screen>> {
        let mut recorder = RunRecorder::new(self.must_record, &context.platform);
        #[cfg(feature = "online")]
        if let Some(open_lobby) = self.open_lobby {
            return Ok(Box::new(Waiting::new(open_lobby, run, recorder)?));
        }
        recorder.begin(&*run)?;
        let seats = self.seats.unwrap_or_else(|| Seats::at_keyboard(run.setup().players()));
        let mut runs = Runs::new(run, recorder);
        runs.keeps_seed = self.seed.is_some();
        runs.save = self.read_save.map(|read| read(&context.platform)).transpose()?;
        let watcher = self.file.map(|file| FileWatcher::new(&file, paths));
        let play = Play::new(runs, seats, watcher, context);
        Ok(if self.is_for_developer { Box::new(DeveloperMode::new(play)) } else { Box::new(play) })
    }
}
