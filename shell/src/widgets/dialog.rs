//! `Dialog`: an error or a question, in a box over a page.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, Fx};

use super::area::Area;
use super::chime::Chime;
use super::ui::{BAD, Ui, line_height};
use crate::context::Context;
use crate::input::{Command, Signal};

const STYLE: TextStyle = TextStyle::left(20);
const LINES_MAX: usize = 14;

pub enum Dialog {
    Error(String),
    Quit,
    #[cfg(feature = "online")]
    LeaveParty,
}

#[derive(PartialEq, Eq)]
pub enum Answer {
    Dismissed,
    Agreed,
}

impl Dialog {
    pub fn handle(&self, signal: Signal, context: &mut Context) -> Option<Answer> {
        let answer = match (self, signal.command()?) {
            (Self::Error(_), Command::Confirm) | (_, Command::Back) => Answer::Dismissed,
            (_, Command::Confirm) => Answer::Agreed,
            _ => return None,
        };
        Chime::Back.play(context);
        Some(answer)
    }

    pub fn draw(&self, ui: &mut Ui) {
        let page = Area::of(ui.picture.size());
        let (title, ink, text, width, verb) = match self {
            Self::Error(message) => ("That did not work", BAD, message.as_str(), 760, None),
            Self::Quit => ("Quit?", ui.theme.text, "", 380, Some("quit")),
            #[cfg(feature = "online")]
            Self::LeaveParty => ("Leave the others?", ui.theme.text, "", 420, Some("leave")),
        };
        let width = page.column(width, 0).width;
        let prompts = match verb {
            Some(verb) => {
                vec![ui.prompt(&[Command::Confirm], verb), ui.prompt(&[Command::Back], "stay")]
            }
            None => vec![ui.prompt(&[Command::Back], "close")],
        };
        let lines = ui.lines(STYLE, width - 60, text).len().min(LINES_MAX);
        let mut area = page.centered(width, 150 + lines as i32 * line_height(STYLE));
        ui.cover_zones();
        ui.fill(page, 0, Color::BLACK.alpha(150));
        ui.fill(area.inset(-1, -1), 15, ui.theme.raised);
        ui.fill(area, 14, ui.theme.panel);
        ui.label(area.cut_top(80), TextStyle::center(32), ink, title);
        ui.prompt_row(area.cut_bottom(70), &prompts, Fx::ONE);
        ui.paragraph(area.inset(30, 0), STYLE, ui.theme.text, text);
    }
}
