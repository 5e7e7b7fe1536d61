//! The songs and levels that have been played. A replay holds its content, but not the name of the file.

use std::path::{Path, PathBuf};

use dacapo_replay::ContentHash;
use dacapo_sim::Run;

use crate::platform::Platform;

/// It is stored as two lines of text.
#[derive(Debug, PartialEq, Eq)]
pub struct Played {
    pub game: String,
    /// A file's whole path, or the name of a built-in one.
    pub file: PathBuf,
}

impl Played {
    /// Notes that a run's content came from `file`.
    pub fn note(run: &dyn Run, file: &Path, platform: &Platform) {
        let whole = platform.storage.resolve(file).filter(|it| platform.is_file(it));
        if let Some(file) = whole.as_deref().unwrap_or(file).to_str() {
            let text = format!("{}\n{file}", run.game().about().name);
            // At worst, the launcher does not list it.
            let _ =
                platform.storage.write(&path_of(ContentHash::of(run), platform), text.as_bytes());
        }
    }

    pub fn of_content(hash: ContentHash, platform: &Platform) -> Option<Self> {
        Self::read(&path_of(hash, platform), platform)
    }

    /// The latest first. A file is there once for each content that it has had.
    pub fn all(platform: &Platform) -> impl Iterator<Item = Self> {
        let notes = platform.latest_in(&platform.folders.history()).into_iter();
        notes.filter_map(|(path, _)| Self::read(&path, platform))
    }

    fn read(path: &Path, platform: &Platform) -> Option<Self> {
        let text = String::from_utf8(platform.storage.read(path).ok()?).ok()?;
        let (game, file) = text.split_once('\n')?;
        Some(Self { game: game.into(), file: file.into() })
    }
}

fn path_of(hash: ContentHash, platform: &Platform) -> PathBuf {
    platform.folders.history().join(&hash.to_string()[..16])
}
