//! A `Program` as a process: its command line, its folders and its window.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use dacapo_media::Image;
use dacapo_shell::internal::Folders;
use dacapo_shell::{Error, Platform};
use dacapo_sim::picture::Size;

use crate::disk::{Disk, user_folders};
#[cfg(feature = "online")]
use crate::network::SystemNetwork;
use crate::program::{OpenFrontend, Program};
use crate::window::{Title, Window};
use crate::{cli, desktop, terminal};

/// What a program has of the machine that it runs on.
pub struct Runtime {
    /// Whether its command is that of the process, so that starting this executable again leads here.
    pub is_whole_process: bool,
    pub folders: Folders,
    pub disk: Disk,
    /// Another frontend may keep a time of its own, which a thread would race.
    lends_threads: bool,
    open_frontend: Box<OpenFrontend>,
}

impl Runtime {
    pub fn new(program: &str) -> Self {
        Self {
            is_whole_process: false,
            folders: user_folders(program),
            disk: Disk::default(),
            lends_threads: true,
            open_frontend: Box::new(desktop::open),
        }
    }

    pub fn with_home(self, folder: PathBuf) -> Self {
        Self { folders: Folders::within(folder), ..self }
    }

    pub fn with_frontend(self, open_frontend: Box<OpenFrontend>) -> Self {
        Self { open_frontend, lends_threads: false, ..self }
    }
}

pub fn run(mut program: Program, arguments: Vec<OsString>) -> ExitCode {
    program.runtime.is_whole_process = std::env::args_os().skip(1).eq(arguments.iter().cloned());
    cli::run(&mut program, arguments.into_iter()).into()
}

impl Program {
    /// Opens a window, at first for a `game` if there is one. The error says that there is no display.
    pub(crate) fn open_window(&mut self, game: Option<&str>, size: Size) -> Result<Window, String> {
        let title = Title { program: self.name, fixed: self.title };
        let mut frontend = (self.runtime.open_frontend)(&title.of(game), size)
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

    #[cfg(feature = "online")]
    pub(crate) fn network(&self) -> SystemNetwork {
        SystemNetwork { room_server: self.room_server }
    }

    /// The disk, the terminal and threads, as the screens and the readers of content use them.
    pub(crate) fn platform(&self) -> Platform {
        let Folders { config, data } = &self.runtime.folders;
        let platform = Platform::new(self.runtime.disk.clone())
            .with_folders(config, data)
            .with_notices(terminal::tell);
        let platform = desktop::lend_to(platform);
        #[cfg(feature = "online")]
        let platform = platform.with_network(self.network());
        if !self.runtime.lends_threads {
            return platform;
        }
        // If there is no thread to be had, the screen that wanted the work says so.
        platform.with_threads(|work| _ = std::thread::Builder::new().spawn(work))
    }
}
