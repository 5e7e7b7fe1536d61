//! `Typing`: asks for one line, by keys or from a grid of letters.

use dacapo_sim::input::Key;
use dacapo_sim::picture::TextStyle;

use crate::context::Context;
use crate::input::{Command, Signal};
use crate::widgets::{Area, Chime, Prompt, TextField, Ui};

pub struct Typing {
    question: &'static str,
    example: &'static str,
    field: TextField,
}

pub enum Typed {
    Words(String),
    Nothing,
}

impl Typing {
    pub fn new(
        question: &'static str,
        example: &'static str,
        field: TextField,
        context: &Context,
    ) -> Self {
        let has_no_keys = context.is_touched || context.devices.pad_in_use.is_some();
        let mut typing = Self { question, example, field };
        typing.field.cursor = has_no_keys.then_some(0);
        typing
    }

    pub fn handle(&mut self, signal: Signal, context: &mut Context) -> Option<Typed> {
        let is_done = matches!(signal, Signal::Press(Key::Enter))
            || matches!(signal.command(), Some(Command::Third | Command::Menu));
        if is_done {
            Chime::Confirm.play(context);
            return Some(Typed::Words(self.field.words.trim().into()));
        } else if signal.command() == Some(Command::Back) {
            return Some(Typed::Nothing);
        } else if matches!(signal, Signal::PadPress(..)) {
            self.field.cursor.get_or_insert(0);
        }
        self.field.handle(signal, context);
        None
    }

    pub fn prompts(&self, ui: &Ui) -> Vec<Prompt> {
        let mut prompts = vec![ui.prompt_with_key("Enter", Command::Third, "done")];
        if ui.is_on_pad {
            prompts.push(ui.prompt(&[Command::Confirm], "type"));
            prompts.push(ui.prompt(&[Command::Second], "erase"));
        }
        prompts
    }

    pub fn draw(&self, area: Area, ui: &mut Ui) {
        let grid_height =
            if self.field.cursor.is_some() { (area.height - 170).min(300) } else { 0 };
        let mut area = area.column(620, 160 + grid_height);
        ui.label(area.cut_top(56), TextStyle::center(30), ui.theme.text, self.question);
        let field = area.cut_top(60);
        ui.fill(field, 10, ui.theme.raised);
        // A long line shows its end, where the typing is.
        let skipped = self.field.words.chars().count().saturating_sub((field.width / 18) as usize);
        let end: String = self.field.words.chars().skip(skipped).collect();
        ui.label(
            field.inset(14, 0),
            TextStyle::center(26).mono(),
            ui.theme.text,
            format_args!("{end}_"),
        );
        ui.label(area.cut_top(44), TextStyle::center(18), ui.theme.faint, self.example);
        if grid_height > 0 {
            self.field.draw_grid(area.column(2 * grid_height, grid_height), ui);
        }
    }
}
