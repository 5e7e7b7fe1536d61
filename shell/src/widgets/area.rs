//! `Area`: a part of a screen, from which smaller parts are cut.

use dacapo_sim::picture::Size;
use dacapo_sim::{Rect, Vec2, vec2};

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn of(size: Size) -> Self {
        Self { left: 0, top: 0, width: size.width.into(), height: size.height.into() }
    }

    /// Whether it is as narrow as a phone that is held upright, so that parts go one below another.
    pub fn is_narrow(self) -> bool {
        self.width < 700
    }

    /// A column in its middle, as wide as there is room for.
    pub fn column(self, width_max: i32, height: i32) -> Self {
        self.centered(width_max.min(self.width - 24), height)
    }

    pub fn cut_left(&mut self, width: i32) -> Self {
        self.left += width;
        self.width -= width;
        Self { left: self.left - width, width, ..*self }
    }

    pub fn cut_right(&mut self, width: i32) -> Self {
        self.width -= width;
        Self { left: self.left + self.width, width, ..*self }
    }

    pub fn cut_top(&mut self, height: i32) -> Self {
        self.top += height;
        self.height -= height;
        Self { top: self.top - height, height, ..*self }
    }

    pub fn cut_bottom(&mut self, height: i32) -> Self {
        self.height -= height;
        Self { top: self.top + self.height, height, ..*self }
    }

    /// The same with a margin at each side, and one at the top and the bottom.
    pub fn inset(self, across: i32, down: i32) -> Self {
        self.centered(self.width - 2 * across, self.height - 2 * down)
    }

    /// An area of another size, with the same middle.
    pub fn centered(self, width: i32, height: i32) -> Self {
        let left = self.left + (self.width - width) / 2;
        let top = self.top + (self.height - height) / 2;
        Self { left, top, width, height }
    }

    /// The largest rectangle of a picture's shape, with the same middle.
    pub fn fitting(self, picture: Size) -> Rect {
        let size = picture.rect().size();
        let room = self.rect().size();
        Rect::around(self.middle(), size * (room.x / size.x).min(room.y / size.y) / 2)
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.left, self.top, self.width, self.height)
    }

    pub fn middle(self) -> Vec2 {
        self.rect().center()
    }

    pub fn left_middle(self) -> Vec2 {
        vec2(self.left, self.top + self.height / 2)
    }

    pub fn right_middle(self) -> Vec2 {
        self.left_middle() + vec2(self.width, 0)
    }
}
