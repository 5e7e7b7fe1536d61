//! `List`: rows to choose from, by keys, gamepad, wheel or pointer.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, fx, vec2};

use super::area::Area;
use super::chime::Chime;
use super::ui::{BAD, Ui};
use crate::context::Context;
use crate::input::{Command, RowAct, Signal};

const VALUE_STYLE: TextStyle = TextStyle::right(19);
const ARROW_WIDTH: i32 = 30;
/// A slider moves in steps of this many percent.
const SLIDER_STEP: u8 = 10;

pub struct List {
    /// Tells it from the screen's other lists.
    id: u8,
    row_height: i32,
    /// Whether the choice follows the pointer. If not, one click chooses a row and a second opens it.
    follows_pointer: bool,
    pub chosen: usize,
    first_shown: usize,
    /// As it was last drawn.
    rows_shown: usize,
}

#[derive(Clone, Default)]
pub struct Row {
    pub title: String,
    /// A smaller line below the title.
    pub note: String,
    pub value: Value,
    pub is_faulty: bool,
}

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    None,
    Text(String),
    /// It has an arrow at each side.
    Stepper(String),
    /// In percent.
    Slider(i64),
}

impl Row {
    pub fn new(title: impl Into<String>, value: Value) -> Self {
        Self { title: title.into(), value, ..Self::default() }
    }
}

impl RowAct {
    /// What it makes of a slider's percentage.
    pub fn slid(self, percent: i64) -> i64 {
        match self {
            Self::Step(way) => (percent + i64::from(way) * i64::from(SLIDER_STEP)).clamp(0, 100),
            Self::Slide(to) => to.into(),
            Self::Choose | Self::Open => percent,
        }
    }
}

impl List {
    pub fn new(id: u8, row_height: i32) -> Self {
        Self { id, row_height, follows_pointer: true, chosen: 0, first_shown: 0, rows_shown: 10 }
    }

    pub fn chosen_by_click(self) -> Self {
        Self { follows_pointer: false, ..self }
    }

    pub fn is_pointed_at(&self, signal: Signal) -> bool {
        matches!(signal, Signal::Row { list, .. } if list == self.id)
    }

    /// Moves the choice among `length` rows, and says what is done to the row that is then chosen.
    pub fn handle(
        &mut self,
        signal: Signal,
        length: usize,
        context: &mut Context,
    ) -> Option<RowAct> {
        let before = self.chosen;
        let page = self.rows_shown as isize;
        let moved = |rows| (before.saturating_add_signed(rows), RowAct::Choose);
        let (row, act) = match (signal, signal.command()) {
            (Signal::Row { list, row, act }, _) if list == self.id => match act {
                RowAct::Choose if !self.follows_pointer => return None,
                RowAct::Open if !self.follows_pointer && row != before => (row, RowAct::Choose),
                _ => (row, act),
            },
            (Signal::Scroll(steps), _) => moved(steps.signum() as isize),
            (_, Some(Command::Up)) => moved(-1),
            (_, Some(Command::Down)) => moved(1),
            (_, Some(Command::PageUp)) => moved(-page),
            (_, Some(Command::PageDown)) => moved(page),
            (_, Some(Command::Left)) => (before, RowAct::Step(-1)),
            (_, Some(Command::Right)) => (before, RowAct::Step(1)),
            (_, Some(Command::Confirm)) => (before, RowAct::Open),
            _ => return None,
        };
        self.chosen = row.min(length.checked_sub(1)?);
        match act {
            RowAct::Choose if self.chosen == before => return None,
            RowAct::Open => Chime::Confirm.play(context),
            _ => Chime::Move.play(context),
        }
        Some(act)
    }

    /// Draws as many of its `length` rows as fit. Without the focus, only a choice that was clicked shows, and faintly.
    pub fn draw(
        &mut self,
        mut area: Area,
        has_focus: bool,
        length: usize,
        row: impl Fn(usize) -> Row,
        ui: &mut Ui,
    ) {
        self.rows_shown = (area.height / self.row_height).max(1) as usize;
        let lowest = (self.chosen + 1).saturating_sub(self.rows_shown);
        self.first_shown =
            self.first_shown.min(length.saturating_sub(self.rows_shown)).clamp(lowest, self.chosen);
        // Beside a single row, a bar would be a stub that shows nothing.
        if length > self.rows_shown && self.rows_shown > 1 {
            self.draw_scroll_bar(area.cut_right(12), length, ui);
        }
        for index in (self.first_shown..length).take(self.rows_shown) {
            let place = area.cut_top(self.row_height).inset(0, 2);
            if index == self.chosen && (has_focus || !self.follows_pointer) {
                ui.fill(place, 9, ui.theme.raised.alpha(if has_focus { 255 } else { 90 }));
            }
            if index == self.chosen && has_focus {
                ui.fill(Area { width: 4, ..place.inset(0, 9) }, 2, ui.theme.accent);
            }
            self.draw_row(place, index, &row(index), ui);
        }
    }

    fn draw_row(&self, place: Area, index: usize, row: &Row, ui: &mut Ui) {
        let signal = |act| Signal::Row { list: self.id, row: index, act };
        let theme = ui.theme;
        ui.zone(place.rect(), signal(RowAct::Open));
        let mut rest = place.inset(16, 0);
        if !row.note.is_empty() {
            rest = rest.inset(0, 5);
            ui.label(
                rest.cut_bottom(rest.height * 2 / 5),
                TextStyle::left(17),
                theme.faint,
                &row.note,
            );
        }
        match &row.value {
            Value::None => {}
            Value::Text(text) => {
                let width = ui.width_of(VALUE_STYLE, text).min(rest.width * 3 / 5);
                ui.label(rest.cut_right(width + 10), VALUE_STYLE, theme.faint, text);
            }
            Value::Stepper(text) => {
                let mut stepper = rest.cut_right((rest.width / 2).min(240));
                for (way, area) in
                    [(-1, stepper.cut_left(ARROW_WIDTH)), (1, stepper.cut_right(ARROW_WIDTH))]
                {
                    ui.arrow(area.middle(), vec2(way.into(), 0), theme.accent);
                    ui.zone(area.rect(), signal(RowAct::Step(way)));
                }
                ui.label(stepper, TextStyle::center(19), theme.text, text);
            }
            Value::Slider(percent) => {
                let mut track = rest.cut_right((rest.width * 3 / 5).min(240));
                ui.label(track.cut_right(58), VALUE_STYLE, theme.faint, format_args!("{percent}%"));
                let share = Fx::ratio(*percent, 100);
                ui.bar(track, share, theme.faint.alpha(60));
                ui.picture.disc(
                    track.left_middle() + vec2(track.width, 0) * share,
                    fx(8),
                    theme.text,
                );
                for stop in (0..=100).step_by(SLIDER_STEP.into()) {
                    let left = track.left + track.width * (i32::from(stop) - 5) / 100;
                    let area = Area { left, width: track.width / 10 + 1, ..track };
                    ui.zone(area.rect(), signal(RowAct::Slide(stop)));
                }
            }
        }
        ui.label(
            rest,
            TextStyle::left(23),
            if row.is_faulty { BAD } else { theme.text },
            &row.title,
        );
    }

    fn draw_scroll_bar(&self, area: Area, length: usize, ui: &mut Ui) {
        let track = Area { height: self.rows_shown as i32 * self.row_height, ..area };
        let part = |rows: usize| (track.height as usize * rows / length) as i32;
        let height = part(self.rows_shown).max(16);
        let top = track.top + part(self.first_shown).min(track.height - height);
        ui.fill(Area { top, height, ..track }.inset(3, 0), 3, ui.theme.faint.alpha(120));
        ui.zone(Area { height: top - track.top, ..track }.rect(), Signal::Command(Command::PageUp));
        let below =
            Area { top: top + height, height: track.top + track.height - top - height, ..track };
        ui.zone(below.rect(), Signal::Command(Command::PageDown));
    }
}
