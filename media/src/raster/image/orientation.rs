//! A camera stores an image as its sensor lay, and notes in an EXIF tag how to turn it.

use dacapo_sim::picture::Size;
use exif::{In, Tag};

/// How a stored image is set upright: rows become columns first, and then it is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    swaps_axes: bool,
    mirrors_x: bool,
    mirrors_y: bool,
}

impl Orientation {
    /// With no tag that can be read, an image is upright already.
    pub fn of_exif(exif: Option<&[u8]>) -> Self {
        let code = exif.and_then(code).unwrap_or(1);
        Self {
            swaps_axes: matches!(code, 5..=8),
            mirrors_x: matches!(code, 2 | 3 | 6 | 7),
            mirrors_y: matches!(code, 3 | 4 | 7 | 8),
        }
    }

    /// The upright size from the stored one, or the other way round.
    pub fn turned(self, size: Size) -> Size {
        if self.swaps_axes { Size::new(size.height, size.width) } else { size }
    }

    /// Where a stored pixel goes, among the pixels of an upright image of this size.
    pub fn upright_index(self, x: usize, y: usize, upright: Size) -> usize {
        let (width, height) = (usize::from(upright.width), usize::from(upright.height));
        let (x, y) = if self.swaps_axes { (y, x) } else { (x, y) };
        let column = if self.mirrors_x { width - 1 - x } else { x };
        let row = if self.mirrors_y { height - 1 - y } else { y };
        row * width + column
    }

    pub fn set_upright(self, stored: Vec<[u8; 4]>, upright: Size) -> Vec<[u8; 4]> {
        if self == Self::default() {
            return stored;
        }
        let stored_width = usize::from(self.turned(upright).width);
        let mut pixels = vec![[0; 4]; stored.len()];
        for (index, pixel) in stored.into_iter().enumerate() {
            pixels[self.upright_index(index % stored_width, index / stored_width, upright)] = pixel;
        }
        pixels
    }
}

fn code(exif: &[u8]) -> Option<u32> {
    /// All that a JPEG can hold. Tags can share their bytes, so more could cost a great deal to read.
    const BYTES_MAX: usize = 1 << 16;

    let exif = exif[..exif.len().min(BYTES_MAX)].to_vec();
    // Programs that edit a photo often break tags that are of no concern here.
    let read = exif::Reader::new().continue_on_error(true).read_raw(exif);
    let tags = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    tags.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)
}
