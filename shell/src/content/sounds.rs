//! The recordings of one run, within limits on them all.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Once;

use dacapo_media::task::Progress;
use dacapo_media::{Desk, Recording, SoundFile, SoundFont};
use dacapo_sim::Asset;
use dacapo_sim::sound::Sample;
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

/// Samples are decoded whole. One may last this long,
const SAMPLE_SECONDS_MAX: u64 = 60;
/// and all together may have this many values, which take 240 MB.
const SAMPLE_VALUES_MAX: u64 = 60_000_000;

/// What a run plays.
#[derive(Default)]
pub struct Sounds {
    music: Vec<(Asset, SoundFile<'static>)>,
    samples: Vec<(Asset, Recording)>,
    /// The samples that the game has listed, whether or not they could be loaded.
    listed: Vec<Asset>,
}

/// The files that a game has listed in its `samples`.
#[derive(Default)]
pub struct ListedSamples(Vec<Asset>);

/// What the recordings that have been opened add up to.
#[derive(Clone, Debug, Default)]
pub struct SoundBudget {
    bytes: usize,
    seconds: u64,
    sample_values: u64,
}

impl AssetPaths {
    /// Opens the recordings that a run plays. One that is missing is a warning, and silence.
    pub async fn sounds(&self, list: &AssetList, progress: &Progress) -> Sounds {
        let mut budget = SoundBudget::default();
        let mut sounds = Sounds { listed: list.samples.clone(), ..Sounds::default() };
        for asset in distinct(&list.recordings, list) {
            match self.open_sound(asset, list, &mut budget, progress).await {
                Ok(file) => sounds.music.push((asset.clone(), file)),
                Err(why) => self.warn_of_silence(asset, &why),
            }
        }
        for asset in distinct(&list.samples, list) {
            let file = self.open_sound(asset, list, &mut budget, progress).await;
            match file.and_then(|file| budget.decode_sample(&file)) {
                Ok(recording) => sounds.samples.push((asset.clone(), recording)),
                Err(why) => self.warn_of_silence(asset, &why),
            }
        }
        sounds
    }

    async fn open_sound(
        &self,
        asset: &Asset,
        list: &AssetList,
        budget: &mut SoundBudget,
        progress: &Progress,
    ) -> Result<SoundFile<'static>, String> {
        budget.open(self.bytes_of(asset, &list.game)?.into(), progress).await
    }

    fn warn_of_silence(&self, asset: &Asset, why: &str) {
        self.platform.warn(format!("{} is silent: {why}", Printable(asset.name())));
    }
}

fn distinct<'a>(assets: &'a [Asset], list: &AssetList) -> Vec<&'a Asset> {
    let mut seen = BTreeSet::new();
    assets.iter().filter(|asset| list.may_find(asset) && seen.insert(asset.hash())).collect()
}

impl Sounds {
    pub fn give_to(self, desk: &mut Desk) -> ListedSamples {
        desk.set_sound_files(self.music);
        desk.set_samples(self.samples);
        ListedSamples(self.listed)
    }
}

impl ListedSamples {
    /// Warns, once in all, if a game plays a sample that it has not listed.
    pub fn check(&self, played: impl IntoIterator<Item = Sample>, platform: &Platform) {
        static ONCE: Once = Once::new();
        let is_listed = |sample: Sample| self.0.iter().any(|it| it.hash() == sample.file_hash);
        if !played.into_iter().all(is_listed) {
            ONCE.call_once(|| {
                platform.warn("a sample is silent: the game's `samples` does not list its file");
            });
        }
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

    fn decode_sample(&mut self, file: &SoundFile<'_>) -> Result<Recording, String> {
        let values = self.sample_values + file.frames() * file.channels() as u64;
        if file.frames() > SAMPLE_SECONDS_MAX * u64::from(file.rate()) {
            return Err("a sample may last a minute; play a longer recording as music".into());
        } else if values > SAMPLE_VALUES_MAX {
            return Err("the limit for all samples together is ten minutes of 48 kHz stereo".into());
        }
        self.sample_values = values;
        catching_panics(|| Recording::of(file))
    }

    fn check(&self) -> Result<(), String> {
        let fits = self.bytes <= BYTES_MAX && self.seconds <= SECONDS_MAX;
        fits.then_some(())
            .ok_or_else(|| "the limits for all recordings together are six hours and 1 GiB".into())
    }
}
