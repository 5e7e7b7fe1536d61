//! `Toast`: each warning in turn, for a few seconds, for a player who has no terminal.

use std::time::Duration;

use dacapo_sim::picture::TextStyle;

use super::ui::{Ui, WARNING, line_height};
use crate::context::Context;

const SHOWN: Duration = Duration::from_secs(5);
const STYLE: TextStyle = TextStyle::center(19);

/// A warning, and when it is to go.
#[derive(Default)]
pub struct Toast(Option<(String, Duration)>);

impl Toast {
    pub fn draw(&mut self, context: &Context, ui: &mut Ui) {
        if self.0.as_ref().is_none_or(|(_, until)| *until <= context.now) {
            let next = context.platform.unshown_warnings().pop_front();
            self.0 = next.map(|warning| (warning, context.now + SHOWN));
        }
        let Some((warning, _)) = &self.0 else { return };
        let mut screen = ui.begin_overlay().inset(20, 90);
        let lines = ui.lines(STYLE, screen.width.min(760), warning);
        let width = lines.iter().map(|line| ui.width_of(STYLE, line)).max().unwrap_or(0);
        let height = lines.len().min(3) as i32 * line_height(STYLE);
        let area = screen.cut_top(height).centered(width, height);
        ui.fill(area.inset(-16, -8), 10, ui.theme.raised.alpha(240));
        ui.paragraph(area, STYLE, WARNING, warning);
    }
}
