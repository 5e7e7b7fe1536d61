//! Online play in a party: the menu, the lobby and the matches.
//!
//! The party must be polled on every frame, and only the top screen is called. So [`Venue`] is one
//! screen, which shows the lobby or a match.

mod assets;
mod game;
mod lobby;
mod menu;
mod request;
mod roll;
mod spectating;
mod typing;

use std::path::{Path, PathBuf};

use assets::OfferAssets;
use dacapo_net::party::{Match, Party};
use dacapo_sim::{Soundscape, Tick};
use game::{Exit, Game};
use lobby::Lobby;
pub use menu::OnlinePage;
pub use request::PartyRequest;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::input::{Signal, TouchControl};
use crate::network::TicketKeeper;
use crate::profile::RunRecorder;
use crate::screen::{Closing, Next, Screen, ScreenKind};
use crate::widgets::Ui;

struct Venue {
    party: Party,
    tickets: TicketKeeper,
    assets: OfferAssets,
    lobby: Lobby,
    /// The match, until the player turns from its results to the lobby.
    game: Option<Game>,
    last_shown: Option<u64>,
    /// Whether a first match that cannot be recorded is an error.
    must_record: bool,
    /// Why the party has closed. It waits until the match has been looked at.
    failure: Option<Error>,
}

impl Venue {
    fn show_any_new_match(&mut self, context: &mut Context) {
        let is_new = |current: &&Match| Some(current.id()) != self.last_shown;
        let Some(current) = self.party.current().filter(is_new) else { return };
        if self.assets.are_loaded_for(&self.party) {
            if self.game.as_ref().is_some_and(|game| game.verdict.is_none()) {
                context
                    .platform
                    .warn("the next match has begun, so the last one's replay stops short");
            }
            let recorder =
                RunRecorder::new(std::mem::take(&mut self.must_record), &context.platform);
            self.game = Some(Game::new(current, recorder, context));
            self.last_shown = Some(current.id());
        }
    }

    /// The match that is shown, unless the party has gone on to another.
    fn playing(&mut self) -> Option<(&mut Game, &mut Party)> {
        let is_current = self.party.current().map(Match::id) == self.last_shown;
        self.game.as_mut().filter(|_| is_current).map(|game| (game, &mut self.party))
    }
}

impl Screen for Venue {
    fn kind(&self) -> ScreenKind {
        self.game.as_ref().map_or(self.lobby.kind(), Game::kind)
    }

    fn game(&self) -> Option<&'static str> {
        Some(self.party.offer()?.run().game().about().name)
    }

    fn replay(&self) -> Option<(&Path, Tick)> {
        Some((self.game.as_ref()?.replay()?, Tick::ZERO))
    }

    fn touch_controls(&self) -> &[TouchControl] {
        self.game.as_ref().map_or(&[], Game::touch_controls)
    }

    fn is_online(&self) -> bool {
        true
    }

    fn invitation(&self) -> Option<String> {
        self.party.invitation().filter(|_| self.game.is_none()).map(|invitation| invitation.code)
    }

    fn take_files(&mut self, paths: &[PathBuf], context: &mut Context) -> bool {
        if self.game.is_none() {
            self.lobby.take_files(paths, &self.party, &mut self.assets, context);
        } else {
            context.platform.warn("files cannot be opened during an online match");
        }
        true
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let Some((game, party)) = self.playing() else {
            return Ok(self.lobby.handle(signal, &mut self.party, &mut self.assets, context));
        };
        match game.handle(signal, party, context) {
            Some(Exit::Party) => return Ok(Next::Close),
            Some(exit) => {
                party.set_ready(exit == Exit::Rematch);
                let verdict = game.verdict.take();
                verdict
                    .and_then(Result::err)
                    .into_iter()
                    .for_each(|it| self.lobby.show_error(it, context));
                self.game = None;
            }
            None => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        match self.playing() {
            Some((game, party)) => game.tick(party, context)?,
            None => self.assets.preview.tick(),
        }
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        if let Err(failure) = self.party.poll(context.now) {
            self.failure = Some(Error::new(failure));
        }
        let has_results = self.game.as_ref().is_some_and(|game| game.verdict.is_some());
        let has_ended = self.party.current().is_some_and(|it| it.ending().is_some());
        if let Some(failure) =
            self.failure.take_if(|_| self.game.is_none() || !(has_results || has_ended))
        {
            return Err(failure);
        }
        self.tickets.update(&self.party, context.now);
        self.lobby.work(&mut self.party, context);
        if self.playing().is_none() {
            self.assets.work(&self.party, context)?;
        }
        self.show_any_new_match(context);
        Ok(Next::Stay)
    }

    fn is_busy(&self) -> bool {
        self.assets.is_busy() || self.lobby.is_busy()
    }

    /// It stays until the others have been told, and have had the end of the match.
    fn close(&mut self, why: Closing, context: &mut Context) -> Result<bool> {
        if let Some((game, party)) = self.playing() {
            party.current().into_iter().for_each(|current| game.conclude(current, context));
        }
        if why == Closing::Left {
            self.tickets.give_up();
        }
        self.party.leave();
        // What fails now changes nothing for one who is leaving.
        let _ = self.party.poll(context.now);
        if !self.party.is_closed() {
            return Ok(false);
        }
        self.game.take().and_then(|game| game.verdict).unwrap_or(Ok(())).map(|()| true)
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        if let Some((game, party)) = self.playing() {
            return game.draw(party, context, ui);
        }
        self.lobby.draw(&self.party, &mut self.assets, context, ui);
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        let current = self.party.current().filter(|it| Some(it.id()) == self.last_shown);
        match self.game.as_ref().zip(current) {
            Some((game, current)) => game.soundscape(current, context),
            None => Ok(self.assets.preview.soundscape(context)),
        }
    }
}
