//! Opens the images that a map uses, and cuts sprites from them.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::Cursor;

use dacapo_sim::picture::{Crop, Size, Sprite};
use dacapo_sim::{Asset, ContentError, Source};

use super::place::Place;
use crate::tiles::limits::{SIDE_MAX, SPRITES_MAX};
use crate::tiles::tile::Art;
use crate::tiles::validate::at_most;

const IMAGES_MAX: usize = 4096;
/// Of all their files together.
const BYTES_MAX: usize = 1 << 30;
/// The most pixels that are searched for a transparent colour: once as they are decoded, and again for
/// each tile that has them.
const KEYED_PIXELS_MAX: usize = 1 << 26;

/// An `image` element.
pub struct NamedImage {
    pub path: String,
    pub place: Place,
    /// The width and the height that the element gives, or zeros.
    pub stated_size: [i64; 2],
}

/// An image is opened when a tile or a layer first needs it, so those of unused tiles may be missing.
pub struct Images<'a, 'b> {
    source: &'a mut Source<'b>,
    named: Vec<NamedImage>,
    /// By their paths and transparent colours.
    open: BTreeMap<(String, Option<[u8; 3]>), Sheet>,
    bytes: usize,
    sprites: usize,
    keyed_pixels: usize,
}

struct Sheet {
    asset: Asset,
    size: Size,
    /// Whether each pixel has the transparent colour, row by row, if the image has such a colour.
    is_clear: Option<Vec<bool>>,
}

impl<'a, 'b> Images<'a, 'b> {
    pub fn new(named: Vec<NamedImage>, source: &'a mut Source<'b>) -> Self {
        Self { source, named, open: BTreeMap::new(), bytes: 0, sprites: 0, keyed_pixels: 0 }
    }

    /// Cuts from an image the crop that `choose` gives for its size. There is none if that gives none, or
    /// one that is not all in the image.
    pub fn cut(
        &mut self,
        image: &tiled::Image,
        choose: impl FnOnce(Size) -> Option<Crop>,
    ) -> Result<Option<Art>, ContentError> {
        let index = image.source.to_str().and_then(|name| name.parse::<usize>().ok());
        let Some(named) = index.and_then(|index| self.named.get(index)) else { return Ok(None) };
        let color = image.transparent_colour.map(|color| [color.red, color.green, color.blue]);
        let key = (named.path.clone(), color);
        let check = |count, limit, things| {
            at_most(count, limit, things).map_err(|why| named.place.error(why))
        };
        if !self.open.contains_key(&key) {
            check(self.open.len() + 1, IMAGES_MAX, "images")?;
            let (path, bytes) = named.place.open(&named.path, self.source)?;
            self.bytes += bytes.len();
            check(self.bytes, BYTES_MAX, "bytes of images")?;
            let sheet = Sheet::read(path, &bytes, color);
            let sheet = sheet.map_err(|why| named.place.error(format_args!("`{path}` {why}")))?;
            named.warn_if_resized(sheet.size, self.source);
            self.keyed_pixels += sheet.is_clear.as_ref().map_or(0, Vec::len);
            self.open.insert(key.clone(), sheet);
        }
        let sheet = &self.open[&key];
        let Some(crop) = choose(sheet.size).filter(|crop| sheet.holds(*crop)) else {
            return Ok(None);
        };
        let crops = match &sheet.is_clear {
            Some(is_clear) => {
                self.keyed_pixels += usize::from(crop.width) * usize::from(crop.height);
                let things = "pixels to search for a transparent colour";
                check(self.keyed_pixels, KEYED_PIXELS_MAX, things)?;
                opaque_parts(is_clear, sheet.size.width.into(), crop)
            }
            None => [crop].into(),
        };
        self.sprites += crops.len();
        let things = "sprites; a transparent colour cuts a tile into many, which alpha does not";
        check(self.sprites, SPRITES_MAX, things)?;
        let parts = crops.into_iter().map(|crop| Sprite { sheet: sheet.asset.clone(), crop });
        Ok(Some(Art { crop, parts: parts.collect() }))
    }
}

impl NamedImage {
    fn warn_if_resized(&self, Size { width, height }: Size, source: &mut Source<'_>) {
        let Self { path, place, stated_size: [stated_width, stated_height] } = self;
        if *stated_width != 0 && self.stated_size != [width, height].map(i64::from) {
            let warning = format_args!(
                "`{path}` was {stated_width} by {stated_height} and is now {width} by {height}, so \
                 its tiles may have moved; open the map in Tiled and save it"
            );
            place.warn(source, warning);
        }
    }
}

impl Sheet {
    fn read(path: &str, bytes: &[u8], color: Option<[u8; 3]>) -> Result<Self, String> {
        let size = measure(bytes)?;
        let is_clear = color.map(|color| pixels_with(color, bytes, size)).transpose()?;
        Ok(Self { asset: Asset::new(path, bytes), size, is_clear })
    }

    fn holds(&self, crop: Crop) -> bool {
        let fits =
            |start: u16, length: u16, room| length > 0 && start.saturating_add(length) <= room;
        fits(crop.x, crop.width, self.size.width) && fits(crop.y, crop.height, self.size.height)
    }
}

/// It asks no host, so that a map is the same with one and without.
fn measure(bytes: &[u8]) -> Result<Size, String> {
    let size = imagesize::blob_size(bytes).map_err(|_| "is not a PNG, JPEG or Aseprite image")?;
    let side = |pixels| u16::try_from(pixels).ok().filter(|side| (1..=SIDE_MAX).contains(side));
    let wrong =
        || format!("is {} by {}, and a side must be from 1 to {SIDE_MAX}", size.width, size.height);
    let sides = side(size.width).zip(side(size.height));
    sides.map(|(width, height)| Size::new(width, height)).ok_or_else(wrong)
}

/// Whether each pixel of an image of this size has a colour.
fn pixels_with(color: [u8; 3], bytes: &[u8], size: Size) -> Result<Vec<bool>, String> {
    let failure = |why| format!("has a transparent colour, which needs a valid PNG file: {why}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(failure)?;
    let channels = reader.output_color_type().0.samples();
    // The decoder refuses a buffer that is too small for the image.
    let mut pixels = alloc::vec![0; usize::from(size.width) * usize::from(size.height) * channels];
    reader.next_frame(&mut pixels).map_err(failure)?;
    let has_color = |pixel: &[u8]| match *pixel {
        [red, green, blue, ..] => [red, green, blue] == color,
        _ => [pixel[0]; 3] == color,
    };
    Ok(pixels.chunks_exact(channels).map(has_color).collect())
}

/// Rectangles that cover the pixels of a crop that are not clear. Each is a run of such pixels in a row,
/// and goes down as far as the rows below have the same run.
fn opaque_parts(is_clear: &[bool], stride: usize, crop: Crop) -> Vec<Crop> {
    let mut parts: Vec<Crop> = Vec::new();
    // The parts that reach the row above, by their left ends and their widths.
    let mut above = BTreeMap::new();
    for y in crop.y..crop.y + crop.height {
        let row = &is_clear[usize::from(y) * stride + usize::from(crop.x)..][..crop.width.into()];
        let mut here = BTreeMap::new();
        let mut x = crop.x;
        for run in row.chunk_by(PartialEq::eq) {
            let width = run.len() as u16;
            if !run[0] {
                let index = above.remove(&(x, width)).unwrap_or_else(|| {
                    parts.push(Crop { x, y, width, height: 0 });
                    parts.len() - 1
                });
                parts[index].height += 1;
                here.insert((x, width), index);
            }
            x += width;
        }
        if parts.len() > SPRITES_MAX {
            // The map will be refused.
            break;
        }
        above = here;
    }
    parts
}
