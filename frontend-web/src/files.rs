//! `PageFiles`: the storage of the screens, which the page's script holds and keeps in IndexedDB.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use dacapo_shell::internal::numbered;
use dacapo_shell::{Error, FileInfo, NewReplay, Storage};

use crate::browser;

/// The folder of the settings, replays and scores. The player's own files are beside it, so that a
/// message names them as they were dropped. `files.js` knows this name too.
pub const PROFILE: &str = ".profile";

pub struct PageFiles;

/// A replay that is being recorded. Each write is stored by itself, so that a closed tab loses little.
struct Appender(String);

/// A path as the script has it.
pub fn key_of(path: &Path) -> String {
    PageFiles.resolve(path).unwrap_or_default().to_string_lossy().into()
}

impl Storage for PageFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        browser::read(&key_of(path)).ok_or_else(no_such_file)
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        let key = key_of(path);
        let changed = Duration::from_millis(browser::changed_at_ms(&key)? as u64);
        Some(FileInfo::new(browser::length_of(&key)? as u64, changed))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(browser::list(&key_of(folder)).into_iter().map(PathBuf::from).collect())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        browser::write(&key_of(path), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        browser::remove(&key_of(path)).then_some(()).ok_or_else(no_such_file)
    }

    fn create_replay(&self, folder: &Path, game: &str) -> Result<NewReplay, Error> {
        let usual = folder.join(format!("{game}-{}.replay", browser::now_for_file_name()));
        let path = numbered(&usual, |path| self.info(path).is_none());
        let appender = Appender(key_of(&path));
        Ok(NewReplay::new(path, appender))
    }
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        browser::append(&self.0, bytes.into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        browser::join(&self.0);
        Ok(())
    }
}

fn no_such_file() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}
