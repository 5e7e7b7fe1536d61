//! `Options`: the list in which a game's options are set. The settings remember them.

use dacapo_sim::input::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{About, Fx, GameOption, OptionKind, Setup, fx};

use crate::context::Context;
use crate::input::{RowAct, Signal};
use crate::widgets::{Area, List, Row, Ui, Value};
use crate::words::capitalized;

const ROW_HEIGHT: i32 = 42;
const ROWS_SHOWN_MAX: usize = 5;
const HELP_HEIGHT: i32 = 46;

/// It has a row for each option, and one for the players if there can be several.
pub struct Options {
    pub list: List,
    pub is_together: bool,
    /// The digits that have been typed for the row that is chosen.
    typed: String,
}

/// The default, with the options that the player has chosen and the game still has.
pub fn chosen_setup(game: &About, context: &Context) -> Setup {
    let own = context.settings.choices.iter().filter(|((name, _), _)| name == game.name);
    own.fold(Setup::new(game), |setup, ((_, option), value)| {
        setup.clone().with_option(game, option, value).unwrap_or(setup)
    })
}

impl Options {
    pub fn new() -> Self {
        Self { list: List::new(1, ROW_HEIGHT), is_together: false, typed: String::new() }
    }

    pub fn length(game: &About) -> usize {
        game.options.len() + usize::from(game.players_max > 1)
    }

    /// Folded, it shows one row and no help.
    pub fn height(game: &About, is_folded: bool) -> i32 {
        let rows = Self::length(game).min(ROWS_SHOWN_MAX) as i32;
        if is_folded { ROW_HEIGHT } else { rows * ROW_HEIGHT + HELP_HEIGHT }
    }

    /// Returns whether an option has changed.
    pub fn handle(&mut self, signal: Signal, game: &About, context: &mut Context) -> bool {
        let act = self.list.handle(signal, Self::length(game), context);
        let setup = chosen_setup(game, context);
        let Some(option) = game.options.get(self.list.chosen) else {
            self.is_together ^= matches!(act, Some(RowAct::Step(_)));
            self.typed.clear();
            return false;
        };
        if act.is_some() {
            self.typed.clear();
        }
        let value = match (act, signal) {
            (Some(RowAct::Step(way)), _) => stepped(option, &setup, way.into()),
            (_, Signal::Typed(sign @ ('0'..='9' | '.' | '-'))) if self.typed.len() < 12 => {
                self.typed.push(sign);
                self.typed.clone()
            }
            (_, Signal::Press(Key::Backspace)) if self.typed.pop().is_some() => self.typed.clone(),
            _ => return false,
        };
        let Ok(setup) = setup.with_option(game, option.name, &value) else { return false };
        let value = setup.text(option);
        context.settings.choices.insert((game.name.into(), option.name.into()), value.into());
        context.store(&["choices", game.name, option.name], Some(value.into()));
        true
    }

    pub fn draw(
        &mut self,
        mut area: Area,
        game: &About,
        has_focus: bool,
        context: &Context,
        ui: &mut Ui,
    ) {
        let setup = chosen_setup(game, context);
        self.list.chosen = self.list.chosen.min(Self::length(game).saturating_sub(1));
        let chosen = self.list.chosen;
        if has_focus {
            let help = area.cut_bottom(HELP_HEIGHT).inset(16, 2);
            let about = game
                .options
                .get(chosen)
                .map_or("together, each player presses to join", |it| it.about);
            ui.paragraph(help, TextStyle::left(17), ui.theme.faint, &capitalized(about));
        }
        let row = |index: usize| match game.options.get(index) {
            Some(option) => {
                let value = setup.text(option);
                let is_typing = has_focus && index == chosen && !self.typed.is_empty();
                let shown = if is_typing { format!("{}_", self.typed) } else { value.into() };
                let row = Row::new(capitalized(option.name), Value::Stepper(shown));
                let is_refused =
                    || setup.clone().with_option(game, option.name, &self.typed).is_err();
                Row { is_faulty: is_typing && is_refused(), ..row }
            }
            None => {
                let value = if self.is_together { "together" } else { "alone" };
                Row::new("Players", Value::Stepper(value.into()))
            }
        };
        self.list.draw(area, has_focus, Self::length(game), row, ui);
    }
}

/// The value that is a step up or down. Steps grow with a number, so that a wide range is soon crossed.
pub fn stepped(option: &GameOption, setup: &Setup, way: i32) -> String {
    let (least, most, least_step) = match option.kind {
        OptionKind::Choice(words) => {
            let place = setup.choice(option).saturating_add_signed(way as isize);
            return words[place.min(words.len() - 1)].into();
        }
        OptionKind::Whole(least, most) => (fx(least), fx(most), 100),
        OptionKind::Decimal(least, most) => {
            (least, most, if most - least > fx(10) { 100 } else { 5 })
        }
        _ => return setup.text(option).into(),
    };
    // In hundredths, in which a step is exact.
    let number = setup.number(option);
    let now = i64::from(number.floor()) * 100 + i64::from((number.fract() * 100).round());
    let toward_zero = i64::from(now.signum() != i64::from(way));
    let digits = (now.abs() - toward_zero).checked_ilog10().unwrap_or(0);
    let step = if digits >= 4 { 10_i64.pow(digits - 1) } else { least_step };
    Fx::ratio(now + step * i64::from(way), 100).clamp(least, most).to_string()
}
