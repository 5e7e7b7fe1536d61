//! `Program`: games with a command line round them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use dacapo_media::{Frontend, FrontendError, Image};
use dacapo_shell::internal::Folders;
use dacapo_shell::{Error, Look, Platform, PlayRequest};
use dacapo_sim::picture::Size;
use dacapo_sim::{AnyGame, Game};

use crate::disk::{Disk, user_folders};
use crate::window::{Title, Window};
use crate::{cli, desktop, terminal};

type OpenFrontend = dyn FnMut(&str, Size) -> Result<Box<dyn Frontend>, FrontendError>;

/// The whole `main` of one game: every command, without the `GAME` argument.
pub fn main<G: Game>() -> ExitCode {
    Program::of::<G>().main()
}

/// Games with a command line round them. [`main`] is the short way to make and run one.
pub struct Program {
    pub(crate) name: &'static str,
    pub(crate) games: Vec<AnyGame>,
    /// Whether commands take a `GAME` argument.
    pub(crate) names_games: bool,
    /// Whether its command is that of the process, so that starting this executable again leads here.
    pub(crate) is_whole_process: bool,
    pub(crate) folders: Folders,
    pub(crate) disk: Disk,
    pub(crate) look: Look,
    /// What it plays when it is given no command. With `None`, it opens the launcher.
    pub(crate) first_game: Option<PlayRequest>,
    title: Option<&'static str>,
    icon: Option<&'static [u8]>,
    /// Another frontend may keep a time of its own, which a thread would race.
    lends_threads: bool,
    open_frontend: Box<OpenFrontend>,
}

impl Program {
    /// A program whose commands name one of `games`. Its own `name` is that of its folders too.
    pub fn new(name: &'static str, games: &[AnyGame]) -> Self {
        Self {
            name,
            games: games.to_vec(),
            names_games: true,
            is_whole_process: false,
            folders: user_folders(name),
            disk: Disk::default(),
            look: Look::new(),
            first_game: None,
            title: None,
            icon: None,
            lends_threads: true,
            open_frontend: Box::new(desktop::open),
        }
    }

    /// A program of one game, which its commands do not name.
    pub fn of<G: Game>() -> Self {
        Self { names_games: false, ..Self::new(G::ABOUT.name, &[AnyGame::of::<G>()]) }
    }

    /// The same, keeping its settings and replays in `folder` and not among the user's own.
    pub fn home(self, folder: impl Into<PathBuf>) -> Self {
        Self { folders: Folders::within(folder.into()), ..self }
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

    /// The same, with the bytes of an image file as its window's icon. The `winit` window shows it.
    pub fn icon(self, image: &'static [u8]) -> Self {
        Self { icon: Some(image), ..self }
    }

    /// The same, with another frontend than the desktop. `open` is given a title and a size.
    pub fn frontend(
        self,
        open: impl FnMut(&str, Size) -> Result<Box<dyn Frontend>, FrontendError> + 'static,
    ) -> Self {
        Self { open_frontend: Box::new(open), lends_threads: false, ..self }
    }

    /// Runs the command that the process was started with.
    ///
    /// `verify` starts this executable again for each file, so whatever `main` does before this call
    /// is then done again.
    pub fn main(self) -> ExitCode {
        self.run(std::env::args_os().skip(1))
    }

    /// Runs one command, such as `["verify", "a.replay"]`. It prints its own results and errors.
    ///
    /// Unless these are the process's own arguments, `verify` works on threads, as
    /// [`verify_files`](dacapo_replay::verify_files) does.
    pub fn run(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        let arguments: Vec<_> = arguments.into_iter().map(Into::into).collect();
        self.is_whole_process = std::env::args_os().skip(1).eq(arguments.iter().cloned());
        cli::run(&mut self, arguments.into_iter()).into()
    }

    /// Opens a window, at first for a `game` if there is one. The error says that there is no display.
    pub(crate) fn open_window(&mut self, game: Option<&str>, size: Size) -> Result<Window, String> {
        let title = Title { program: self.name, fixed: self.title };
        let mut frontend = (self.open_frontend)(&title.of(game), size)
            .map_err(|cause| format!("there is no display for a window ({cause})"))?;
        match self.icon.map(Image::decode) {
            Some(Ok(icon)) => frontend.set_icon(&icon),
            Some(Err(cause)) => terminal::warn(format!("the icon cannot be read: {cause}")),
            None => {}
        }
        Ok(Window { frontend, title })
    }

    /// The same. If there can be no window, the error says what to do `instead`.
    pub(crate) fn need_window(
        &mut self,
        game: Option<&str>,
        size: Size,
        instead: &str,
    ) -> Result<Window, Error> {
        self.open_window(game, size)
            .map_err(|no_display| Error::new(format!("{no_display}; {instead}")))
    }

    /// The disk, the terminal and threads, as the screens and the readers of content use them.
    pub(crate) fn platform(&self) -> Platform {
        let Folders { config, data } = &self.folders;
        let platform = Platform::new(self.disk.clone())
            .with_folders(config, data)
            .with_notices(terminal::tell);
        let platform = desktop::lend_to(platform);
        if !self.lends_threads {
            return platform;
        }
        // If there is no thread to be had, the screen that wanted the work says so.
        platform.with_threads(|work| _ = std::thread::Builder::new().spawn(work))
    }
}
