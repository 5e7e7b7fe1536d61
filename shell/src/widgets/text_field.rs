//! `TextField`: words that are typed, or picked from a grid of letters.

use dacapo_sim::input::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{fx, vec2};

use super::{Area, Chime, Ui};
use crate::context::Context;
use crate::input::{Command, RowAct, Signal};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789-. <";
#[cfg(feature = "online")]
const ADDRESS_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789.:/-_[]@~+=! <";
const COLUMNS: usize = 10;
const ERASE: u8 = b'<';
/// The pointer's signals call the grid a list, with this number.
const GRID_ID: u8 = 2;

pub struct TextField {
    pub words: String,
    /// The place of the chosen letter, while the grid is open.
    pub cursor: Option<usize>,
    letters: &'static [u8],
    length_max: usize,
}

impl TextField {
    /// One whose words narrow a list.
    pub fn for_search() -> Self {
        Self { words: String::new(), cursor: None, letters: LETTERS, length_max: 40 }
    }

    /// One whose grid has the signs that an address needs.
    #[cfg(feature = "online")]
    pub fn for_address(words: &str, length_max: usize) -> Self {
        Self { words: words.into(), cursor: None, letters: ADDRESS_LETTERS, length_max }
    }

    pub fn finds(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.words.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// Returns whether the signal was meant for it.
    pub fn handle(&mut self, signal: Signal, context: &mut Context) -> bool {
        match (signal, signal.command(), self.cursor) {
            (Signal::Typed(letter), ..) => self.add(letter),
            // It is typed too.
            (Signal::Press(Key::Space), ..) => {}
            (Signal::Press(Key::Backspace) | Signal::Repeat(Key::Backspace), ..) => {
                _ = self.words.pop();
            }
            (Signal::Row { list: GRID_ID, row, act }, ..) => {
                self.cursor = Some(row);
                if act == RowAct::Open {
                    self.pick(row, context);
                }
            }
            (_, Some(Command::Third), None) => self.cursor = Some(0),
            (_, Some(Command::Third | Command::Back), Some(_)) => self.cursor = None,
            (_, Some(Command::Second), Some(_)) => _ = self.words.pop(),
            (_, Some(Command::Confirm), Some(cursor)) => self.pick(cursor, context),
            (_, Some(command), Some(cursor)) => {
                let step = match command {
                    Command::Left => self.letters.len() - 1,
                    Command::Right => 1,
                    Command::Up => self.letters.len() - COLUMNS,
                    Command::Down => COLUMNS,
                    _ => 0,
                };
                self.cursor = Some((cursor + step) % self.letters.len());
                Chime::Move.play(context);
            }
            (_, Some(Command::Back), None) if !self.words.is_empty() => self.words.clear(),
            _ => return false,
        }
        true
    }

    pub fn draw_as_search(&self, area: Area, ui: &mut Ui) {
        let theme = ui.theme;
        ui.fill(area, 9, theme.panel);
        ui.zone(area.rect(), Signal::Command(Command::Third));
        let mut rest = area.inset(10, 0);
        let lens = rest.cut_left(32).middle() - vec2(3, 2);
        ui.picture.ring(lens, fx(6), fx(2), theme.faint);
        ui.picture.line(lens + vec2(5, 5), lens + vec2(10, 10), fx(2), theme.faint);
        match self.words.as_str() {
            "" => ui.label(
                rest,
                TextStyle::left(20),
                theme.faint,
                if ui.is_on_pad || ui.is_touched { "Search" } else { "Type to search" },
            ),
            words => ui.label(rest, TextStyle::left(20), theme.text, format_args!("{words}_")),
        }
    }

    pub fn draw_grid(&self, area: Area, ui: &mut Ui) {
        let side = (area.width / COLUMNS as i32).min(60);
        let grid = area
            .centered(side * COLUMNS as i32, side * self.letters.len().div_ceil(COLUMNS) as i32);
        for (place, &letter) in self.letters.iter().enumerate() {
            let left = grid.left + side * (place % COLUMNS) as i32;
            let top = grid.top + side * (place / COLUMNS) as i32;
            let key = Area { left, top, width: side, height: side }.inset(3, 3);
            let is_chosen = self.cursor == Some(place);
            ui.fill(key, 8, if is_chosen { ui.theme.accent } else { ui.theme.raised });
            ui.zone(key.rect(), Signal::Row { list: GRID_ID, row: place, act: RowAct::Open });
            let ink = if is_chosen { ui.theme.background } else { ui.theme.text };
            match letter {
                ERASE => ui.arrow(key.middle(), vec2(-1, 0), ink),
                b' ' => ui.label(key, TextStyle::center(16), ink, "space"),
                _ => ui.label(key, TextStyle::center(26), ink, char::from(letter)),
            }
        }
    }

    fn pick(&mut self, place: usize, context: &mut Context) {
        Chime::Move.play(context);
        match self.letters[place] {
            ERASE => _ = self.words.pop(),
            letter => self.add(letter.into()),
        }
    }

    fn add(&mut self, letter: char) {
        if self.words.chars().count() < self.length_max && (letter != ' ' || !self.words.is_empty())
        {
            self.words.push(letter);
        }
    }
}
