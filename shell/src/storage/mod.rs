//! `Storage`: where settings, replays, high scores and a player's own files are kept.

mod folders;
mod memory;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use dacapo_replay::ReadSeek;
pub use folders::Folders;
pub use memory::MemoryStorage;

use crate::error::Error;

/// Files by their paths: on a disk, in a browser, or [in memory](MemoryStorage).
pub trait Storage: Send + Sync {
    /// A whole file. One that is not there is [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// A file to move about in. The default reads all of it.
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(io::Cursor::new(self.read(path)?)))
    }

    /// `None` unless there is an ordinary file at `path`.
    fn info(&self, path: &Path) -> Option<FileInfo>;

    /// The paths of the files and folders that are directly in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Writes or replaces a file, all of it or none, and makes the folders that it needs.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error>;

    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Creates a file for a replay of `game`, usually in `folder`, under a name that is free. The game
    /// writes to it twice a second, so a write should not wait.
    fn create_replay(&self, folder: &Path, game: &str) -> Result<NewReplay, Error>;

    /// The one true path of a file or folder, with no links or `.` in it. The default is for storage
    /// that has no links.
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        Some(memory::plain(path))
    }
}

/// What [`Storage`] knows of a file without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileInfo {
    /// In bytes.
    pub length: u64,
    /// When it was last written, since any fixed moment. It is compared, and given to the host
    /// [to be written as a date](crate::Platform::with_dates).
    pub changed: Duration,
}

/// A replay's file, which is still empty.
pub struct NewReplay {
    pub(crate) path: PathBuf,
    pub(crate) writer: Box<dyn Write + Send>,
}

impl FileInfo {
    /// A file of this `length`, which was last `changed` then.
    pub fn new(length: u64, changed: Duration) -> Self {
        Self { length, changed }
    }
}

impl NewReplay {
    /// The file at `path`. The `writer` is flushed once, when the replay is complete.
    pub fn new(path: PathBuf, writer: impl Write + Send + 'static) -> Self {
        Self { path, writer: Box::new(writer) }
    }
}

/// `a.replay` if that is free, else the first of `a-2.replay`, `a-3.replay`, ... that is.
pub fn numbered(path: &Path, is_free: impl Fn(&Path) -> bool) -> PathBuf {
    let with_number = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let mut paths = std::iter::once(path.to_owned()).chain((2..u32::MAX).map(with_number));
    paths.find(|path| is_free(path)).unwrap_or_else(|| path.into())
}
