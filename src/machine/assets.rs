//! Finds the files that content names, and looks nowhere but in the folders that it is given.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Once;

use dacapo_media::{Atlas, Image, Recording, listen};
use dacapo_sim::host::{Heard, Host};
use dacapo_sim::picture::{Item, Shape, Size, Sprite};
use dacapo_sim::text::Printable;
use dacapo_sim::{Asset, Invalid, Picture, Run};

use super::input::quietly;
use super::terminal::warn;
use super::{Folders, read};

/// The places where assets may be.
#[derive(Clone, Debug)]
pub struct Shelves {
    folders: Vec<PathBuf>,
    played: PathBuf,
    /// The content's file, and those that it has asked for.
    opened: Vec<PathBuf>,
}

impl Shelves {
    /// The folder of `file`, then `extra`, then the files that the user has played.
    pub fn new(file: Option<&Path>, extra: Option<&Path>, user: &Folders) -> Self {
        let beside = file.map(|file| Path::new(".").join(file).with_file_name(""));
        let folders = beside.into_iter().chain(extra.map(Into::into)).collect();
        Self { folders, played: user.played(), opened: Vec::new() }
    }

    /// Decodes the recordings that a run plays. One that is missing is a warning, and silence.
    pub fn recordings(&self, run: &dyn Run) -> Vec<(Asset, Recording)> {
        self.decode_all(run, run.assets(), "is silent", |bytes| {
            quietly(|| Recording::decode(bytes))
        })
    }

    /// Packs the sprites that a run shows. A sheet that is missing is a warning, and a placeholder.
    pub fn atlas(&self, run: &dyn Run) -> Atlas {
        let decode = |bytes: &[u8]| quietly(|| Image::decode(bytes));
        let (sprites, sheets) =
            (run.sprites(), self.decode_all(run, sheets(run), "is not shown", decode));
        let sheet_of =
            |sprite: &Sprite| sheets.iter().find(|it| it.0 == sprite.sheet).map(|it| &it.1);
        let found = sprites.iter().filter_map(|sprite| Some((sprite, sheet_of(sprite)?)));
        found.clone().filter_map(|(sprite, sheet)| overhang(sprite, sheet.size())).for_each(warn);
        Atlas::pack(found)
    }

    fn decode_all<T>(
        &self,
        run: &dyn Run,
        assets: Vec<Asset>,
        loss: &str,
        decode: impl Fn(&[u8]) -> Result<T, String>,
    ) -> Vec<(Asset, T)> {
        let game = *run.game().about();
        let decode = |asset: Asset| {
            let built_in = game.files.iter().chain(game.assets).map(|file| file.bytes.to_vec());
            let on_disk = self.paths(&asset).flat_map(|path| read(&path));
            let found = built_in.chain(on_disk).find(|bytes| is_asset(&asset, bytes));
            let missing = "the file that was played is not here; give its folder with --assets";
            let decoded = found.ok_or_else(|| missing.to_owned()).and_then(|bytes| decode(&bytes));
            let decoded = decoded
                .inspect_err(|why| warn(format!("{} {loss}: {why}", Printable(asset.name()))));
            Some((asset, decoded.ok()?))
        };
        assets.into_iter().filter_map(decode).collect()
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

    pub fn note_source(&mut self, path: &Path) {
        self.opened.push(path.into());
    }

    /// The files that a run was made from or may play, which no output may replace.
    pub fn sources(&self, run: &dyn Run) -> Vec<PathBuf> {
        let assets = [run.assets(), sheets(run)].concat();
        assets.iter().flat_map(|asset| self.paths(asset)).chain(self.opened.clone()).collect()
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
        self.folders.iter().filter(move |_| stays_inside(name)).filter_map(move |folder| {
            let folder = folder.canonicalize().ok()?;
            let path = folder.join(name).canonicalize().ok()?;
            (path.starts_with(&folder) && path.is_file()).then_some(path)
        })
    }
}

impl Host for Shelves {
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        Invalid::when(!stays_inside(name), "a file must be beside this one, or in a folder below")?;
        let missing = || Invalid("there is no such file beside this one, or under --assets".into());
        let path = self.find(name).next().ok_or_else(missing)?;
        read(self.opened.push_mut(path)).map_err(|error| Invalid(error.to_string()))
    }

    fn listen(&mut self, bytes: &[u8]) -> Result<Heard, Invalid> {
        let recording = quietly(|| Recording::decode(bytes)).map_err(Invalid)?;
        if recording.lost_frames() > 0 {
            let seconds = recording.lost_frames() as f64 / f64::from(recording.rate());
            warn(format!("the recording is damaged or cut short: {seconds:.2} s of it are lost"));
        }
        Ok(listen(&recording))
    }

    fn measure(&mut self, bytes: &[u8]) -> Result<Size, Invalid> {
        quietly(|| Image::decode(bytes)).map(|image| image.size()).map_err(Invalid)
    }
}

/// Warns, once in all, if a picture shows a sprite that its game has not `listed`.
pub fn warn_of_unlisted(picture: &Picture, listed: &[Sprite]) {
    static ONCE: Once = Once::new();
    let is_unlisted = |item: &Item| match item.shape {
        Shape::Sprite { sprite, .. } => listed.iter().all(|it| it.id() != sprite),
        _ => false,
    };
    if !ONCE.is_completed() && picture.items().iter().any(is_unlisted) {
        ONCE.call_once(|| warn("a sprite is not shown: the game's `sprites` does not list it"));
    }
}

/// What to say, if a sprite is not wholly on its sheet.
fn overhang(Sprite { sheet, crop }: &Sprite, Size { width, height }: Size) -> Option<String> {
    let name = Printable(sheet.name());
    (crop.x.saturating_add(crop.width) > width || crop.y.saturating_add(crop.height) > height)
        .then(|| format!("a sprite reaches past the edge of {name}, which is {width} by {height}"))
}

/// Each sheet that a run's sprites are on, once. One that was missing when it was read has no bytes.
fn sheets(run: &dyn Run) -> Vec<Asset> {
    let sheets: BTreeSet<_> = run.sprites().into_iter().map(|sprite| sprite.sheet).collect();
    sheets.into_iter().filter(|sheet| !is_asset(sheet, &[])).collect()
}

fn stays_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn is_asset(asset: &Asset, bytes: &[u8]) -> bool {
    Asset::new(asset.name(), bytes) == *asset
}

#[test]
fn a_sprite_may_reach_the_edge_of_its_sheet_but_not_past_it() {
    let said = |[x, y, width, height]: [u16; 4]| {
        let crop = dacapo_sim::picture::Crop { x, y, width, height };
        overhang(&Sprite { sheet: Asset::new("a.png", b"?"), crop }, Size { width: 8, height: 4 })
    };
    assert_eq!(said([2, 1, 6, 3]), None);
    for crop in [[3, 1, 6, 3], [2, 1, 6, 4], [u16::MAX, 0, 2, 1]] {
        assert_eq!(said(crop).unwrap(), "a sprite reaches past the edge of a.png, which is 8 by 4");
    }
}
