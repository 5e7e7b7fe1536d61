//! The framing of an Aseprite file: its size, and its frames with their chunks.
//!
//! The rules may depend on tags and frame times, so they are read here, where there is no `std`. The
//! pixels are decoded by `dacapo-media`, into a sheet that has the frames in rows.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::content::ContentError;
use crate::math::Size;
use crate::picture::Crop;

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;
const FRAMES_MAX: u16 = 4096;
/// Content stores where each frame is in the sheet, so this can never change.
const SHEET_SIDE_MAX: u16 = 4096;

/// What can be known of an Aseprite file without decoding any of it.
pub struct AsepriteOutline<'a> {
    /// Of one frame.
    pub size: Size,
    /// How long each frame is shown. There is at least one.
    pub frame_millis: Vec<u16>,
    /// Those of all frames, in order.
    pub chunks: Vec<AsepriteChunk<'a>>,
    /// Where in the file the last frame ends.
    pub length: usize,
}

/// A layer, a cel, a palette, the tags, or something else.
pub struct AsepriteChunk<'a> {
    /// Its type, which is stored in the two bytes before its body.
    pub kind: u16,
    /// What it holds.
    pub body: &'a [u8],
    /// Where its body is in the file.
    pub offset: usize,
}

/// Some of a file's bytes, and where they are in it.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> AsepriteOutline<'a> {
    /// Whether a file begins as one does.
    pub fn is_of(bytes: &[u8]) -> bool {
        bytes.get(4..6) == Some(&FILE_MAGIC.to_le_bytes())
    }

    /// Reads a file, if its frames fit in a sheet.
    pub fn read(bytes: &'a [u8]) -> Result<Self, ContentError> {
        if !Self::is_of(bytes) {
            return Err(ContentError::Whole("this is not an Aseprite file".into()));
        }
        let mut file = Reader { bytes, offset: 0 };
        let mut header = file.take(HEADER_BYTES)?;
        header.take(6)?;
        let frames = header.word()?;
        let size = Size::new(header.word()?, header.word()?);
        check_fit(frames, size).map_err(ContentError::Whole)?;

        let mut outline = Self { size, frame_millis: Vec::new(), chunks: Vec::new(), length: 0 };
        for _ in 0..frames {
            outline.read_frame(file.sized(FRAME_HEADER_BYTES)?)?;
        }
        Ok(Self { length: file.offset, ..outline })
    }

    /// The size of the sheet that has all the frames.
    pub fn sheet_size(&self) -> Size {
        let frames = self.frame_millis.len() as u16;
        let columns = self.columns().min(frames);
        Size::new(columns * self.size.width, frames.div_ceil(columns) * self.size.height)
    }

    /// Where one of the frames is in that sheet.
    pub fn crop(&self, frame: u16) -> Crop {
        let Size { width, height } = self.size;
        Crop {
            x: frame % self.columns() * width,
            y: frame / self.columns() * height,
            width,
            height,
        }
    }

    fn columns(&self) -> u16 {
        SHEET_SIDE_MAX / self.size.width
    }

    fn read_frame(&mut self, mut frame: Reader<'a>) -> Result<(), ContentError> {
        let start = frame;
        if frame.word()? != FRAME_MAGIC {
            return Err(start.error("a frame should begin here"));
        }
        let short_count = frame.word()?;
        self.frame_millis.push(frame.word()?);
        frame.take(2)?;
        let long_count = frame.dword()?;
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let mut chunk = frame.sized(CHUNK_HEADER_BYTES)?;
            let kind = chunk.word()?;
            self.chunks.push(AsepriteChunk { kind, body: chunk.bytes, offset: chunk.offset });
        }
        Ok(())
    }
}

fn check_fit(frames: u16, Size { width, height }: Size) -> Result<(), String> {
    if frames == 0 || width == 0 || height == 0 {
        return Err("it has no frame with any pixels".into());
    }
    let room = u32::from(SHEET_SIDE_MAX / width) * u32::from(SHEET_SIDE_MAX / height);
    let most = room.min(FRAMES_MAX.into());
    if u32::from(frames) > most {
        return Err(format!(
            "it has {frames} frames of {width} by {height}, and the limit at that size is {most}"
        ));
    }
    Ok(())
}

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<Self, ContentError> {
        let Some(bytes) = self.bytes.split_off(..count) else {
            return Err(self.error("the file is cut short, or a length in it is wrong"));
        };
        let taken = Self { bytes, offset: self.offset };
        self.offset += count;
        Ok(taken)
    }

    pub fn byte(&mut self) -> Result<u8, ContentError> {
        Ok(self.take(1)?.bytes[0])
    }

    pub fn word(&mut self) -> Result<u16, ContentError> {
        Ok(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    pub fn error(&self, cause: &str) -> ContentError {
        ContentError::AtByte { offset: self.offset, cause: cause.into() }
    }

    fn dword(&mut self) -> Result<u32, ContentError> {
        Ok(u32::from(self.word()?) | u32::from(self.word()?) << 16)
    }

    /// What follows a length that counts its own four bytes.
    fn sized(&mut self, least: usize) -> Result<Self, ContentError> {
        let start = *self;
        match self.dword()? as usize {
            length if length < least => Err(start.error("this length is too short")),
            length => self.take(length - 4),
        }
    }
}
