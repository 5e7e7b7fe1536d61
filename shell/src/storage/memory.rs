//! `MemoryStorage`: files that last as long as the program.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{FileInfo, NewReplay, Storage, numbered};
use crate::error::Error;

/// Storage in memory, for tests and for hosts with nowhere to save. Clones share its files.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<Files>>);

#[derive(Debug, Default)]
struct Files {
    by_path: BTreeMap<PathBuf, File>,
    /// It stands in for a clock.
    writes: u64,
}

#[derive(Debug, Default)]
struct File {
    bytes: Vec<u8>,
    last_write: u64,
}

struct Appender {
    storage: MemoryStorage,
    path: PathBuf,
}

impl MemoryStorage {
    /// Storage with no files.
    pub fn new() -> Self {
        Self::default()
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files {
    fn change(&mut self, path: &Path) -> &mut Vec<u8> {
        self.writes += 1;
        let file = self.by_path.entry(plain(path)).or_default();
        file.last_write = self.writes;
        &mut file.bytes
    }
}

impl Storage for MemoryStorage {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.files().by_path.get(&plain(path)).map(|file| file.bytes.clone());
        bytes.ok_or_else(no_such_file)
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        let files = self.files();
        let file = files.by_path.get(&plain(path))?;
        Some(FileInfo::new(file.bytes.len() as u64, Duration::from_nanos(file.last_write)))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let files = self.files();
        let folder = plain(folder);
        let below = files.by_path.keys().filter_map(|path| path.strip_prefix(&folder).ok());
        let names: BTreeSet<_> = below.filter_map(|path| path.iter().next()).collect();
        Ok(names.into_iter().map(|name| folder.join(name)).collect())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        bytes.clone_into(self.files().change(path));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files().by_path.remove(&plain(path)).map(drop).ok_or_else(no_such_file)
    }

    fn create_replay(&self, folder: &Path, game: &str) -> Result<NewReplay, Error> {
        let mut files = self.files();
        let usual = plain(&folder.join(format!("{game}.replay")));
        let path = numbered(&usual, |path| !files.by_path.contains_key(path));
        files.change(&path);
        Ok(NewReplay::new(path.clone(), Appender { storage: self.clone(), path }))
    }
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.storage.files().change(&self.path).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A path without any `.` in it.
pub fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

fn no_such_file() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}
