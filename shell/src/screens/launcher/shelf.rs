//! `Shelf`: a list of entries, with a preview of the one that is chosen and that game's options.

use std::path::Path;

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{About, AnyGame, Fx};

use super::entry::{Entry, Kind};
use super::options::Options;
use super::preview::Preview;
use super::stock::Stock;
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, RowAct, Seats, Signal};
use crate::screen::Next;
use crate::widgets::{Area, List, Prompt, TextField, Ui, WARNING, hints};

pub struct Shelf {
    stock: Stock,
    games: Vec<AnyGame>,
    entries: Vec<Entry>,
    /// The places of those that the search finds.
    found: Vec<usize>,
    list: List,
    search: TextField,
    options: Options,
    is_in_options: bool,
    pub preview: Preview,
}

impl Shelf {
    pub fn new(stock: Stock, games: &[AnyGame], context: &Context) -> Self {
        let mut shelf = Self {
            stock,
            games: games.to_vec(),
            entries: Vec::new(),
            found: Vec::new(),
            list: List::new(0, 56).chosen_by_click(),
            search: TextField::for_search(),
            options: Options::new(),
            is_in_options: false,
            preview: Preview::default(),
        };
        shelf.restock(context);
        shelf
    }

    pub fn restock(&mut self, context: &Context) {
        self.entries = (self.stock.entries)(&self.games, &context.platform);
        self.find(context);
    }

    /// Whether Back has something to close here.
    pub fn can_go_back(&self) -> bool {
        self.is_in_options || self.search.cursor.is_some() || !self.search.words.is_empty()
    }

    pub fn chosen_replay(&self) -> Option<&Path> {
        if let Kind::Replay(path) = &self.chosen()?.kind { Some(path) } else { None }
    }

    pub fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let game = self.game_with_options();
        let command = signal.command();
        if self.options.list.is_pointed_at(signal) {
            self.is_in_options = true;
        } else if self.list.is_pointed_at(signal) {
            self.is_in_options = false;
        }
        if let Some(game) = game.filter(|_| self.is_in_options) {
            match command {
                Some(Command::Confirm) => return self.open(context),
                Some(Command::Back | Command::Second) => self.is_in_options = false,
                Some(Command::Up) if self.options.list.chosen == 0 => self.is_in_options = false,
                _ if self.options.handle(signal, &game, context) => self.load_preview(context),
                _ => {}
            }
            return Ok(Next::Stay);
        }
        let words = self.search.words.clone();
        if self.stock.has_search && self.search.handle(signal, context) {
            if self.search.words != words {
                self.list.chosen = 0;
                self.find(context);
            }
            return Ok(Next::Stay);
        }
        match self.list.handle(signal, self.found.len(), context) {
            Some(RowAct::Open) => return self.open(context),
            Some(RowAct::Choose) => self.load_preview(context),
            _ => {
                self.is_in_options =
                    game.is_some() && matches!(command, Some(Command::Right | Command::Second));
            }
        }
        Ok(Next::Stay)
    }

    pub fn prompts(&self, ui: &Ui) -> Vec<Prompt> {
        if self.search.cursor.is_some() {
            let erase = ui.prompt_with_key("Backspace", Command::Second, "erase");
            return vec![ui.prompt(&[Command::Confirm], "type"), erase];
        }
        let open = self.chosen().map(|entry| ui.prompt(&[Command::Confirm], entry.kind.verb()));
        let options = self
            .game_with_options()
            .filter(|_| !(ui.is_touched && self.is_in_options))
            .map(|_| match self.is_in_options {
                true => ui.prompt(&[Command::Left, Command::Right], "change"),
                false => ui.prompt_with_key("Right", Command::Second, "options"),
            });
        let has_grid = self.stock.has_search && ui.is_on_pad && !self.is_in_options;
        let search = has_grid.then(|| ui.prompt(&[Command::Third], "search"));
        [open, options, search].into_iter().flatten().collect()
    }

    pub fn draw(&mut self, mut area: Area, context: &Context, ui: &mut Ui) {
        if self.entries.is_empty() {
            return ui.label(area, TextStyle::center(26), ui.theme.faint, self.stock.excuse);
        }
        let column = match area.is_narrow() {
            true => area.cut_bottom(area.height * 11 / 20),
            false => area.cut_left(300 + area.width / 9),
        };
        let mut column = column.inset(14, 14);
        if self.stock.has_search {
            self.search.draw_as_search(column.cut_top(44), ui);
            column.cut_top(8);
        }
        if let Some(game) = self.game_with_options() {
            // A long list needs the room, until the player turns to the options.
            let is_folded = (self.stock.has_search || context.is_small) && !self.is_in_options;
            let options = column.cut_bottom(Options::height(&game, is_folded));
            ui.fill(column.cut_bottom(13).inset(8, 6), 0, ui.theme.raised);
            self.options.draw(options, &game, self.is_in_options, context, ui);
        }
        if self.found.is_empty() {
            ui.label(
                column.cut_top(80),
                TextStyle::center(21),
                ui.theme.faint,
                "Nothing has those words.",
            );
        }
        let row = |index: usize| self.entries[self.found[index]].row.clone();
        self.list.draw(column, !self.is_in_options, self.found.len(), row, ui);

        let pane = area.inset(14, 14);
        if self.search.cursor.is_some() {
            self.search.draw_grid(pane, ui);
        } else {
            self.draw_pane(pane, context, ui);
        }
    }

    fn draw_pane(&mut self, mut pane: Area, context: &Context, ui: &mut Ui) {
        let Some(entry) = self.chosen() else { return };
        let words_height = match entry.kind.about() {
            None => 44,
            Some(_) if ui.is_touched => 70,
            Some(_) => 136,
        };
        let mut words = pane.cut_bottom(words_height);
        ui.label(words.cut_top(40), TextStyle::center(22), ui.theme.text, &entry.summary);
        if let Some(game) = entry.kind.about() {
            ui.label(words.cut_top(26), TextStyle::center(18), WARNING, self.preview.bests());
            let mut seats = Seats::at_keyboard(1);
            context.devices.pad_in_use.into_iter().for_each(|pad| seats.admit(pad));
            let all = hints::in_brief(&context.layout(game), seats.0[0]);
            if !ui.is_touched {
                hints::draw(&mut words, &all, Vec::new(), Fx::ONE, ui);
            }
        }
        ui.zone(pane.rect(), Signal::Command(Command::Confirm));
        self.preview.draw(pane, context, ui);
    }

    fn chosen(&self) -> Option<&Entry> {
        self.found.get(self.list.chosen).map(|&place| &self.entries[place])
    }

    fn game_with_options(&self) -> Option<About> {
        self.chosen()?.kind.about().copied().filter(|game| Options::length(game) > 0)
    }

    fn find(&mut self, context: &Context) {
        let is_found = |&place: &usize| {
            let row = &self.entries[place].row;
            self.search.finds(&format!("{} {}", row.title, row.note))
        };
        self.found = (0..self.entries.len()).filter(is_found).collect();
        self.list.chosen = self.list.chosen.min(self.found.len().saturating_sub(1));
        self.load_preview(context);
    }

    fn load_preview(&mut self, context: &Context) {
        let kind = self.chosen().map(|entry| entry.kind.clone());
        self.preview =
            kind.map_or_else(Preview::default, |kind| Preview::of(&kind, &self.games, context));
    }

    fn open(&mut self, context: &mut Context) -> Result<Next> {
        let Some(entry) = self.chosen() else { return Ok(Next::Stay) };
        if context.is_in_page && matches!(entry.kind, Kind::Pick(_)) {
            context.wants_file = true;
            return Ok(Next::Stay);
        }
        let screen = entry.kind.open(&self.games, self.options.is_together, context)?;
        // Whatever it was loading would only slow the game's own loading down.
        self.preview = Preview::default();
        Ok(Next::Push(screen))
    }
}
