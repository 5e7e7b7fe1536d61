//! The sprites and fonts of one run, within limits on them all.

use std::collections::BTreeMap;
use std::sync::Once;

use dacapo_media::task::Progress;
use dacapo_media::{Atlas, Image, ImageHeader};
use dacapo_replay::guarded;
use dacapo_sim::picture::{Shape, Size, Sprite};
use dacapo_sim::text::Printable;
use dacapo_sim::{Asset, Picture, Tick};

use super::assets::{AssetList, Graphics};
use super::paths::{AssetPaths, is_missing};
use crate::platform::Platform;

/// The most pixels that are decoded for one run: those of 32 images of the largest size.
const SHEET_PIXELS_MAX: usize = 540_000_000;

const TYPEFACES_MAX: usize = 16;

/// Counts the pixels of images by their headers, before they are decoded.
#[derive(Clone, Debug, Default)]
pub struct PixelBudget(usize);

impl AssetPaths {
    /// Packs the sprites that a run shows, with one sheet in memory at a time. Each that must be a
    /// placeholder is a warning.
    pub async fn atlas(&self, list: &AssetList, progress: &Progress) -> Atlas {
        let mut atlas = Atlas::default();
        let mut budget = PixelBudget::default();
        let mut sheets = sprites_by_sheet(&list.graphics.sprites);
        sheets.retain(|sheet, _| list.may_find(sheet));
        let total = sheets.len() as u64;
        for (done, (sheet, sprites)) in (0..).zip(sheets) {
            progress.pause("Loading the pictures", done, total).await;
            let name = Printable(sheet.name());
            let decode = |bytes: Vec<u8>| budget.decode(&bytes, &sprites, &atlas);
            match self.bytes_of(&sheet, &list.game).and_then(decode) {
                Ok(image) => {
                    for warning in pack(&sprites, &image, &mut atlas) {
                        self.platform.warn(format!("{name} {warning}"));
                    }
                }
                Err(why) => self.platform.warn(format!("{name} is not shown: {why}")),
            }
        }
        self.add_typefaces(list, &mut atlas, progress).await;
        atlas
    }

    async fn add_typefaces(&self, list: &AssetList, atlas: &mut Atlas, progress: &Progress) {
        let typefaces = &list.graphics.typefaces;
        for (done, typeface) in typefaces.iter().filter(|it| list.may_find(it.file())).enumerate() {
            progress.pause("Loading the fonts", done as u64, typefaces.len() as u64).await;
            let added = if done < TYPEFACES_MAX {
                let bytes = self.bytes_of(typeface.file(), &list.game);
                bytes.and_then(|bytes| catching_panics(|| atlas.add_typeface(typeface, &bytes)))
            } else {
                Err(format!("the limit is {TYPEFACES_MAX} fonts"))
            };
            if let Err(why) = added {
                let name = Printable(typeface.file().name());
                self.platform.warn(format!("a built-in font stands in for {name}: {why}"));
            }
        }
    }
}

impl PixelBudget {
    /// An image's size. It is also decoded, to find any damage, unless it will not be shown anyway.
    pub fn measure(&mut self, bytes: &[u8]) -> Result<Size, String> {
        let size = catching_panics(|| ImageHeader::read(bytes))?.size();
        if self.spend(size) {
            catching_panics(|| Image::decode(bytes))?;
        }
        Ok(size)
    }

    fn decode(&mut self, bytes: &[u8], sprites: &[Sprite], atlas: &Atlas) -> Result<Image, String> {
        if !sprites.iter().any(|sprite| atlas.has_room(sprite)) {
            Err(no_room())
        } else if self.spend(catching_panics(|| ImageHeader::read(bytes))?.size()) {
            catching_panics(|| Image::decode(bytes))
        } else {
            let millions = SHEET_PIXELS_MAX / 1_000_000;
            Err(format!("the limit for all images together is {millions} million pixels"))
        }
    }

    /// Says whether the limit still holds.
    fn spend(&mut self, Size { width, height }: Size) -> bool {
        self.0 = self.0.saturating_add(usize::from(width) * usize::from(height));
        self.0 <= SHEET_PIXELS_MAX
    }
}

/// Adds the sprites of one sheet, and returns what there is to say about it.
fn pack(sprites: &[Sprite], sheet: &Image, atlas: &mut Atlas) -> Vec<String> {
    let mut warnings = Vec::new();
    if sheet.is_flawed() {
        warnings.push("has stray or missing bytes; any part that is lost is grey".into());
    }
    let Size { width, height } = sheet.size();
    let mut beyond = sprites.iter().filter(|sprite| !fits(sprite, sheet.size())).peekable();
    if beyond.peek().is_some() {
        warnings.push(if beyond.all(|sprite| fits(sprite, sheet.stored_size())) {
            format!(
                "is shown on its side, since a sprite does not fit its upright {width} by {height}"
            )
        } else {
            format!("is {width} by {height}, and a sprite reaches past its edge")
        });
    }
    sprites.iter().for_each(|sprite| atlas.add(sprite, sheet));
    if !sprites.iter().all(|sprite| atlas.has_room(sprite)) {
        warnings.push(format!("is not all shown: {}", no_room()));
    }
    warnings
}

fn no_room() -> String {
    let millions = Atlas::PIXELS_MAX / 1_000_000;
    format!("the limit for all sprites together is {millions} million pixels")
}

fn fits(Sprite { crop, .. }: &Sprite, Size { width, height }: Size) -> bool {
    crop.x.saturating_add(crop.width) <= width && crop.y.saturating_add(crop.height) <= height
}

impl Graphics {
    /// Warns, once in all, if a picture has a sprite or a font that its game has not listed.
    pub fn check(&self, picture: &Picture, platform: &Platform) {
        static ONCE: Once = Once::new();
        if ONCE.is_completed() {
            return;
        }
        let warning = picture.items().iter().find_map(|item| match item.shape {
            Shape::Sprite { sprite, .. } if !self.sprite_ids.contains(&sprite) => {
                Some("a sprite is not shown: the game's `sprites` does not list it")
            }
            Shape::Text { style, .. } => {
                let typeface = style.typeface?;
                let is_unlisted = self.typefaces.iter().all(|it| it.id() != typeface);
                is_unlisted.then_some("a font is not used: the game's `typefaces` does not list it")
            }
            _ => None,
        });
        if let Some(warning) = warning {
            ONCE.call_once(|| platform.warn(warning));
        }
    }
}

/// Runs a decoder, which turns a panic on a damaged file into an error, without the panic's message.
pub fn catching_panics<T, E: ToString>(decode: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let decoded = guarded(Tick::ZERO, decode).map_err(|crash| crash.to_string())?;
    decoded.map_err(|error| error.to_string())
}

/// A sheet that was missing when the content was read is left out.
fn sprites_by_sheet(sprites: &[Sprite]) -> BTreeMap<Asset, Vec<Sprite>> {
    let mut sheets = BTreeMap::<_, Vec<_>>::new();
    for sprite in sprites.iter().filter(|sprite| !is_missing(&sprite.sheet)).cloned() {
        sheets.entry(sprite.sheet.clone()).or_default().push(sprite);
    }
    sheets
}

#[test]
fn a_sprite_may_reach_the_edge_of_its_sheet_but_not_past_it() {
    let fits = |[x, y, width, height]: [u16; 4]| {
        let crop = dacapo_sim::picture::Crop { x, y, width, height };
        fits(&Sprite { sheet: Asset::new("a.png", b"?"), crop }, Size { width: 8, height: 4 })
    };
    assert!(fits([2, 1, 6, 3]));
    assert_eq!([[3, 1, 6, 3], [2, 1, 6, 4], [u16::MAX, 0, 2, 1]].map(fits), [false; 3]);
}
