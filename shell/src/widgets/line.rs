//! `Line`: how the connection of an online game is doing, and the words for when it is not.

use std::time::Duration;

use dacapo_sim::Color;
use dacapo_sim::picture::TextStyle;

use super::ui::{Ui, WARNING};

/// After waiting for a peer for this long, the music stops.
const SILENT_STALL_TICKS: u32 = 4;
/// After this long, the screen says why.
const EXPLAINED_STALL_TICKS: u32 = 30;
/// The deepest rollback is shown for this long.
const DEPTH_TICKS: u32 = 60;

#[derive(Default)]
pub struct Line {
    ticks_stalled: u32,
    deepest_rollback: u32,
    ticks_since_deepest: u32,
}

impl Line {
    /// The game has taken a tick, or has tried to.
    pub fn note(&mut self, has_stepped: bool, rollback_ticks: u32) {
        self.ticks_stalled = if has_stepped { 0 } else { self.ticks_stalled.saturating_add(1) };
        self.ticks_since_deepest += 1;
        if rollback_ticks >= self.deepest_rollback || self.ticks_since_deepest > DEPTH_TICKS {
            self.deepest_rollback = rollback_ticks;
            self.ticks_since_deepest = 0;
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.ticks_stalled > SILENT_STALL_TICKS
    }

    pub fn needs_explaining(&self) -> bool {
        self.ticks_stalled > EXPLAINED_STALL_TICKS
    }

    pub fn draw(&self, ping: Option<Duration>, ui: &mut Ui) {
        let ping = ping.map_or("?".into(), |it| it.as_millis().to_string());
        let ink = if self.ticks_stalled > 0 { WARNING } else { ui.theme.faint };
        tag(0, &format!("ping {ping} ms   rollback {}", self.deepest_rollback), ink, ui);
    }
}

/// A small label, in one of the rows at the top of the game.
pub fn tag(row: i32, words: &str, ink: Color, ui: &mut Ui) {
    const STYLE: TextStyle = TextStyle::center(15).mono();
    ui.begin_overlay();
    let mut top = ui.area_of(ui.picture.hint_area());
    top.cut_top(28 * row);
    let area = top.cut_top(32).centered(ui.width_of(STYLE, words) + 28, 24);
    ui.fill(area, 8, ui.theme.panel);
    ui.label(area, STYLE, ink, words);
}

/// A band across the game, with some `detail` below its words unless that is empty.
pub fn notice(words: &str, detail: &str, ui: &mut Ui) {
    let screen = ui.begin_overlay().inset(-1, 0);
    let mut band = screen.centered(screen.width, if detail.is_empty() { 100 } else { 136 });
    ui.fill(screen, 0, Color::BLACK.alpha(110));
    ui.fill(band, 0, ui.theme.panel.alpha(235));
    band = band.inset(20, 24);
    ui.label(band.cut_top(52), TextStyle::center(32), ui.theme.text, words);
    ui.label(band, TextStyle::center(22), ui.theme.faint, detail);
}
