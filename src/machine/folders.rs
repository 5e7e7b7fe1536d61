//! Where a program keeps a user's things.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use directories::ProjectDirs;

use super::Output;
use crate::error::{InFile, Result};

#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// `DACAPO_HOME` if that is set, else the system's usual places.
    pub fn of_user(program: &str) -> Self {
        let chosen = std::env::var_os("DACAPO_HOME").filter(|folder| !folder.is_empty());
        match (chosen, ProjectDirs::from("", "", program)) {
            (Some(folder), _) => Self::within(folder.into()),
            (None, Some(usual)) => {
                Self { config: usual.config_dir().into(), data: usual.data_dir().into() }
            }
            (None, None) => Self::within(format!(".{program}").into()),
        }
    }

    pub fn within(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    pub fn best(&self) -> PathBuf {
        self.data.join("best")
    }

    /// Holds a file for each asset that has been played: its name is the hash, its text the path.
    pub fn played(&self) -> PathBuf {
        self.data.join("played")
    }

    /// A free path for a replay, such as `replays/pulse-2030-01-31-180500.replay`, by UTC.
    pub fn new_replay(&self, stem: &str) -> Result<Output> {
        let folder = self.replays();
        fs::create_dir_all(&folder).in_file(&folder)?;
        let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
        let now = now.to_string().replace('T', "-").replace([':', 'Z'], "");
        Ok(Output::like(&folder.join(format!("{stem}-{now}.replay"))))
    }

    /// The replays that are kept here, the newest first.
    pub fn recent_replays(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.replays()).into_iter().flatten().flatten();
        let mut replays: Vec<_> = entries
            .map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path()))
            .filter(|(_, path)| path.is_file() && path.extension().is_some_and(|it| it == "replay"))
            .collect();
        replays.sort();
        replays.into_iter().rev().map(|(_, path)| path).collect()
    }
}
