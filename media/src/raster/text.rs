//! Lines of text, in the built-in typefaces.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, ScaleFont, point};
use dacapo_sim::picture::{Align, Font, TextStyle};

use super::Point;
use super::brush::Brush;
use super::masks::{Mask, Masks, SUBPIXELS, split};

/// Larger letters are not drawn: the mask of each would take megabytes.
const SIZE_MAX: f32 = 2048.0;

static TYPEFACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [epaint_default_fonts::UBUNTU_LIGHT, epaint_default_fonts::HACK_REGULAR]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in fonts are valid"))
});

#[derive(Default)]
pub struct GlyphCache(Masks<(usize, GlyphId, u16, u8)>);

impl GlyphCache {
    pub fn paint(
        &mut self,
        brush: &mut Brush<'_>,
        at: Point,
        size: f32,
        style: TextStyle,
        text: &str,
    ) {
        if !(1.0..=SIZE_MAX).contains(&size) {
            return;
        }
        let steps = (size * SUBPIXELS).round();
        let size = steps / SUBPIXELS;
        let own = usize::from(style.font == Font::Mono);
        let glyphs = || text.chars().map(|letter| glyph_of(letter, own));
        let advance = |(face, id): (usize, GlyphId)| TYPEFACES[face].as_scaled(size).h_advance(id);

        let width: f32 = glyphs().map(advance).sum();
        let mut pen = match style.align {
            Align::Left => at[0],
            Align::Center => at[0] - width / 2.0,
            Align::Right => at[0] - width,
        };
        // Capitals are about 0.62 of a line in both faces. A baseline between pixels would blur.
        let baseline = (at[1] + size * 0.31).round() as i32;
        for (face, id) in glyphs() {
            if (brush.clip.left as f32 - 2.0 * size..brush.clip.right as f32 + size).contains(&pen)
            {
                let (x, right) = split(pen);
                let mask =
                    self.0.get((face, id, steps as u16, right), || letter(face, id, size, right));
                brush.stamp(mask, x, baseline);
            }
            pen += advance((face, id));
        }
    }
}

/// From the face that was asked for, or from the other one if only that has it.
fn glyph_of(letter: char, own: usize) -> (usize, GlyphId) {
    let [first, second] = [own, 1 - own].map(|face| (face, TYPEFACES[face].glyph_id(letter)));
    if first.1.0 == 0 && second.1.0 != 0 { second } else { first }
}

fn letter(face: usize, id: GlyphId, size: f32, right: u8) -> Mask {
    let glyph = id.with_scale_and_position(size, point(f32::from(right) / SUBPIXELS, 0.0));
    let Some(outline) = TYPEFACES[face].outline_glyph(glyph) else { return Mask::default() };
    let bounds = outline.px_bounds();
    let (width, height) = (bounds.width() as i32, bounds.height() as i32);
    let mut mask = Mask::new(bounds.min.x as i32, bounds.min.y as i32, width, height);
    // Blending in sRGB thins light strokes on a dark ground; this curve gives the weight back.
    outline.draw(|x, y, coverage| mask.cover(x, y, coverage.min(1.0) * (2.0 - coverage.min(1.0))));
    mask
}
