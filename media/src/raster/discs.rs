//! Small discs, stamped from masks.

use super::Point;
use super::brush::{Brush, LANES};
use super::masks::{Mask, SUBPIXELS, split};
use super::shapes::{length, rect};

/// Discs up to this radius have masks.
const RADIUS_MAX: f32 = 32.0;
/// Their radii are rounded to one part in this many of a pixel.
const RADIUS_STEPS: f32 = 8.0;
const PLACES: usize = (SUBPIXELS * SUBPIXELS) as usize;

/// For each radius, a mask for each place within a pixel. All of them together are under 8 MB.
#[derive(Default)]
pub struct Discs(Vec<[Option<Mask>; PLACES]>);

impl Discs {
    pub fn paint(&mut self, brush: &mut Brush<'_>, [x, y]: Point, radius: f32) {
        if radius > RADIUS_MAX {
            return rect(brush, [x - radius, y - radius], [x + radius, y + radius], radius);
        }
        let steps = (radius * RADIUS_STEPS + 0.5) as usize;
        let (x, right) = split(x);
        let (y, down) = split(y);
        if steps >= self.0.len() {
            self.0.resize_with(steps + 1, Default::default);
        }
        let make =
            || disc([right, down].map(|it| f32::from(it) / SUBPIXELS), steps as f32 / RADIUS_STEPS);
        brush.stamp(
            self.0[steps][usize::from(down * SUBPIXELS as u8 + right)].get_or_insert_with(make),
            x,
            y,
        );
    }
}

fn disc(center: Point, radius: f32) -> Mask {
    let [left, top] = center.map(|along| (along - radius).floor() as i32);
    let [right, bottom] = center.map(|along| (along + radius).ceil() as i32);
    let mut mask = Mask::new(
        left,
        top,
        ((right - left) as usize).next_multiple_of(LANES) as i32,
        bottom - top,
    );
    // A disc that is smaller than a pixel covers no more of it than its area.
    let most = (std::f32::consts::PI * radius * radius).min(1.0);
    for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
        let distance = length(x as f32 + 0.5 - center[0], y as f32 + 0.5 - center[1]);
        mask.cover((x - left) as u32, (y - top) as u32, (radius + 0.5 - distance).clamp(0.0, most));
    }
    mask
}
