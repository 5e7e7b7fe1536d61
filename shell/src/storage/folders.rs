//! Where in its storage a program keeps a player's things.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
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

    pub fn save_file(&self, game: &str) -> PathBuf {
        self.data.join(format!("{game}.save"))
    }

    /// Holds a file for each online match that a process is playing, or has died in.
    pub fn tickets(&self) -> PathBuf {
        self.data.join("tickets")
    }

    /// Holds a file for each song or level that has been played, named by the content's hash.
    pub fn history(&self) -> PathBuf {
        self.data.join("history")
    }

    /// Holds a file for each asset that has been played: its name is the hash, its text the path.
    pub fn played(&self) -> PathBuf {
        self.data.join("played")
    }
}
