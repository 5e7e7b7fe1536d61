//! `Plan`: the figures that are yet to be painted, sorted into the bands that they touch.

use std::ops::Range;

use super::brush::Ink;
use super::clip::Clip;
use super::figures::Figure;
use super::sheet::BAND_ROWS;

/// An effect calls a game's function for each pixel, which takes about this many times as long as painting one.
const EFFECT_WORK: usize = 32;
/// A plan that keeps more than this is heavy.
const BYTES_MAX: usize = 16 << 20;

#[derive(Default)]
pub struct Plan {
    /// The part of the canvas that is not black bars.
    pub frame: Clip,
    /// From the back to the front.
    pub marks: Vec<Mark>,
    /// From the top of the canvas down.
    pub bands: Vec<Band>,
    /// About how long the marks take to paint, in pixels of a plain figure.
    pub work: usize,
    /// The size of the bands' lists, and of the masks that the marks keep, each counted for every mark.
    bytes: usize,
}

pub struct Mark {
    pub figure: Figure,
    /// The pixels that it may change. There are some, and all are within the frame.
    pub clip: Clip,
    pub ink: Ink,
}

#[derive(Clone, Default)]
pub struct Band {
    /// The marks that can be seen in it, by their indices.
    pub marks: Vec<u32>,
    /// The columns that they may change.
    pub columns: Range<i32>,
    /// Whether the first of them hides all that the canvas now has there.
    pub is_hidden: bool,
}

impl Plan {
    /// Begins a picture, on a canvas of this height.
    pub fn begin(&mut self, frame: Clip, canvas_height: u16) {
        self.clear();
        self.frame = frame;
        self.bands.resize(usize::from(canvas_height).div_ceil(BAND_ROWS), Band::default());
    }

    /// Forgets the marks, once they have been painted.
    pub fn clear(&mut self) {
        self.marks.clear();
        self.work = 0;
        self.bytes = 0;
        for band in &mut self.bands {
            band.marks.clear();
            band.is_hidden = false;
        }
    }

    /// Adds a figure in front of all others. `clip` must be within the frame.
    #[inline]
    pub fn add(&mut self, figure: Figure, clip: Clip, ink: Ink) {
        let clip = figure.bounds().within(clip);
        if clip.is_empty() {
            return;
        }
        let hidden = match &figure {
            Figure::Rect(rect) if ink.is_opaque() => rect.core().within(clip),
            _ => Clip::default(),
        };
        for number in clip.top as usize / BAND_ROWS..(clip.bottom as usize).div_ceil(BAND_ROWS) {
            let is_hidden = hidden.contains(self.pixels_of(number));
            let band = &mut self.bands[number];
            if is_hidden {
                band.marks.clear();
                band.is_hidden = true;
            }
            band.columns = match band.marks.is_empty() {
                true => clip.columns(),
                false => band.columns.start.min(clip.left)..band.columns.end.max(clip.right),
            };
            band.marks.push(self.marks.len() as u32);
            self.bytes += size_of::<u32>();
        }
        let pixel_work = if let Figure::Effect(_) = figure { EFFECT_WORK } else { 1 };
        self.work = self.work.saturating_add(clip.area().saturating_mul(pixel_work));
        if let Figure::Stamp(stamp) = &figure {
            self.bytes += stamp.bytes();
        }
        self.marks.push(Mark { figure, clip, ink });
    }

    /// Whether it keeps so much memory that it should be painted before more is added.
    pub fn is_heavy(&self) -> bool {
        self.bytes > BYTES_MAX
    }

    /// The part of the frame that is in a band.
    #[inline]
    pub fn pixels_of(&self, band: usize) -> Clip {
        let top = (band * BAND_ROWS) as i32;
        Clip { top, bottom: top + BAND_ROWS as i32, ..self.frame }.within(self.frame)
    }
}
