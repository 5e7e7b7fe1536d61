//! Reads the tables `keys` and `pad` of the settings, and names the place of each mistake.

use std::ops::Range;

use dacapo_sim::Button;
use dacapo_sim::input::{Action, ActionKind};
use toml_edit::{Item, TableLike};

use super::bindings::{Bindings, Choice, Table};
use super::source::Source;

/// Where in the file, and what.
pub type Mistake = (Option<Range<usize>>, String);
/// A key, its place in the file, and its value.
type Entry<'a> = (&'a str, Option<Range<usize>>, &'a Item);

impl Bindings {
    pub fn read(keys: Option<&Item>, pad: Option<&Item>) -> Result<Self, Mistake> {
        let mut bindings = Self::default();
        for (name, span, item) in keys.map(entries).transpose()?.into_iter().flatten() {
            let table = Table::all_of_keyboard().find(|table| table.name() == name);
            let table =
                table.ok_or((span, "expected `alone`, or `player1` to `player4`".into()))?;
            bindings.read_table(table, None, item)?;
        }
        if let Some(pad) = pad {
            bindings.read_table(Table::Pad, None, pad)?;
        }
        Ok(bindings)
    }

    fn read_table(&mut self, table: Table, game: Option<&str>, item: &Item) -> Result<(), Mistake> {
        for (name, span, item) in entries(item)? {
            if game.is_none() && item.is_table_like() {
                self.read_table(table, Some(name), item)?;
                continue;
            }
            let target = name.to_ascii_lowercase();
            let is_known = Button::named(name).is_some() || game.is_some() && is_action(&target);
            if !is_known {
                let buttons = Button::ALL.map(Button::name).join(", ");
                let advice = "a game's own actions go in a table of its name";
                return Err((span, format!("the buttons are {buttons}; {advice}")));
            }
            let choice = Choice { table, game: game.map(Into::into), target, sources: Vec::new() };
            self.read_sources(choice, item)?;
        }
        Ok(())
    }

    fn read_sources(&mut self, mut choice: Choice, item: &Item) -> Result<(), Mistake> {
        let values = match item.as_array() {
            Some(list) => list.iter().collect(),
            None => vec![item.as_value().ok_or((item.span(), "expected a list of keys".into()))?],
        };
        for value in values {
            let name = value.as_str().unwrap_or_default();
            let source = match choice.table {
                Table::Pad => Source::pad_named(name).ok_or_else(Source::pad_names),
                _ => Source::key_named(name).ok_or_else(Source::key_names),
            };
            choice.sources.push(source.map_err(|names| (value.span(), names + ", in quotes"))?);
            if let Some(rival) = self.0.iter().find(|it| it.clashes_with(&choice)) {
                let owner = rival.table.name();
                let target = &rival.target;
                return Err((value.span(), format!("that key is `{target}` in `{owner}` already")));
            }
        }
        // The names of buttons may be in any letter case, so one can be listed twice.
        if let Some(index) = self.0.iter().position(|it| it.path() == choice.path()) {
            choice.sources.splice(..0, self.0.remove(index).sources);
        }
        self.add(choice);
        Ok(())
    }
}

pub fn entries(item: &Item) -> Result<impl Iterator<Item = Entry<'_>>, Mistake> {
    let table: &dyn TableLike =
        item.as_table_like().ok_or((item.span(), "expected a table".into()))?;
    Ok(table.iter().map(|(name, item)| (name, table.key(name).and_then(|it| it.span()), item)))
}

/// Whether a game could have an action, or a way of one, of this name.
fn is_action(target: &str) -> bool {
    let mut ways = ActionKind::Axis.ways().iter().chain(ActionKind::Stick.ways());
    match target.split_once('-') {
        Some((name, way)) => Action::is_valid_name(name) && ways.any(|it| *it == way),
        None => Action::is_valid_name(target),
    }
}
