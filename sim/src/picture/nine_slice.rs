//! Panels and buttons of any size, from one small sprite.

use alloc::vec::Vec;

use super::{Color, Crop, Picture, Shape, Sprite, SpriteId};
use crate::math::{Angle, Fx, Rect, Vec2, fx};
use crate::state::State;

/// A sprite whose corners keep their size while its edges and its middle stretch. List its
/// [`sprites`](Self::sprites) in [`Game::sprites`](crate::Game::sprites).
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NineSlice {
    /// The whole of it.
    pub sprite: Sprite,
    /// The width of its left border, in the sprite's pixels.
    pub left: u16,
    /// The height of its top border.
    pub top: u16,
    /// The width of its right border.
    pub right: u16,
    /// The height of its bottom border.
    pub bottom: u16,
}

impl NineSlice {
    /// One with the same `border` on all four sides.
    pub fn new(sprite: Sprite, border: u16) -> Self {
        Self { sprite, left: border, top: border, right: border, bottom: border }
    }

    /// Its parts.
    pub fn sprites(&self) -> Vec<Sprite> {
        self.parts().map(|(_, _, crop)| Sprite { sheet: self.sprite.sheet.clone(), crop }).collect()
    }

    /// Each part that has any pixels, with its column and its row.
    fn parts(&self) -> impl Iterator<Item = (usize, usize, Crop)> {
        let [xs, ys] = self.cuts();
        let part = move |column: usize, row: usize| {
            let width = xs[column + 1] - xs[column];
            let height = ys[row + 1] - ys[row];
            let crop = Crop { x: xs[column], y: ys[row], width, height };
            (width > 0 && height > 0).then_some((column, row, crop))
        };
        (0..9).filter_map(move |index| part(index % 3, index / 3))
    }

    /// The four lines that bound its columns in the sheet, and those that bound its rows.
    fn cuts(&self) -> [[u16; 4]; 2] {
        let cut = |start: u16, length: u16, first: u16, last: u16| {
            let end = start.saturating_add(length);
            let inner_start = start.saturating_add(first).min(end);
            [start, inner_start, end.saturating_sub(last).max(inner_start), end]
        };
        let Crop { x, y, width, height } = self.sprite.crop;
        [cut(x, width, self.left, self.right), cut(y, height, self.top, self.bottom)]
    }
}

impl Picture {
    /// Fills `area` with a nine-slice. Each pixel of its borders is `scale` units of the picture, or
    /// less if the area is too small for them.
    pub fn nine_slice(&mut self, panel: &NineSlice, area: Rect, scale: Fx, tint: Color) {
        let [across, down] = panel.cuts();
        let xs = stretched(across, area.min.x, area.max.x, scale);
        let ys = stretched(down, area.min.y, area.max.y, scale);
        for (column, row, crop) in panel.parts() {
            let min = Vec2::new(xs[column], ys[row]);
            let half_size = (Vec2::new(xs[column + 1], ys[row + 1]) - min) / 2;
            if half_size.x > Fx::ZERO && half_size.y > Fx::ZERO {
                let sprite = SpriteId(panel.sprite.sheet.hash(), crop);
                let center = min + half_size;
                self.push(Shape::Sprite { sprite, center, half_size, angle: Angle::ZERO }, tint);
            }
        }
    }
}

/// Where the cuts of one axis fall between two edges of an area.
fn stretched(cuts: [u16; 4], start: Fx, end: Fx, scale: Fx) -> [Fx; 4] {
    let [first, last] = [cuts[1] - cuts[0], cuts[3] - cuts[2]].map(|it| fx(it.into()));
    let scale = scale.min((end - start) / (first + last).max(Fx::ONE));
    [start, start + first * scale, end - last * scale, end]
}
