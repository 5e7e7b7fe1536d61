//! How a screen or a command fails.

use std::fmt::{self, Display};
use std::path::Path;

use dacapo_replay::{Crash, Fault, Verdict};

use crate::words::{describe, shown};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What has gone wrong, in words for the player.
#[derive(Debug)]
#[non_exhaustive]
pub struct Error {
    /// It is empty if there is nothing to say.
    pub message: String,
    /// What a process that ends over it should exit with.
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

    /// An error that ends a process with this exit `code`.
    pub fn with_code(message: impl Display, code: u8) -> Self {
        Self { message: message.to_string(), code }
    }

    /// The same as [`new`](Self::new), with a file's name in front.
    pub fn of_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", shown(path)))
    }

    fn in_file(self, path: &Path) -> Self {
        Self { code: self.code, ..Self::of_file(path, self.message) }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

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
