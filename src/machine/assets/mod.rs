//! Finds the files that content names, and looks nowhere but in the folders that it is given.

mod sounds;
mod sprites;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use dacapo_media::ImageHeader;
use dacapo_sim::host::{Heard, Host};
use dacapo_sim::picture::Size;
use dacapo_sim::{Asset, Invalid, Run};
use sounds::Listener;
pub use sprites::warn_of_unlisted;
use sprites::{PixelBudget, sheets};

use super::input::quietly;
use super::{Folders, read};

/// The places where assets may be.
#[derive(Clone, Debug)]
pub struct Shelves {
    folders: Vec<PathBuf>,
    played: PathBuf,
    /// The content's own file.
    source: Option<PathBuf>,
    /// Each place where a file that the content has asked for is, or would be.
    asked: BTreeSet<PathBuf>,
    listener: Listener,
    pixels: PixelBudget,
}

impl Shelves {
    /// The folder of `file`, then `extra`, then the files that the user has played.
    pub fn new(file: Option<&Path>, extra: Option<&Path>, user: &Folders) -> Self {
        let beside = file.map(|file| Path::new(".").join(file).with_file_name(""));
        let folders = beside.into_iter().chain(extra.map(Into::into)).collect();
        let (source, asked, listener, pixels) = Default::default();
        Self { folders, played: user.played(), source, asked, listener, pixels }
    }

    /// Makes ready for the content in a file to be read, as if for the first time.
    pub fn begin_reading(&mut self, source: &Path) {
        self.source = Some(source.into());
        (self.asked, self.listener, self.pixels) = Default::default();
    }

    /// The content's file, and the places of those that it has asked for.
    pub fn consulted(&self) -> impl Iterator<Item = &PathBuf> {
        self.source.iter().chain(&self.asked)
    }

    /// Notes where a run's assets are, so that its replay finds them wherever it is moved.
    pub fn remember(&self, run: &dyn Run) {
        for asset in [run.assets(), sheets(run)].concat() {
            let Some(path) = self.find(asset.name()).next() else { continue };
            let Some(path) = path.to_str() else { continue };
            // At worst, `--assets` will be needed.
            let _ = fs::create_dir_all(&self.played)
                .and_then(|()| fs::write(self.note_of(&asset), path));
        }
    }

    /// The files that a run was made from or may play, which no output may replace.
    pub fn sources(&self, run: &dyn Run) -> Vec<PathBuf> {
        let assets = [run.assets(), sheets(run)].concat();
        assets.iter().flat_map(|asset| self.paths(asset)).chain(self.consulted().cloned()).collect()
    }

    /// The very bytes that a run was played with.
    fn bytes_of(&self, asset: &Asset, run: &dyn Run) -> Result<Vec<u8>, String> {
        let game = *run.game().about();
        let built_in = game.files.iter().chain(game.assets).map(|file| file.bytes.to_vec());
        let on_disk = self.paths(asset).flat_map(|path| read(&path));
        let found = built_in.chain(on_disk).find(|bytes| is_asset(asset, bytes));
        let missing = "the file that was played is not here; give its folder with --assets";
        found.ok_or_else(|| missing.into())
    }

    fn paths(&self, asset: &Asset) -> impl Iterator<Item = PathBuf> {
        let played = fs::read_to_string(self.note_of(asset)).map(PathBuf::from);
        self.find(asset.name()).chain(played.into_iter().filter(|path| path.is_file()))
    }

    fn note_of(&self, asset: &Asset) -> PathBuf {
        self.played.join(format!("{:016x}", asset.hash()))
    }

    /// The files of this name. Neither `..` nor a link leads out of a folder.
    fn find(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let inside = self.folders.iter().filter(move |_| stays_inside(name));
        let inside = inside.filter_map(move |folder| {
            let folder = folder.canonicalize().ok()?;
            let path = folder.join(name).canonicalize().ok()?;
            (path.starts_with(&folder) && path.is_file()).then_some(path)
        });
        // The user chose the content's own file, so it may be a link, or have a name that is no text.
        let is_named = move |path: &&PathBuf| {
            path.is_file() && path.file_name().is_some_and(|own| own.to_string_lossy() == name)
        };
        inside.chain(self.source.iter().filter(is_named).flat_map(fs::canonicalize))
    }
}

impl Host for Shelves {
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        Invalid::when(!stays_inside(name), "a file must be beside this one, or in a folder below")?;
        self.asked.extend(self.folders.iter().map(|folder| folder.join(name)));
        let missing = || Invalid("there is no such file beside this one, or under --assets".into());
        let path = self.find(name).next().ok_or_else(missing)?;
        read(&path).map_err(|error| Invalid(error.to_string()))
    }

    fn listen(&mut self, bytes: &[u8]) -> Result<Heard, Invalid> {
        self.listener.listen(bytes).map_err(Invalid)
    }

    fn measure(&mut self, bytes: &[u8]) -> Result<Size, Invalid> {
        self.pixels.measure(bytes).map_err(Invalid)
    }

    fn measure_as_stored(&mut self, bytes: &[u8]) -> Option<Size> {
        quietly(|| ImageHeader::read(bytes)).ok().map(|header| header.stored_size())
    }
}

fn stays_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn is_asset(asset: &Asset, bytes: &[u8]) -> bool {
    Asset::new(asset.name(), bytes) == *asset
}
