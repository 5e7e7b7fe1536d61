//! `Canvas`: a rectangle of pixels.

use dacapo_sim::Color;

use super::clip::Clip;

/// Opaque sRGB pixels, each `0x00RRGGBB`, row after row from the top left.
#[derive(Clone, Debug, Eq)]
pub struct Canvas {
    width: u16,
    height: u16,
    pixels: Vec<u32>,
    /// All outside this is black, so the bars beside a picture need not be painted for each frame.
    frame: Clip,
}

impl Canvas {
    /// A black canvas.
    pub fn new(width: u16, height: u16) -> Self {
        let pixels = vec![0; usize::from(width) * usize::from(height)];
        Self { width, height, pixels, frame: Clip::default() }
    }

    /// Gives it another size. Paint it before you show it.
    pub fn resize(&mut self, width: u16, height: u16) {
        if (width, height) != self.size() {
            self.width = width;
            self.height = height;
            self.pixels.resize(usize::from(width) * usize::from(height), 0);
            self.frame = Clip::of(self);
        }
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

    /// Makes all black that is outside `frame`. What is inside is about to be painted.
    pub(super) fn set_frame(&mut self, frame: Clip) {
        if !frame.contains(self.frame) {
            self.pixels.fill(0);
        }
        self.frame = frame;
    }

    pub(super) fn row(&self, row: usize) -> &[u32] {
        &self.pixels[row * usize::from(self.width)..][..usize::from(self.width)]
    }

    /// Only those in the frame may be changed.
    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }
}

impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.pixels == other.pixels
    }
}

#[inline]
pub(super) fn pack(Color { r, g, b, .. }: Color) -> u32 {
    u32::from_be_bytes([0, r, g, b])
}
