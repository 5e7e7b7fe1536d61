//! The recordings of one run, within limits on them all.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use dacapo_media::task::Progress;
use dacapo_media::{SoundFile, SoundFont};
use dacapo_sim::Asset;
use dacapo_sim::text::Printable;

use super::assets::AssetList;
use super::paths::AssetPaths;
use super::sprites::catching_panics;
use crate::error::{Error, InFile};
use crate::platform::Platform;

/// The files stay in memory while they play,
const BYTES_MAX: usize = 1 << 30;
/// and each is decoded once through when it is opened.
const SECONDS_MAX: u64 = 6 * 3600;

/// What the recordings that have been opened add up to.
#[derive(Clone, Debug, Default)]
pub struct SoundBudget {
    bytes: usize,
    seconds: u64,
}

impl AssetPaths {
    /// Opens the recordings that a run plays. One that is missing is a warning, and silence.
    pub async fn sound_files(
        &self,
        list: &AssetList,
        progress: &Progress,
    ) -> Vec<(Asset, SoundFile<'static>)> {
        let mut budget = SoundBudget::default();
        let mut seen = BTreeSet::new();
        let mut files = Vec::new();
        for asset in &list.recordings {
            if !seen.insert(asset.hash()) {
                continue;
            }
            let open =
                async { budget.open(self.bytes_of(asset, &list.game)?.into(), progress).await };
            match open.await {
                Ok(file) => files.push((asset.clone(), file)),
                Err(why) => {
                    self.platform.warn(format!("{} is silent: {why}", Printable(asset.name())));
                }
            }
        }
        files
    }
}

pub fn read_soundfont(path: &Path, platform: &Platform) -> Result<SoundFont, Error> {
    let bytes = platform.storage.read(path).in_file(path)?;
    catching_panics(|| SoundFont::read(&bytes)).map_err(|cause| Error::of_file(path, cause))
}

impl SoundBudget {
    pub async fn open<'a>(
        &mut self,
        bytes: Cow<'a, [u8]>,
        progress: &Progress,
    ) -> Result<SoundFile<'a>, String> {
        self.bytes = self.bytes.saturating_add(bytes.len());
        self.check()?;
        let file = SoundFile::open_in_slices(bytes, progress).await.map_err(|it| it.to_string())?;
        self.seconds += file.frames() / u64::from(file.rate());
        self.check().map(|()| file)
    }

    fn check(&self) -> Result<(), String> {
        let fits = self.bytes <= BYTES_MAX && self.seconds <= SECONDS_MAX;
        fits.then_some(())
            .ok_or_else(|| "the limits for all recordings together are six hours and 1 GiB".into())
    }
}
