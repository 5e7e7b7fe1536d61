//! `Canvas`: a rectangle of pixels.

use std::ops::Range;

use dacapo_sim::Color;

/// Opaque sRGB pixels, each `0x00RRGGBB`, row after row from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    width: u16,
    height: u16,
    pixels: Vec<u32>,
}

impl Canvas {
    /// A black canvas.
    pub fn new(width: u16, height: u16) -> Self {
        Self { width, height, pixels: vec![0; usize::from(width) * usize::from(height)] }
    }

    /// Gives it another size. Paint it before you show it.
    pub fn resize(&mut self, width: u16, height: u16) {
        self.width = width;
        self.height = height;
        self.pixels.resize(usize::from(width) * usize::from(height), 0);
    }

    /// Its width and height.
    pub fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    /// All of its pixels.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// One pixel, if it is on the canvas.
    pub fn pixel(&self, x: u16, y: u16) -> Option<u32> {
        let index = usize::from(y) * usize::from(self.width) + usize::from(x);
        self.pixels.get(index).copied().filter(|_| x < self.width)
    }

    /// Three bytes for each pixel, as image files have them.
    pub fn to_rgb(&self) -> Vec<u8> {
        let channels = |pixel: &u32| {
            let [_, r, g, b] = pixel.to_be_bytes();
            [r, g, b]
        };
        self.pixels.iter().flat_map(channels).collect()
    }

    pub(super) fn clear(&mut self, color: Color) {
        self.pixels.fill(pack(color));
    }

    #[inline]
    pub(super) fn rows_mut(&mut self, rows: Range<usize>) -> &mut [u32] {
        let width = usize::from(self.width);
        &mut self.pixels[rows.start * width..rows.end * width]
    }
}

#[inline]
pub(super) fn pack(Color { r, g, b, .. }: Color) -> u32 {
    u32::from_be_bytes([0, r, g, b])
}
