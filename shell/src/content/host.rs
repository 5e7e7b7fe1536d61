//! `ContentHost`: the host that a game's content reader asks for files, image sizes and what it can hear.
//!
//! A reader cannot be paused, and listening to a song can take half a minute. So the first time that a
//! reader asks about a recording it is refused, the recording is listened to in slices, and the reader
//! is run again.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use dacapo_media::ImageHeader;
use dacapo_media::task::Progress;
use dacapo_sim::host::{Heard, Host};
use dacapo_sim::picture::Size;
use dacapo_sim::{Invalid, state};

use super::paths::AssetPaths;
use super::sounds::SoundBudget;
use super::sprites::{PixelBudget, catching_panics};

pub struct ContentHost<'a> {
    paths: &'a mut AssetPaths,
    /// The content's own file.
    own: &'a [u8],
    /// The file that the reader was last given, by its hash.
    last_file: Option<(u64, PathBuf)>,
    /// The recordings that have been asked about, by their hashes.
    heard: BTreeMap<u64, Result<Heard, String>>,
    pending: BTreeMap<u64, PendingRecording>,
    sounds: SoundBudget,
    pixels: PixelBudget,
}

/// Where to find a recording again. One that is large must not be in memory twice.
enum PendingRecording {
    Own,
    File(PathBuf),
    Copy(Vec<u8>),
}

impl<'a> ContentHost<'a> {
    pub fn new(paths: &'a mut AssetPaths, own: &'a [u8]) -> Self {
        Self {
            paths,
            own,
            last_file: None,
            heard: BTreeMap::new(),
            pending: BTreeMap::new(),
            sounds: SoundBudget::default(),
            pixels: PixelBudget::default(),
        }
    }

    /// Whether the reader has been told all that it asked.
    pub fn is_complete(&self) -> bool {
        self.pending.is_empty()
    }

    /// Listens to what the reader has asked about, and makes ready to run it again.
    pub async fn catch_up(&mut self, progress: &Progress) {
        self.pixels = PixelBudget::default();
        while let Some((hash, recording)) = self.pending.pop_first() {
            let heard = self.hear(recording, progress).await;
            self.heard.insert(hash, heard);
        }
    }

    async fn hear(
        &mut self,
        recording: PendingRecording,
        progress: &Progress,
    ) -> Result<Heard, String> {
        let platform = &self.paths.platform;
        let bytes: Cow<'_, [u8]> = match recording {
            PendingRecording::Own => self.own.into(),
            PendingRecording::File(path) => {
                platform.storage.read(&path).map_err(|it| it.to_string())?.into()
            }
            PendingRecording::Copy(bytes) => bytes.into(),
        };
        let file = self.sounds.open(bytes, progress).await?;
        if file.lost_frames() > 0 {
            let seconds = file.lost_frames() as f64 / f64::from(file.rate());
            platform.warn(format!(
                "the recording is damaged or cut short: {seconds:.2} s of it are lost"
            ));
        }
        Ok(file.listen_in_slices(progress).await)
    }
}

impl Host for ContentHost<'_> {
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        let (path, bytes) = self.paths.read(name)?;
        self.last_file = Some((state::hash(&bytes), path));
        Ok(bytes)
    }

    fn listen(&mut self, bytes: &[u8]) -> Result<Heard, Invalid> {
        let hash = state::hash(bytes);
        if let Some(heard) = self.heard.get(&hash) {
            return heard.clone().map_err(Invalid);
        }
        self.pending.entry(hash).or_insert_with(|| match &self.last_file {
            _ if bytes == self.own => PendingRecording::Own,
            Some((last, path)) if *last == hash => PendingRecording::File(path.clone()),
            _ => PendingRecording::Copy(bytes.into()),
        });
        Err(Invalid("it has not been listened to yet".into()))
    }

    fn measure(&mut self, bytes: &[u8]) -> Result<Size, Invalid> {
        self.pixels.measure(bytes).map_err(Invalid)
    }

    fn measure_as_stored(&mut self, bytes: &[u8]) -> Option<Size> {
        catching_panics(|| ImageHeader::read(bytes)).ok().map(|header| header.stored_size())
    }
}
