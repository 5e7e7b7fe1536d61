//! `Title`: stands in for the launcher in a web page whose program starts straight in a game.
//!
//! A page has neither sound nor keys until the player has pressed something, and it cannot be quit. So
//! the game waits behind this screen, and comes back to it.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{AnyGame, Color};

use super::entry::{Content, Kind};
use super::opening::Opening;
use super::preview::Preview;
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Signal};
use crate::screen::{Next, Screen, ScreenKind};
#[cfg(feature = "online")]
use crate::screens::party::OnlinePage;
use crate::screens::request::PlayRequest;
use crate::widgets::{Dialog, PAGE, Ui};

pub struct Title {
    name: &'static str,
    games: Vec<AnyGame>,
    request: PlayRequest,
    preview: Preview,
    dialog: Option<Dialog>,
}

impl Title {
    pub fn new(
        name: &'static str,
        games: &[AnyGame],
        request: PlayRequest,
        context: &Context,
    ) -> Self {
        let preview = preview_of(request.game, context);
        Self { name, games: games.to_vec(), request, preview, dialog: None }
    }
}

fn preview_of(game: AnyGame, context: &Context) -> Preview {
    Preview::of(&Kind::Game(game, Content::Default), &[game], context)
}

impl Screen for Title {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Title
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        if let Some(dialog) = &self.dialog {
            let answer = dialog.handle(signal, context);
            self.dialog.take_if(|_| answer.is_some());
        } else if matches!(signal.command(), Some(Command::Confirm | Command::Menu)) {
            let again = self.request.again();
            return Ok(Next::Push(std::mem::replace(&mut self.request, again).open(context)));
        }
        #[cfg(feature = "online")]
        if signal.command() == Some(Command::NextTab)
            && OnlinePage::is_offered(&self.games, context)
        {
            return Ok(Next::Push(Box::new(OnlinePage::new(&self.games, context))));
        }
        Ok(Next::Stay)
    }

    fn open(&mut self, opening: &Opening, context: &mut Context) -> Result<Next> {
        let screen = match opening {
            // It is played as the program has asked, with its options and its save file.
            Opening::File(path)
                if matches!(Kind::of_file(path, &[self.request.game]), Some(Kind::Game(..))) =>
            {
                Ok(self.request.again().file(path).open(context))
            }
            _ => opening.screen(&self.games, context),
        };
        self.dialog = screen.as_ref().err().map(|error| Dialog::Error(error.message.clone()));
        Ok(screen.map_or(Next::Stay, Next::Push))
    }

    fn tick(&mut self, _: &mut Context) -> Result<Next> {
        self.preview.tick();
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        self.preview.work(context);
        Ok(Next::Stay)
    }

    fn is_busy(&self) -> bool {
        self.preview.is_busy()
    }

    fn resume(&mut self, above: Result<()>, context: &mut Context) -> Result<()> {
        self.dialog = above.err().map(|error| Dialog::Error(error.message));
        self.preview = preview_of(self.request.game, context);
        Ok(())
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let page = ui.begin_page(PAGE, context);
        let theme = ui.theme;
        self.preview.draw(page, context, ui);
        ui.fill(page, 0, theme.background.alpha(190));
        ui.zone(page.rect(), Signal::Command(Command::Confirm));

        let mut words = page.centered(page.width - 60, 310);
        ui.label(words.cut_top(100), TextStyle::center(72), theme.text, self.name);
        ui.label(
            words.cut_top(40),
            TextStyle::center(24),
            theme.text,
            self.request.game.about().summary,
        );
        let button = words.cut_top(130).centered(220, 66);
        ui.fill(button, 33, theme.accent);
        ui.label(button, TextStyle::center(32), Color::BLACK, "Play");
        ui.label(words, TextStyle::center(20), theme.faint, self.preview.bests());
        #[cfg(feature = "online")]
        if OnlinePage::is_offered(&self.games, context) {
            ui.footer(&mut { page }, &[ui.prompt(&[Command::NextTab], "play online")]);
        }
        self.dialog.iter().for_each(|dialog| dialog.draw(ui));
        Ok(())
    }
}
