//! `PauseMenu`: the menu of a run that is paused or over.

use dacapo_sim::Fx;
use dacapo_sim::picture::TextStyle;

use super::area::Area;
use super::chime::Chime;
use super::list::{List, Row, Value};
use super::ui::Ui;
use crate::context::Context;
use crate::input::{Command, RowAct, Signal};
use crate::look::Menu;

const LIST_ID: u8 = 0;

pub struct PauseMenu {
    title: &'static str,
    choices: &'static [MenuChoice],
    /// Whether a run is under way, which leaving would end.
    asks_first: bool,
    /// What the player is being asked to confirm.
    asked: Option<MenuChoice>,
    list: List,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuChoice {
    Resume,
    Restart,
    /// The menu deals with this one itself.
    Volume,
    Settings,
    Leave,
}

impl PauseMenu {
    pub fn paused(title: &'static str) -> Self {
        use MenuChoice::*;
        Self::new(title, &[Resume, Restart, Volume, Settings, Leave], true)
    }

    pub fn over(title: &'static str) -> Self {
        use MenuChoice::*;
        Self::new(title, &[Restart, Volume, Settings, Leave], false)
    }

    /// No other screen may come over an online game, since that goes on.
    #[cfg(feature = "online")]
    pub fn online() -> Self {
        use MenuChoice::*;
        Self::new("The game goes on", &[Resume, Volume, Leave], true)
    }

    fn new(title: &'static str, choices: &'static [MenuChoice], asks_first: bool) -> Self {
        Self { title, choices, asks_first, asked: None, list: List::new(LIST_ID, 52) }
    }

    pub fn handle(&mut self, signal: Signal, context: &mut Context) -> Option<MenuChoice> {
        if matches!(signal.command(), Some(Command::Back | Command::Menu)) {
            Chime::Back.play(context);
            return (!self.stop_asking()).then_some(MenuChoice::Resume);
        }
        let act = self.list.handle(signal, self.rows(context).len(), context)?;
        if let Some(asked) = self.asked {
            let is_agreed = self.list.chosen == 1;
            return (act == RowAct::Open && self.stop_asking() && is_agreed).then_some(asked);
        }
        match (self.choices[self.list.chosen], act) {
            (MenuChoice::Volume, RowAct::Step(_) | RowAct::Slide(_)) => {
                context.settings.volume = act.slid(context.settings.volume);
                context.apply_volume();
                context.store(&["volume"], Some(context.settings.volume.into()));
            }
            (choice @ (MenuChoice::Restart | MenuChoice::Leave), RowAct::Open)
                if self.asks_first =>
            {
                self.asked = Some(choice);
                self.list.chosen = 0;
            }
            (choice, RowAct::Open) => return Some(choice),
            _ => {}
        }
        None
    }

    /// Draws it as a panel that fills an area.
    pub fn draw(&mut self, mut area: Area, context: &Context, ui: &mut Ui) {
        let rows = self.rows(context);
        ui.fill(area, 0, ui.theme.panel);
        ui.label(area.cut_top(130).inset(30, 0), TextStyle::left(32), ui.theme.text, self.title());
        let prompts =
            [ui.prompt(&[Command::Confirm], "choose"), ui.prompt(&[Command::Back], "back")];
        if !ui.is_touched {
            ui.prompt_row(area.cut_bottom(52), &prompts, Fx::ONE);
        }
        let row = |index: usize| match rows[index] {
            (title, Some(percent)) => Row::new(title, Value::Slider(percent)),
            (title, None) => Row::new(title, Value::None),
        };
        self.list.draw(area.inset(14, 0), true, rows.len(), row, ui);
    }

    /// Has the program draw it over the game's picture, if the program has its own way to.
    pub fn draw_own(&self, context: &Context, ui: &mut Ui) {
        let Some(draw) = &context.look.draw_menu else { return };
        let words = |(title, percent): (&str, Option<i64>)| {
            percent.map_or(title.into(), |percent| format!("{title} {percent}%"))
        };
        let rows: Vec<String> = self.rows(context).into_iter().map(words).collect();
        ui.picture.set_layer(i16::MAX);
        ui.picture.leave_viewport();
        let menu = Menu { title: self.title(), rows: &rows, chosen: self.list.chosen };
        for (row, area) in draw(&menu, &mut ui.picture).into_iter().enumerate() {
            ui.zone(area, Signal::Row { list: LIST_ID, row, act: RowAct::Open });
        }
    }

    /// Returns whether it was asking.
    fn stop_asking(&mut self) -> bool {
        let Some(asked) = self.asked.take() else { return false };
        self.list.chosen = self.choices.iter().position(|&it| it == asked).unwrap_or(0);
        true
    }

    fn title(&self) -> &'static str {
        match self.asked {
            Some(MenuChoice::Restart) => "Start again?",
            Some(_) => "Leave this run?",
            None => self.title,
        }
    }

    /// The words of each, and the percentage of one that has a slider.
    fn rows(&self, context: &Context) -> Vec<(&'static str, Option<i64>)> {
        let row = |choice: &MenuChoice| match choice {
            MenuChoice::Resume => ("Go on", None),
            MenuChoice::Restart if self.asks_first => ("Start again", None),
            MenuChoice::Restart => ("Play again", None),
            MenuChoice::Volume => ("Volume", Some(context.settings.volume)),
            MenuChoice::Settings => ("Settings", None),
            MenuChoice::Leave => ("Leave", None),
        };
        match self.asked {
            Some(_) => vec![("No", None), ("Yes", None)],
            None => self.choices.iter().map(row).collect(),
        }
    }
}
