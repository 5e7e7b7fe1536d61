//! Reads an input log.

use dacapo_sim::text::{self, Text, TextError};
use dacapo_sim::{About, Edit, Setup, Tick};

use super::held::held;
use super::{Change, InputLog, Row};
use crate::limits::{EDITS_PER_TICK_MAX, TICKS_MAX};

const ERRORS_MAX: usize = 20;

pub fn parse(
    bytes: &[u8],
    game: &About,
    players: Option<u8>,
) -> Result<(InputLog, Setup), Vec<TextError>> {
    let text = Text::decode(bytes);
    let rules = named_rules(&text).or(game.rules_unnamed).unwrap_or(game.rules_newest);
    let setup = Setup::new(game).with_rules(game, rules);
    let mut parser = Parser { game, setup, players, rows: Vec::new(), end: None };
    let errors: Vec<TextError> =
        text.rows().filter_map(|row| parser.row(row).err()).take(ERRORS_MAX).collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let players = parser.players();
    let setup = parser.setup.with_players(players);
    let after_last = parser.rows.last().map_or(Tick::ZERO, |row| row.tick + 1);
    let mut log = InputLog { rows: parser.rows, ..InputLog::new(Some(game), &setup) };
    log.end_at(parser.end.unwrap_or(after_last));
    Ok((log, setup))
}

/// The rules decide which options there are, so they are looked for first, wherever they stand.
fn named_rules(text: &Text) -> Option<u16> {
    let mut named = None;
    for mut row in text.rows() {
        if !row.field("a tick").is_ok_and(|first| first.is("setup")) {
            break;
        }
        while let Ok(Some(field)) = row.optional_field("KEY=VALUE") {
            if let Some((_, value)) = field.split('=').filter(|(key, _)| key.is("rules")) {
                named = value.parse().ok();
            }
        }
    }
    named
}

struct Parser<'a> {
    game: &'a About,
    setup: Setup,
    players: Option<u8>,
    rows: Vec<Row>,
    end: Option<Tick>,
}

impl Parser<'_> {
    fn players(&self) -> u8 {
        self.players.unwrap_or(self.setup.players())
    }

    fn row(&mut self, mut row: text::Row<'_>) -> Result<(), TextError> {
        let first = row.field("a tick")?;
        if self.end.is_some() {
            return Err(first.error("expected nothing after the `end` row"));
        }
        if first.is("setup") {
            if !self.rows.is_empty() {
                return Err(first.error("`setup` must come before the first tick"));
            }
            return self.setup_row(row);
        }
        let tick = Tick(first.number(0..=TICKS_MAX)?);
        if let Some(last) = self.rows.last().filter(|last| last.tick > tick) {
            return Err(first.error(format!(
                "rows must be in tick order, and {tick} comes after {}",
                last.tick
            )));
        }
        let second = row.field("a player, `set` or `end`")?;
        let change = if second.is("end") {
            self.end = Some(tick);
            return row.finish();
        } else if second.is("set") {
            let path = row.field("a field's path")?.text().into();
            let value = row.field("a value")?.text().into();
            row.finish()?;
            Change::Set(Edit { path, value })
        } else {
            second.parse::<i64>()?;
            Change::Hold(
                second.expecting("a player").number(1..=self.players().max(1))? - 1,
                held(row, self.game.actions_in(self.setup.rules()))?,
            )
        };
        self.check_repeat(tick, &change).map_err(|cause| second.error(cause))?;
        self.rows.push(Row { tick, change });
        Ok(())
    }

    fn check_repeat(&self, tick: Tick, change: &Change) -> Result<(), String> {
        let mut earlier =
            self.rows.iter().rev().take_while(|row| row.tick == tick).map(|row| &row.change);
        match change {
            Change::Hold(player, _)
                if earlier
                    .any(|other| matches!(other, Change::Hold(same, _) if same == player)) =>
            {
                Err(format!(
                    "player {} has two rows for tick {tick}: put all that is held in one",
                    player + 1
                ))
            }
            Change::Set(_)
                if earlier.filter(|other| matches!(other, Change::Set(_))).count()
                    == EDITS_PER_TICK_MAX =>
            {
                Err(format!("a tick can have at most {EDITS_PER_TICK_MAX} edits"))
            }
            _ => Ok(()),
        }
    }

    fn setup_row(&mut self, mut row: text::Row<'_>) -> Result<(), TextError> {
        let game = self.game;
        while let Some(field) = row.optional_field("KEY=VALUE")? {
            let (key, value) = field.split('=').ok_or_else(|| field.unexpected())?;
            let setup = self.setup.clone();
            self.setup = if key.is("seed") {
                setup.with_seed(value.expecting("a seed").number(0..=u64::MAX)?)
            } else if key.is("players") {
                setup.with_players(
                    value.expecting("a number of players").number(1..=game.players_max)?,
                )
            } else if key.is("rules") {
                value.expecting("a rules version").number(game.rules_oldest..=game.rules_newest)?;
                setup
            } else {
                setup
                    .with_option(game, key.text(), value.text())
                    .map_err(|error| field.error(error.to_string()))?
            };
        }
        Ok(())
    }
}
