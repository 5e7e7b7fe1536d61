//! A list of rows to choose from, by keys, wheel or pointer.

use dacapo_media::Key;
use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::{Color, Picture, Rect, Vec2, fx, vec2};

use crate::screen::Signal;
use crate::widgets::theme::{self, ACCENT, DIM, RAISED};

/// The size of the launcher's picture.
pub const LAUNCHER_SIZE: Size = Size::new(1160, 800);
const ROW: i32 = 46;
const ROWS_SHOWN: usize = 14;
const CORNER: Vec2 = vec2(16, 116);

pub struct List {
    width: i32,
    pub chosen: usize,
    first_shown: usize,
}

pub struct Row<'a> {
    pub title: &'a str,
    pub detail: &'a str,
    pub ink: Color,
    pub is_playable: bool,
}

impl List {
    pub fn new(width: i32) -> Self {
        Self { width, chosen: 0, first_shown: 0 }
    }

    /// Moves the choice among `length` rows. Returns whether it is to be opened.
    pub fn handle(&mut self, signal: Signal, pointer: Vec2, length: usize) -> bool {
        let area = Rect::new(0, 0, self.width, ROW * ROWS_SHOWN as i32 - 1).moved(CORNER);
        let row = area.contains(pointer).then(|| ((pointer.y - CORNER.y) / ROW).floor() as usize);
        let pointed_at = row.map(|row| self.first_shown + row).filter(|&it| it < length);
        let step = match (signal, pointed_at) {
            (Signal::Press(Key::Enter | Key::Space), _) => return true,
            (Signal::Press(Key::Click) | Signal::Move, Some(index)) => {
                self.chosen = index;
                return signal != Signal::Move;
            }
            (Signal::Scroll(steps), _) => steps.signum() as isize,
            (Signal::Press(key) | Signal::Repeat(key), _) => match key {
                Key::Up => -1,
                Key::Down => 1,
                Key::PageUp => -(ROWS_SHOWN as isize),
                Key::PageDown => ROWS_SHOWN as isize,
                _ => 0,
            },
            _ => 0,
        };
        self.choose(self.chosen.saturating_add_signed(step), length);
        false
    }

    pub fn choose(&mut self, index: usize, length: usize) {
        self.chosen = index.min(length.saturating_sub(1));
        let lowest = (self.chosen + 1).saturating_sub(ROWS_SHOWN);
        self.first_shown = self.first_shown.clamp(lowest, self.chosen);
    }

    pub fn draw<'a>(&self, rows: impl ExactSizeIterator<Item = Row<'a>>, picture: &mut Picture) {
        if rows.len() > self.first_shown + ROWS_SHOWN {
            let at = CORNER + vec2(self.width / 2, ROW * ROWS_SHOWN as i32 + 12);
            picture.polygon(&[vec2(-9, 0), vec2(9, 0), vec2(0, 8)].map(|it| at + it), DIM);
        }
        for (place, (index, row)) in
            (0..).zip(rows.enumerate().skip(self.first_shown).take(ROWS_SHOWN))
        {
            let at = CORNER + vec2(0, ROW * place);
            if index == self.chosen {
                picture.rounded_rect(
                    Rect { min: at, max: at + vec2(self.width, ROW - 4) },
                    fx(9),
                    RAISED,
                );
            }
            let middle = at + vec2(16, ROW / 2 - 2);
            if row.is_playable {
                picture
                    .polygon(&[vec2(0, -7), vec2(11, 0), vec2(0, 7)].map(|it| middle + it), ACCENT);
            } else {
                picture.ring(middle + vec2(5, 0), fx(5), fx(2), DIM);
            }
            let title = theme::clipped(row.title, (self.width as usize - 160) / 12);
            picture.text(middle + vec2(26, 0), TextStyle::left(22), row.ink, title);
            picture.text(
                middle + vec2(self.width - 30, 0),
                TextStyle::right(15).mono(),
                DIM,
                row.detail,
            );
        }
    }
}
