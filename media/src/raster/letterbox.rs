//! Where a picture goes on a canvas of another shape.

use dacapo_sim::Pointer;
use dacapo_sim::picture::{Scaling, Size};

/// A picture, as large as fits, in the middle of a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    picture: Size,
    origin: [f64; 2],
    scale: f64,
}

impl Letterbox {
    /// The place of a picture of one size on a canvas of another.
    pub fn fit(picture: Size, canvas: (u16, u16)) -> Self {
        Self::scaled(picture, Scaling::Fit, canvas)
    }

    /// The same for a picture that says how it is to be scaled.
    pub fn scaled(picture: Size, scaling: Scaling, (width, height): (u16, u16)) -> Self {
        let own = [picture.width, picture.height].map(|length| f64::from(length.max(1)));
        let room = [width, height].map(|length| f64::from(length.max(1)));
        let most = (room[0] / own[0]).min(room[1] / own[1]);
        let scale = if scaling == Scaling::Whole && most > 1.0 { most.floor() } else { most };
        let origin = [0, 1].map(|axis| ((room[axis] - own[axis] * scale) / 2.0).round());
        Self { picture, origin, scale }
    }

    /// The point of the picture that a pixel shows. In the bars, it is the nearest on the edge.
    pub fn pointer(&self, x: i32, y: i32) -> Pointer {
        let along = |pixel: i32, axis: usize, length: u16| {
            let exact = (f64::from(pixel) + 0.5 - self.origin[axis]) / self.scale;
            exact.min(f64::from(length) - 1.0).max(0.0) as i16
        };
        Pointer { x: along(x, 0, self.picture.width), y: along(y, 1, self.picture.height) }
    }

    pub(super) fn origin(&self) -> [f64; 2] {
        self.origin
    }

    pub(super) fn scale(&self) -> f64 {
        self.scale
    }
}
