//! Finds the files that content names, and looks nowhere but in the folders that it is given.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use dacapo_sim::{About, Asset, Invalid, Run};

use crate::platform::Platform;

/// The places where assets may be.
#[derive(Clone, Debug)]
pub struct AssetPaths {
    pub platform: Platform,
    folders: Vec<PathBuf>,
    /// The content's own file.
    source: Option<PathBuf>,
    /// Each place where a file that the content has asked for is, or would be.
    asked: BTreeSet<PathBuf>,
}

impl AssetPaths {
    /// The folder of `file`, then `extra`, then the files that the user has played.
    pub fn new(file: Option<&Path>, extra: Option<&Path>, platform: &Platform) -> Self {
        let beside = file.map(|file| Path::new(".").join(file).with_file_name(""));
        let folders = beside.into_iter().chain(extra.map(Into::into)).collect();
        Self { platform: platform.clone(), folders, source: None, asked: BTreeSet::new() }
    }

    /// Makes ready for the content in a file to be read, as if for the first time.
    pub(super) fn begin_reading(&mut self, source: &Path) {
        self.source = Some(source.into());
        self.asked.clear();
    }

    /// The content's file, and the places of those that it has asked for.
    pub(super) fn consulted(&self) -> impl Iterator<Item = &PathBuf> {
        self.source.iter().chain(&self.asked)
    }

    /// The path and the bytes of a file that content names.
    pub fn read(&mut self, name: &str) -> Result<(PathBuf, Vec<u8>), Invalid> {
        Invalid::when(!stays_inside(name), "a file must be beside this one, or in a folder below")?;
        self.asked.extend(self.folders.iter().map(|folder| folder.join(name)));
        let missing = || Invalid("there is no such file beside this one, or under --assets".into());
        let path = self.find(name).next().ok_or_else(missing)?;
        let bytes =
            self.platform.storage.read(&path).map_err(|error| Invalid(error.to_string()))?;
        Ok((path, bytes))
    }

    /// Notes where a run's assets are, so that its replay finds them wherever it is moved.
    pub fn remember(&self, run: &dyn Run) {
        for asset in assets_of(run) {
            let Some(path) = self.find(asset.name()).next() else { continue };
            if let Some(text) = path.to_str()
                && self.played_at(&asset).as_ref() != Some(&path)
            {
                // At worst, `--assets` will be needed.
                let _ = self.platform.storage.write(&self.note_of(&asset), text.as_bytes());
            }
        }
    }

    /// The files that a run was made from or may play, which no output may replace.
    pub fn sources(&self, run: &dyn Run) -> Vec<PathBuf> {
        let assets = assets_of(run);
        assets.iter().flat_map(|asset| self.paths(asset)).chain(self.consulted().cloned()).collect()
    }

    /// The run's recordings, pictures and fonts that are not to be found.
    #[cfg(feature = "online")]
    pub fn missing(&self, run: &dyn Run) -> Vec<Asset> {
        let game = *run.game().about();
        assets_of(run).into_iter().filter(|asset| self.bytes_of(asset, &game).is_err()).collect()
    }

    /// Notes where an `asset` is, if it is this file under whatever name, or lies beside it under its own.
    #[cfg(feature = "online")]
    pub fn adopt(&self, asset: &Asset, file: &Path) -> bool {
        let storage = &self.platform.storage;
        let beside = Self::new(Some(file), None, &self.platform);
        let mut places = storage.resolve(file).into_iter().chain(beside.find(asset.name()));
        let found =
            places.find(|path| storage.read(path).is_ok_and(|bytes| is_asset(asset, &bytes)));
        let text = found.as_deref().and_then(Path::to_str);
        text.is_some_and(|text| storage.write(&self.note_of(asset), text.as_bytes()).is_ok())
    }

    /// The very bytes that a run of `game` was played with.
    pub(super) fn bytes_of(&self, asset: &Asset, game: &About) -> Result<Vec<u8>, String> {
        let built_in = game.files.iter().chain(game.assets).map(|file| file.bytes.to_vec());
        let stored = self.paths(asset).flat_map(|path| self.platform.storage.read(&path));
        let found = built_in.chain(stored).find(|bytes| is_asset(asset, bytes));
        let missing = "the file that was played is not here; give its folder with --assets";
        found.ok_or_else(|| missing.into())
    }

    fn paths(&self, asset: &Asset) -> impl Iterator<Item = PathBuf> {
        let played = self.played_at(asset).filter(|path| self.platform.is_file(path));
        self.find(asset.name()).chain(played)
    }

    fn played_at(&self, asset: &Asset) -> Option<PathBuf> {
        let note = self.platform.storage.read(&self.note_of(asset)).ok()?;
        String::from_utf8(note).ok().map(PathBuf::from)
    }

    fn note_of(&self, asset: &Asset) -> PathBuf {
        self.platform.folders.played().join(format!("{:016x}", asset.hash()))
    }

    /// The files of this name. Neither `..` nor a link leads out of a folder.
    fn find(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let Platform { storage, .. } = &self.platform;
        let inside = self.folders.iter().filter(move |_| stays_inside(name));
        let inside = inside.filter_map(move |folder| {
            let folder = storage.resolve(folder)?;
            let path = storage.resolve(&folder.join(name))?;
            (path.starts_with(&folder) && self.platform.is_file(&path)).then_some(path)
        });
        // The user chose the content's own file, so it may be a link, or have a name that is no text.
        let is_named = move |path: &&PathBuf| {
            self.platform.is_file(path)
                && path.file_name().is_some_and(|own| own.to_string_lossy() == name)
        };
        inside.chain(self.source.iter().filter(is_named).filter_map(|path| storage.resolve(path)))
    }
}

/// A run's recordings and fonts, and each sheet that its sprites are on.
fn assets_of(run: &dyn Run) -> BTreeSet<Asset> {
    let sheets = run.sprites().into_iter().map(|sprite| sprite.sheet);
    let fonts = run.typefaces().into_iter().map(|typeface| typeface.file().clone());
    sheets
        .filter(|sheet| !is_missing(sheet))
        .chain(fonts)
        .chain(run.assets())
        .chain(run.sample_files())
        .collect()
}

/// A sheet that was missing when the content was read has no bytes.
pub fn is_missing(sheet: &Asset) -> bool {
    is_asset(sheet, &[])
}

fn is_asset(asset: &Asset, bytes: &[u8]) -> bool {
    Asset::new(asset.name(), bytes) == *asset
}

fn stays_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}
