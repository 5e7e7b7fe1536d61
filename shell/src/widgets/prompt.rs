//! `Prompt`: the caps of some keys, and what they do.

use dacapo_sim::Fx;
use dacapo_sim::picture::TextStyle;

use super::area::Area;
use super::ui::Ui;
use crate::input::{Command, Signal};
use crate::words::capitalized;

const CAP_STYLE: TextStyle = TextStyle::center(16).mono();
const ACTION_STYLE: TextStyle = TextStyle::left(18);
const BUTTON_STYLE: TextStyle = TextStyle::center(21);
const CAP_GAP: i32 = 5;
const PROMPT_GAP: i32 = 18;

pub struct Prompt {
    /// A cap with a command can be clicked.
    caps: Vec<(String, Option<Command>)>,
    action: String,
}

impl Prompt {
    /// The height of a row of them.
    pub const HEIGHT: i32 = 34;

    /// One that only tells. With no `keys`, it is a plain word.
    pub fn new(keys: &str, action: impl Into<String>) -> Self {
        let cap = (!keys.is_empty()).then(|| (keys.into(), None));
        Self { caps: cap.into_iter().collect(), action: action.into() }
    }

    /// One command is a button with the action on it. Two are buttons for less and for more of it.
    fn for_finger(commands: &[Command], action: &str) -> Self {
        match *commands {
            [less, more] => Self {
                caps: vec![("−".into(), Some(less)), ("+".into(), Some(more))],
                action: action.into(),
            },
            _ => Self {
                caps: vec![(capitalized(action), commands.first().copied())],
                action: String::new(),
            },
        }
    }
}

impl Ui {
    pub fn prompt(&self, commands: &[Command], action: &str) -> Prompt {
        if self.is_touched {
            return Prompt::for_finger(commands, action);
        }
        let cap = |&command: &Command| (command.label(self.is_on_pad).into(), Some(command));
        Prompt { caps: commands.iter().map(cap).collect(), action: action.into() }
    }

    /// The same for a command that this screen has a `key` of its own for.
    pub fn prompt_with_key(&self, key: &str, command: Command, action: &str) -> Prompt {
        if self.is_touched {
            return Prompt::for_finger(&[command], action);
        }
        let label = if self.is_on_pad { command.label(true) } else { key };
        Prompt { caps: vec![(label.into(), Some(command))], action: action.into() }
    }

    /// Cuts the foot off a page, and shows what the page's keys do there.
    pub fn footer(&mut self, page: &mut Area, prompts: &[Prompt]) {
        let rows = self.prompt_rows(page.width, prompts);
        for row in rows.into_iter().rev() {
            let bar = page.cut_bottom(52);
            self.fill(bar, 0, self.theme.panel);
            self.prompt_row(bar, row, Fx::ONE);
        }
    }

    /// Breaks prompts into rows that are no wider than `width`.
    pub fn prompt_rows<'a>(&self, width: i32, mut prompts: &'a [Prompt]) -> Vec<&'a [Prompt]> {
        let mut rows = Vec::new();
        while !prompts.is_empty() {
            let fits = |&count: &usize| self.width_of_row(&prompts[..count]) <= width;
            let (row, rest) = prompts.split_at((2..=prompts.len()).take_while(fits).count() + 1);
            rows.push(row);
            prompts = rest;
        }
        rows
    }

    /// Draws them side by side in the middle of an area.
    pub fn prompt_row(&mut self, area: Area, prompts: &[Prompt], strength: Fx) {
        let mut row = area.centered(self.width_of_row(prompts), Prompt::HEIGHT - 4);
        if !self.is_touched {
            self.fill(row, 8, self.theme.panel.alpha(215).faded(strength));
        }
        row.cut_left(PROMPT_GAP / 2);
        for prompt in prompts {
            let mut rest = row.cut_left(self.width_of_prompt(prompt));
            for (label, command) in &prompt.caps {
                // A click on the words is one on the last cap.
                let reach = rest.inset(0, if self.is_touched { -11 } else { 0 });
                command.iter().for_each(|&it| self.zone(reach.rect(), Signal::Command(it)));
                let cap = rest.cut_left(self.width_of_cap(label));
                let cap = cap.inset(0, if self.is_touched { -5 } else { 3 });
                let is_round = self.is_touched || (self.is_on_pad && label.len() == 1);
                let radius = if is_round { cap.height / 2 } else { 5 };
                self.fill(cap, radius, self.theme.raised.faded(strength));
                let style = if self.is_touched { BUTTON_STYLE } else { CAP_STYLE };
                self.label(cap, style, self.theme.text.faded(strength), label);
                rest.cut_left(CAP_GAP);
            }
            self.label(rest, ACTION_STYLE, self.theme.faint.faded(strength), &prompt.action);
        }
    }

    fn width_of_row(&self, prompts: &[Prompt]) -> i32 {
        prompts.iter().map(|prompt| self.width_of_prompt(prompt)).sum()
    }

    fn width_of_prompt(&self, prompt: &Prompt) -> i32 {
        let caps: i32 = prompt.caps.iter().map(|cap| self.width_of_cap(&cap.0) + CAP_GAP).sum();
        caps + self.width_of(ACTION_STYLE, &prompt.action) + PROMPT_GAP
    }

    fn width_of_cap(&self, label: &str) -> i32 {
        match self.is_touched {
            true => self.width_of(BUTTON_STYLE, label) + 36,
            false => (self.width_of(CAP_STYLE, label) + 14).max(24),
        }
    }
}
