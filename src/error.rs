//! How a command fails.

use std::fmt::Display;
use std::path::Path;

use dacapo_replay::{Crash, Fault, Verdict};

use crate::words::{describe, shown};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What to tell the user, and the exit code.
#[derive(Debug)]
pub struct Error {
    /// Empty if there is nothing to say.
    pub message: String,
    pub code: u8,
}

/// Puts a file's name in front of an error.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl Error {
    /// Wrong usage, or a file that cannot be used.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), code: Verdict::Unreadable.exit_code() }
    }

    pub fn of_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", shown(path)))
    }

    fn in_file(self, path: &Path) -> Self {
        Self { code: self.code, ..Self::of_file(path, self.message) }
    }
}

impl<T, E: Into<Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().in_file(path))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        // Only `verify` tells one kind of bad file from another by its exit code.
        let error = Self::new(describe(&fault));
        match fault.verdict() {
            Verdict::Crashed => Self { code: Verdict::Crashed.exit_code(), ..error },
            _ => error,
        }
    }
}

impl From<Crash> for Error {
    fn from(crash: Crash) -> Self {
        Fault::from(crash).into()
    }
}
