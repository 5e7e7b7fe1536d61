//! Chooses a game's keys, and the controls of a gamepad for it.

use dacapo_sim::input::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{About, Button, TICKS_PER_SECOND};

use crate::context::Context;
use crate::error::Result;
use crate::input::{Choice, Command, Layout, RowAct, Signal, Source, Table, Target};
use crate::screen::{Next, Screen, ScreenKind};
use crate::widgets::{Chime, List, PAGE, Row, Ui, Value};
use crate::words::capitalized;

/// It gives up waiting for a press after this long.
const WAIT_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// Its first row chooses the table, its last one resets that, and those between are the targets.
pub struct Rebind {
    layout: Layout,
    table: Table,
    targets: Vec<(Target, String)>,
    list: List,
    /// While it waits for a press: how much longer it will.
    ticks_left: Option<u32>,
}

impl Rebind {
    pub fn new(game: &About, context: &Context) -> Self {
        Self {
            layout: context.layout(game),
            table: if context.devices.pad_in_use.is_some() { Table::Pad } else { Table::Alone },
            targets: targets_of(game),
            list: List::new(0, 46),
            ticks_left: None,
        }
    }

    fn chosen_target(&self) -> Option<Target> {
        self.targets.get(self.list.chosen.checked_sub(1)?).map(|it| it.0)
    }

    fn change_table(&mut self, act: RowAct) {
        let players = self.layout.game.players_max;
        let sharing = (0..players).filter(|_| players > 1).map(Table::Sharing);
        let mut tables: Vec<_> = [Table::Alone, Table::Pad].into_iter().chain(sharing).collect();
        if act == RowAct::Step(-1) {
            tables.reverse();
        }
        self.table =
            *tables.iter().skip_while(|&&it| it != self.table).nth(1).unwrap_or(&tables[0]);
    }

    fn wait(&mut self, signal: Signal, context: &mut Context) {
        let source = match (signal, self.table) {
            _ if signal.is_menu() => None,
            (Signal::PadPress(_, control), Table::Pad) => Some(Source::Pad(control)),
            (Signal::Press(key), Table::Alone | Table::Sharing(_)) => Some(Source::Key(key)),
            (Signal::Row { act: RowAct::Open, .. }, Table::Alone | Table::Sharing(_)) => {
                Some(Source::Key(Key::Click))
            }
            _ => return,
        };
        self.ticks_left = None;
        let Some((source, target)) =
            source.filter(|it| it.can_be_bound()).zip(self.chosen_target())
        else {
            return Chime::Back.play(context);
        };
        let game = &self.layout.game;
        let choice = Choice {
            table: self.table,
            game: Some(game.name.into()),
            target: target.name(game),
            sources: vec![source],
        };
        for changed in context.settings.bindings.choose(choice) {
            let names: toml_edit::Array = changed.sources.iter().map(|it| it.name()).collect();
            context.store(&changed.path(), Some(names.into()));
        }
        self.layout = context.layout(game);
        Chime::Confirm.play(context);
    }

    fn reset(&mut self, context: &mut Context) {
        for forgotten in context.settings.bindings.forget(self.table, self.layout.game.name) {
            context.store(&forgotten.path(), None);
        }
        self.layout = context.layout(&self.layout.game);
    }

    fn rows(&self) -> Vec<Row> {
        let table = match self.table {
            Table::Alone => "keyboard".into(),
            Table::Sharing(index) => format!("shared keys {}", index + 1),
            Table::Pad => "gamepad".into(),
        };
        let row = |(target, title): &(Target, String)| {
            let labels: Vec<_> =
                self.layout.sources(self.table, *target).map(Source::label).collect();
            let value = match self.ticks_left {
                Some(_) if self.chosen_target() == Some(*target) => "…".into(),
                _ if labels.is_empty() => "nothing".into(),
                _ => labels.join(" / "),
            };
            Row::new(title, Value::Text(value))
        };
        let first = Row::new("Device", Value::Stepper(table));
        let last = Row::new("Back to the usual ones", Value::None);
        [first].into_iter().chain(self.targets.iter().map(row)).chain([last]).collect()
    }
}

impl Screen for Rebind {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Controls
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        if self.ticks_left.is_some() {
            self.wait(signal, context);
        } else if signal.command() == Some(Command::Back) {
            Chime::Back.play(context);
            return Ok(Next::Close);
        } else {
            match self.list.handle(signal, self.targets.len() + 2, context) {
                Some(act @ (RowAct::Open | RowAct::Step(_))) if self.list.chosen == 0 => {
                    self.change_table(act);
                }
                Some(RowAct::Open) if self.chosen_target().is_some() => {
                    self.ticks_left = Some(WAIT_TICKS);
                }
                Some(RowAct::Open) => self.reset(context),
                _ => {}
            }
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, _: &mut Context) -> Result<Next> {
        self.ticks_left = self.ticks_left.and_then(|ticks| ticks.checked_sub(1));
        Ok(Next::Stay)
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let mut page = ui.begin_page(PAGE, context);
        ui.heading(&mut page, format_args!("Controls of {}", self.layout.game.name));
        let prompts = match self.ticks_left {
            Some(_) => vec![ui.prompt(&[Command::Menu], "cancel")],
            None => {
                vec![ui.prompt(&[Command::Confirm], "change"), ui.prompt(&[Command::Back], "back")]
            }
        };
        ui.footer(&mut page, &prompts);
        let mut area = page.column(680, page.height - 30);
        let help = match (self.ticks_left, self.table) {
            (Some(_), Table::Pad) => "Press a button, or push a stick.",
            (Some(_), _) => "Press a key, or a button of the mouse.",
            (None, Table::Pad) if self.layout.is_stick_free() => "The left stick steers too.",
            (None, Table::Sharing(_)) => "These are for when several players share the keyboard.",
            (None, _) => "",
        };
        let ink = if self.ticks_left.is_some() { ui.theme.accent } else { ui.theme.faint };
        ui.label(area.cut_bottom(44), TextStyle::center(21), ink, help);
        let rows = self.rows();
        self.list.draw(area, true, rows.len(), |index| rows[index].clone(), ui);
        Ok(())
    }
}

/// What the game uses, in its own words. One that does not say may use any button.
fn targets_of(game: &About) -> Vec<(Target, String)> {
    let mut targets = Vec::new();
    for control in game.controls {
        for &button in control.buttons {
            let title = match (control.buttons.len(), button) {
                (1, _) => control.action.into(),
                (_, Button::L) => format!("{}: left", control.action),
                (_, Button::R) => format!("{}: right", control.action),
                _ => format!("{}: {}", control.action, button.name()),
            };
            targets.push((Target::Button(button), capitalized(&title)));
        }
    }
    let says_nothing = game.controls.is_empty() && game.actions.is_empty();
    let rest = Target::all(game).filter(|it| says_nothing || matches!(it, Target::Way { .. }));
    targets.extend(rest.map(|it| (it, capitalized(&it.name(game).replace('-', ": ")))));
    targets
}
