//! `Disk`: the storage of the screens, in the user's folders.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use dacapo_replay::ReadSeek;
use dacapo_shell::internal::{Folders, InFile, Result};
use dacapo_shell::{FileInfo, NewReplay, Storage};
use directories::ProjectDirs;

use super::input::read;
use super::output::Output;

/// Clones share the choice of where to record.
#[derive(Clone, Default)]
pub struct Disk {
    chosen: Arc<Mutex<Option<RecordTarget>>>,
}

/// Where the user has asked for the first replay to go. Later ones are numbered after it.
struct RecordTarget {
    output: Output,
    is_used: bool,
}

impl Disk {
    pub fn record_to(&self, output: Output) {
        *self.chosen.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(RecordTarget { output, is_used: false });
    }
}

impl Storage for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read(path)
    }

    /// A replay is read from several places at once, which a pipe cannot be.
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        Ok(Box::new(BufReader::new(File::open(path)?)))
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        let file = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let changed =
            file.modified().ok().and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
        Some(FileInfo::new(file.len(), changed.unwrap_or_default()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        Ok(paths.filter(|path| path.is_file() || path.is_dir()).collect())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(path.with_file_name("")).in_file(path)?;
        Output::new(path, true, &[])?.write_bytes(bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_replay(&self, folder: &Path, game: &str) -> Result<NewReplay> {
        let output = match &mut *self.chosen.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(RecordTarget { output, is_used: true }) => output.successor(),
            Some(RecordTarget { output, is_used }) => {
                *is_used = true;
                output.clone()
            }
            None => new_replay(folder, game)?,
        };
        output.create_replay()
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }
}

/// `DACAPO_HOME` if that is set, else the system's usual places.
pub fn user_folders(program: &str) -> Folders {
    let chosen = std::env::var_os("DACAPO_HOME").filter(|folder| !folder.is_empty());
    match (chosen, ProjectDirs::from("", "", program)) {
        (Some(folder), _) => Folders::within(folder.into()),
        (None, Some(usual)) => {
            Folders { config: usual.config_dir().into(), data: usual.data_dir().into() }
        }
        (None, None) => Folders::within(format!(".{program}").into()),
    }
}

/// A free path for a replay in a folder, such as `pulse-2030-01-31-180500.replay`, by UTC.
pub fn new_replay(folder: &Path, stem: &str) -> Result<Output> {
    fs::create_dir_all(folder).in_file(folder)?;
    let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    let now = now.to_string().replace('T', "-").replace([':', 'Z'], "");
    Ok(Output::like(&folder.join(format!("{stem}-{now}.replay"))))
}
