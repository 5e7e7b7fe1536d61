//! PNG and JPEG files, decoded.

use std::io::Cursor;

use dacapo_sim::picture::Size;
use png::{ColorType, Transformations};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Pixels of 8-bit red, green, blue and straight alpha. Gamma and colour profiles are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<[u8; 4]>,
}

/// Why a file cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// It is some other kind of file.
    #[error("this is not a PNG or JPEG file")]
    NotAnImage,
    /// It passes [`Image::SIDE_MAX`].
    #[error("it is {0} by {1} pixels, and the limit is 4096 a side")]
    TooLarge(usize, usize),
    /// It begins as one, and then makes no sense.
    #[error("the image is damaged: {0}")]
    Damaged(String),
}

impl Image {
    /// The most pixels along a side. A larger image is refused by its header.
    pub const SIDE_MAX: usize = 4096;

    /// Decodes a file.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::decode_png(bytes),
            [0xff, 0xd8, ..] => Self::decode_jpeg(bytes),
            _ => Err(ImageError::NotAnImage),
        }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    fn decode_png(bytes: &[u8]) -> Result<Self, ImageError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let header = decoder.read_header_info().map_err(damaged)?;
        let size = checked(header.width as usize, header.height as usize)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let pixels = match reader.next_frame(&mut samples).map_err(damaged)?.color_type {
            ColorType::GrayscaleAlpha => {
                samples.as_chunks().0.iter().map(|&[v, a]| [v, v, v, a]).collect()
            }
            _ => samples.as_chunks().0.to_vec(),
        };
        Self::whole(size, pixels)
    }

    fn decode_jpeg(bytes: &[u8]) -> Result<Self, ImageError> {
        let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
        let options = options.set_max_width(1 << 16).set_max_height(1 << 16).set_strict_mode(true);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        let size = checked(width, height)?;
        let samples = decoder.decode().map_err(damaged)?;
        Self::whole(size, samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect())
    }

    fn whole(size: Size, pixels: Vec<[u8; 4]>) -> Result<Self, ImageError> {
        let is_whole = pixels.len() == usize::from(size.width) * usize::from(size.height);
        is_whole
            .then_some(Self { size, pixels })
            .ok_or_else(|| damaged("its pixels do not fit its size"))
    }
}

fn checked(width: usize, height: usize) -> Result<Size, ImageError> {
    let fits = width.max(height) <= Image::SIDE_MAX;
    fits.then_some(Size::new(width as u16, height as u16))
        .ok_or(ImageError::TooLarge(width, height))
}

fn damaged(cause: impl ToString) -> ImageError {
    ImageError::Damaged(cause.to_string().trim().into())
}
