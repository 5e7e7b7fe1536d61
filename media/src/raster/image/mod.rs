//! PNG, JPEG and Aseprite files, decoded.

mod aseprite;
mod orientation;

use std::io::Cursor;

use dacapo_sim::picture::{AsepriteOutline, Size};
use orientation::Orientation;
use png::{ColorType, Transformations};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Pixels of 8-bit red, green, blue and straight alpha, turned as the file's EXIF tag asks. Gamma and
/// colour profiles are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<[u8; 4]>,
    orientation: Orientation,
    is_flawed: bool,
}

/// What a file says of its image before any of it is decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageHeader {
    stored_size: Size,
    orientation: Orientation,
}

/// Why a file cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// It is some other kind of file.
    #[error("this is not a PNG, JPEG or Aseprite file")]
    NotAnImage,
    /// It passes [`Image::SIDE_MAX`].
    #[error("it is {0} by {1} pixels, and the limit is 4096 a side")]
    TooLarge(usize, usize),
    /// It begins as one, and then makes no sense.
    #[error("the image is damaged: {0}")]
    Damaged(String),
    /// It is a JPEG of a kind that is not read, such as a lossless one or one of 12 bits.
    #[error("this is a damaged or rare kind of JPEG, which must be converted")]
    RareKind,
    /// It is an Aseprite file that passes a limit, or has something that is not read.
    #[error("{0}")]
    Unsupported(String),
}

impl Image {
    /// The most pixels along a side. A larger image is refused by its header.
    pub const SIDE_MAX: usize = 4096;

    /// Decodes a file. An Aseprite file gives one image with all of its frames in rows.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let header = ImageHeader::read(bytes)?;
        let (stored, is_flawed) = if is_png(bytes) {
            (png_pixels(bytes)?, false)
        } else if is_jpeg(bytes) {
            jpeg_pixels(bytes)?
        } else {
            (aseprite::pixels(bytes)?, false)
        };
        let size = header.size();
        let orientation = header.orientation;
        if stored.len() != usize::from(size.width) * usize::from(size.height) {
            return Err(ImageError::Damaged("its pixels do not fit its size".into()));
        }
        Ok(Self { size, pixels: orientation.set_upright(stored, size), orientation, is_flawed })
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Whether its file has stray or missing bytes. Any part that was lost is grey.
    pub fn is_flawed(&self) -> bool {
        self.is_flawed
    }

    /// Its width and height before it was turned.
    pub fn stored_size(&self) -> Size {
        self.orientation.turned(self.size)
    }

    /// Beyond its edges, it is clear.
    pub(super) fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        let width = usize::from(self.size.width);
        self.pixels.get(y * width + x).filter(|_| x < width).copied().unwrap_or_default()
    }

    /// A pixel by its place before the image was turned, which must be inside it.
    pub(super) fn stored_pixel(&self, x: usize, y: usize) -> [u8; 4] {
        self.pixels[self.orientation.upright_index(x, y, self.size)]
    }
}

impl ImageHeader {
    /// Reads the beginning of a file.
    pub fn read(bytes: &[u8]) -> Result<Self, ImageError> {
        if is_png(bytes) {
            let mut decoder = png::Decoder::new(Cursor::new(bytes));
            let header = decoder.read_header_info().map_err(|_| damaged())?;
            let stored_size = checked(header.width as usize, header.height as usize)?;
            let reader = decoder.read_info().map_err(|_| damaged())?;
            let orientation = Orientation::of_exif(reader.info().exif_metadata.as_deref());
            Ok(Self { stored_size, orientation })
        } else if is_jpeg(bytes) {
            let mut decoder = jpeg_decoder(bytes, false);
            decoder.decode_headers().map_err(in_plain_words)?;
            let (width, height) = decoder.dimensions().unwrap_or_default();
            let orientation = Orientation::of_exif(decoder.exif().map(Vec::as_slice));
            Ok(Self { stored_size: checked(width, height)?, orientation })
        } else if AsepriteOutline::is_of(bytes) {
            let stored_size = aseprite::outline(bytes)?.sheet_size();
            Ok(Self { stored_size, orientation: Orientation::of_exif(None) })
        } else {
            Err(ImageError::NotAnImage)
        }
    }

    /// The width and height of the image as it is shown.
    pub fn size(&self) -> Size {
        self.orientation.turned(self.stored_size)
    }

    /// Its width and height before it is turned.
    pub fn stored_size(&self) -> Size {
        self.stored_size
    }
}

fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// An Aseprite file begins with its length, which may look like the mark of a JPEG.
fn is_jpeg(bytes: &[u8]) -> bool {
    crate::decoders::has_all() && bytes.starts_with(b"\xff\xd8") && !AsepriteOutline::is_of(bytes)
}

fn png_pixels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, ImageError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(|_| damaged())?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    Ok(match reader.next_frame(&mut samples).map_err(|_| damaged())?.color_type {
        ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[v, a]| [v, v, v, a]).collect()
        }
        _ => samples.as_chunks().0.to_vec(),
    })
}

/// Also says whether the file is flawed. The lenient decoder never tells, so the strict one goes first.
fn jpeg_pixels(bytes: &[u8]) -> Result<(Vec<[u8; 4]>, bool), ImageError> {
    let strictly = jpeg_decoder(bytes, true).decode();
    let is_flawed = strictly.is_err();
    let samples =
        strictly.or_else(|_| jpeg_decoder(bytes, false).decode()).map_err(in_plain_words)?;
    Ok((samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(), is_flawed))
}

fn jpeg_decoder(bytes: &[u8], is_strict: bool) -> JpegDecoder<Cursor<&[u8]>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(1 << 16).set_max_height(1 << 16).set_strict_mode(is_strict);
    JpegDecoder::new_with_options(Cursor::new(bytes), options)
}

fn checked(width: usize, height: usize) -> Result<Size, ImageError> {
    let fits = width.max(height) <= Image::SIDE_MAX;
    fits.then_some(Size::new(width as u16, height as u16))
        .ok_or(ImageError::TooLarge(width, height))
}

fn in_plain_words(error: DecodeErrors) -> ImageError {
    match error {
        DecodeErrors::Unsupported(_) | DecodeErrors::SofError(_) => ImageError::RareKind,
        _ => damaged(),
    }
}

fn damaged() -> ImageError {
    ImageError::Damaged("it is cut short, or its bytes make no sense".into())
}
