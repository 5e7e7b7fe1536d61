//! `Program`: games with a command line round them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use dacapo_media::{Frontend, FrontendError, decoders};
use dacapo_shell::{Look, PlayRequest};
use dacapo_sim::picture::Size;
use dacapo_sim::{AnyGame, Game};

use crate::runtime::{self, Runtime};

pub type OpenFrontend = dyn FnMut(&str, Size) -> Result<Box<dyn Frontend>, FrontendError>;

/// The whole `main` of one game: every command, without the `GAME` argument.
pub fn main<G: Game>() -> ExitCode {
    Program::of::<G>().main()
}

/// Games with a command line round them. [`main`] is the short way to make and run one.
pub struct Program {
    pub(crate) name: &'static str,
    pub(crate) games: Vec<AnyGame>,
    /// Whether commands take a `GAME` argument.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has no commands"))]
    pub(crate) names_games: bool,
    pub(crate) look: Look,
    /// What it plays when it is given no command. With `None`, it opens the launcher.
    pub(crate) first_game: Option<PlayRequest>,
    pub(crate) title: Option<&'static str>,
    pub(crate) icon: Option<&'static [u8]>,
    #[cfg_attr(not(any(feature = "online", target_arch = "wasm32")), expect(dead_code))]
    pub(crate) room_server: Option<&'static str>,
    #[cfg(target_arch = "wasm32")]
    pub(crate) open_rooms: Option<dacapo_frontend_web::OpenRooms>,
    pub(crate) runtime: Runtime,
}

impl Program {
    /// A program whose commands name one of `games`. Its own `name` is that of its folders too.
    pub fn new(name: &'static str, games: &[AnyGame]) -> Self {
        decoders::keep_all();
        Self::with_games(name, games).with_rooms()
    }

    /// A program of one game, which its commands do not name.
    pub fn of<G: Game>() -> Self {
        if const { decoders::are_all_needed_by(&G::ABOUT) } {
            decoders::keep_all();
        }
        let program =
            Self { names_games: false, ..Self::with_games(G::ABOUT.name, &[AnyGame::of::<G>()]) };
        if const { G::ABOUT.players_max > 1 } { program.with_rooms() } else { program }
    }

    /// A page of a game for one player never calls this, and so is spared the download.
    fn with_rooms(self) -> Self {
        #[cfg(target_arch = "wasm32")]
        return Self { open_rooms: Some(dacapo_frontend_web::with_rooms), ..self };
        #[cfg(not(target_arch = "wasm32"))]
        self
    }

    fn with_games(name: &'static str, games: &[AnyGame]) -> Self {
        Self {
            name,
            games: games.to_vec(),
            names_games: true,
            look: Look::new(),
            first_game: None,
            title: None,
            icon: None,
            room_server: None,
            #[cfg(target_arch = "wasm32")]
            open_rooms: None,
            runtime: Runtime::new(name),
        }
    }

    /// The same, keeping its settings and replays in `folder` and not among the user's own.
    /// A web page ignores this.
    pub fn home(self, folder: impl Into<PathBuf>) -> Self {
        Self { runtime: self.runtime.with_home(folder.into()), ..self }
    }

    /// The same, going straight into a game when it is given no command, with no launcher.
    pub fn start_with(self, request: PlayRequest) -> Self {
        Self { first_game: Some(request), ..self }
    }

    /// The same, with its own colours, pause menu or hints.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The same, with this title on its window whatever that shows.
    pub fn title(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// The same, with the bytes of an image file as its window's icon. The `winit` window and a web page show it.
    pub fn icon(self, image: &'static [u8]) -> Self {
        Self { icon: Some(image), ..self }
    }

    /// The same, with the server that its rooms are on unless a player names another. Without one, a web
    /// page asks the server that it has come from.
    pub fn room_server(self, url: &'static str) -> Self {
        Self { room_server: Some(url), ..self }
    }

    /// The same, with another frontend than the desktop. `open` is given a title and a size.
    /// A web page ignores this.
    pub fn frontend(
        self,
        open: impl FnMut(&str, Size) -> Result<Box<dyn Frontend>, FrontendError> + 'static,
    ) -> Self {
        Self { runtime: self.runtime.with_frontend(Box::new(open)), ..self }
    }

    /// Runs the command that the process was started with.
    ///
    /// `verify` starts this executable again for each file, so whatever `main` does before this call
    /// is then done again.
    ///
    /// In a web page there is no command. It hands the games to the page, and returns at once.
    pub fn main(self) -> ExitCode {
        self.run(std::env::args_os().skip(1))
    }

    /// Runs one command, such as `["verify", "a.replay"]`. It prints its own results and errors.
    ///
    /// Unless these are the process's own arguments, `verify` works on threads, as
    /// [`verify_files`](dacapo_replay::verify_files) does.
    pub fn run(self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        runtime::run(self, arguments.into_iter().map(Into::into).collect())
    }
}
