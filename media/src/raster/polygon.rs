//! Filled polygons, by the exact area that they cover in each pixel.

use ab_glyph_rasterizer::{Rasterizer, point};

use super::Point;
use super::brush::Brush;
use super::masks::Mask;

/// The memory that one polygon after another is worked out in.
pub struct Polygons {
    rasterizer: Rasterizer,
    corners: Vec<Point>,
    spare: Vec<Point>,
    mask: Mask,
}

impl Polygons {
    pub fn paint(&mut self, brush: &mut Brush<'_>, corners: impl Iterator<Item = Point>) {
        self.corners.clear();
        self.corners.extend(corners);
        let clip = brush.clip;
        for (axis, low, high) in [(0, clip.left, clip.right), (1, clip.top, clip.bottom)] {
            self.cut(axis, low as f32, 1.0);
            self.cut(axis, high as f32, -1.0);
        }
        let Some(&last) = self.corners.last() else { return };
        let extreme = |pick: fn(f32, f32) -> f32| {
            self.corners.iter().fold(last, |a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
        };
        // A pixel to spare on each side keeps rounding from reaching past the rasterizer's rows.
        let [left, top] = extreme(f32::min).map(|along| along.floor() as i32 - 1);
        let [right, bottom] = extreme(f32::max).map(|along| along.ceil() as i32 + 1);
        let (width, height) = (right - left, bottom - top);

        self.rasterizer.reset(width as usize, height as usize);
        let local = |[x, y]: Point| point(x - left as f32, y - top as f32);
        self.corners.iter().fold(last, |from, &to| {
            self.rasterizer.draw_line(local(from), local(to));
            to
        });
        let mut levels = std::mem::take(&mut self.mask.levels);
        levels.resize((width * height) as usize, 0);
        let cells = &mut levels[..];
        self.rasterizer.for_each_pixel(|at, coverage| cells[at] = (coverage * 255.0 + 0.5) as u8);
        self.mask = Mask { left, top, width, height, levels };
        brush.stamp(&self.mask, 0, 0);
    }

    /// Cuts away what is beyond `edge` on one axis. `inward` is the sign of the side that stays.
    fn cut(&mut self, axis: usize, edge: f32, inward: f32) {
        let depth = |corner: Point| (corner[axis] - edge) * inward;
        self.spare.clear();
        for (index, &from) in self.corners.iter().enumerate() {
            let to = self.corners[(index + 1) % self.corners.len()];
            if depth(from) >= 0.0 {
                self.spare.push(from);
            }
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let part = depth(from) / (depth(from) - depth(to));
                let other = 1 - axis;
                let mut crossing = [edge; 2];
                crossing[other] = (from[other] + (to[other] - from[other]) * part)
                    .clamp(from[other].min(to[other]), from[other].max(to[other]));
                self.spare.push(crossing);
            }
        }
        std::mem::swap(&mut self.corners, &mut self.spare);
    }
}

impl Default for Polygons {
    fn default() -> Self {
        Self {
            rasterizer: Rasterizer::new(0, 0),
            corners: Vec::new(),
            spare: Vec::new(),
            mask: Mask::default(),
        }
    }
}
