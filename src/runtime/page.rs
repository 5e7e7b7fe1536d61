//! A `Program` as a web page, which has no command line, folders or window of its own.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use dacapo_frontend_web::Site;

use crate::program::{OpenFrontend, Program};

pub struct Runtime;

impl Runtime {
    pub fn new(_: &str) -> Self {
        Self
    }

    pub fn with_home(self, _: PathBuf) -> Self {
        self
    }

    pub fn with_frontend(self, _: Box<OpenFrontend>) -> Self {
        self
    }
}

pub fn run(program: Program, _: Vec<OsString>) -> ExitCode {
    let Program {
        name,
        title,
        icon,
        games,
        look,
        first_game,
        room_server,
        open_rooms,
        runtime: Runtime,
        ..
    } = program;
    Site {
        name,
        title: title.unwrap_or(name),
        icon,
        games,
        look,
        first_game,
        room_server,
        open_rooms,
    }
    .offer();
    ExitCode::SUCCESS
}
