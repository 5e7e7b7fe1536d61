//! TrueType and OpenType fonts.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontRef, FontVec, GlyphId, ScaleFont, point};
use dacapo_sim::state;

use super::FontError;
use crate::raster::masks::{Mask, SUBPIXELS};

/// A letter that would cover more pixels than this is not drawn.
const MASK_PIXELS_MAX: f32 = 4096.0 * 4096.0;
/// Capitals are about this much of a line in both built-in fonts.
const USUAL_CAPITAL_HEIGHT: f32 = 0.62;

/// The proportional font, and the one of fixed width.
pub static BUILT_IN: LazyLock<[OutlineFont; 2]> = LazyLock::new(|| {
    [epaint_default_fonts::UBUNTU_LIGHT, epaint_default_fonts::HACK_REGULAR].map(|bytes| {
        let font = OutlineFont::read(bytes.to_vec(), 0).expect("the built-in fonts are valid");
        OutlineFont { capital_height: USUAL_CAPITAL_HEIGHT, is_kerned: false, ..font }
    })
});

/// A TrueType or OpenType font. A clone shares its memory.
#[derive(Clone, Debug)]
pub struct OutlineFont {
    font: Arc<FontVec>,
    /// Tells its letters from those of other fonts, in a cache.
    pub(super) key: u64,
    /// As a share of a line.
    pub(super) capital_height: f32,
    is_kerned: bool,
}

impl OutlineFont {
    /// Reads a file. In a collection, `index` says which font; otherwise it is 0.
    pub fn read(bytes: Vec<u8>, index: u32) -> Result<Self, FontError> {
        let key = state::hash(&bytes).wrapping_add(index.into());
        let font =
            FontVec::try_from_vec_and_index(bytes, index).map_err(|_| FontError::NotAFont)?;
        let has_outlines =
            (0..font.glyph_count()).any(|id| font.outline(GlyphId(id as u16)).is_some());
        if !has_outlines || font.height_unscaled() <= 0.0 {
            return Err(FontError::NoOutlines);
        }
        let capital =
            Some(font.glyph_id('H')).filter(|id| id.0 != 0).and_then(|id| font.outline(id));
        let capital_height =
            capital.map_or(USUAL_CAPITAL_HEIGHT, |it| it.bounds.min.y / font.height_unscaled());
        Ok(Self { font: Arc::new(font), key, capital_height, is_kerned: true })
    }

    /// Whether a font in a file can draw a letter. This copies nothing, so it is quick to ask of many.
    pub fn file_has(bytes: &[u8], index: u32, letter: char) -> bool {
        FontRef::try_from_slice_and_index(bytes, index).is_ok_and(|font| {
            let id = font.glyph_id(letter);
            id.0 != 0 && (letter.is_whitespace() || font.outline(id).is_some())
        })
    }

    /// Whether it has a letter.
    pub fn has(&self, letter: char) -> bool {
        self.glyph(letter).is_some()
    }

    pub(super) fn glyph(&self, letter: char) -> Option<GlyphId> {
        Some(self.font.glyph_id(letter)).filter(|id| id.0 != 0)
    }

    /// How many of its em squares a line is high.
    pub(super) fn line_height_em(&self) -> f32 {
        self.font.units_per_em().map_or(1.0, |units| self.font.height_unscaled() / units)
    }

    pub(super) fn advance(&self, id: GlyphId, size: f32) -> f32 {
        self.font.as_scaled(size).h_advance(id)
    }

    pub(super) fn kerning(&self, before: char, id: GlyphId, size: f32) -> f32 {
        let before = self.is_kerned.then(|| self.glyph(before)).flatten();
        before.map_or(0.0, |before| self.font.as_scaled(size).kern(before, id))
    }

    /// A letter that is `right` subpixels into its first pixel.
    pub(super) fn mask(&self, id: GlyphId, size: f32, right: u8) -> Mask {
        let glyph = id.with_scale_and_position(size, point(f32::from(right) / SUBPIXELS, 0.0));
        let Some(outline) = self.font.outline_glyph(glyph) else { return Mask::default() };
        let bounds = outline.px_bounds();
        if bounds.width().min(bounds.height()) < 1.0
            || bounds.width() * bounds.height() > MASK_PIXELS_MAX
        {
            return Mask::default();
        }
        let (width, height) = (bounds.width() as i32, bounds.height() as i32);
        let mut mask = Mask::new(bounds.min.x as i32, bounds.min.y as i32, width, height);
        // Blending in sRGB thins light strokes on a dark ground; this curve gives the weight back.
        let heavier = |coverage: f32| coverage.min(1.0) * (2.0 - coverage.min(1.0));
        // The rasterizer trusts the box that a font gives for each of its letters.
        let draw = || outline.draw(|x, y, coverage| mask.cover(x, y, heavier(coverage)));
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(draw));
        mask
    }
}
