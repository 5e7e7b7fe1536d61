//! Online play between peers who all know each other's addresses: the wait for the others, and then the game.

use dacapo_net::online::{Ending, JoinError, Link, Lobby, Session};
use dacapo_replay::Part;
use dacapo_sim::input::FullInput;
use dacapo_sim::{Fx, Run, Soundscape, View};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::input::{Command, Seats, Signal};
use crate::network::conclude;
use crate::profile::RunRecorder;
use crate::screen::{Closing, Next, Screen, ScreenKind};
use crate::widgets::line::{Line, notice};
use crate::widgets::{MenuChoice, PauseMenu, Stage, Ui};
use crate::words::capitalized;

pub type OpenLobby = Box<dyn FnOnce(Box<dyn Run>) -> Result<Lobby<dyn Link + Send>, JoinError>>;

pub struct Waiting {
    /// `None` once they have gone to the game.
    parts: Option<(Lobby<dyn Link + Send>, RunRecorder)>,
}

struct Online {
    session: Session<dyn Link + Send>,
    recorder: RunRecorder,
    stage: Stage,
    menu: Option<PauseMenu>,
    line: Line,
    /// Once the session has closed.
    verdict: Option<Result<()>>,
}

impl Waiting {
    pub fn new(open: OpenLobby, run: Box<dyn Run>, recorder: RunRecorder) -> Result<Self> {
        Ok(Self { parts: Some((open(run).map_err(Error::new)?, recorder)) })
    }
}

impl Screen for Waiting {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Lobby
    }

    fn game(&self) -> Option<&'static str> {
        self.parts.as_ref().map(|(lobby, _)| lobby.run().game().about().name)
    }

    fn handle(&mut self, signal: Signal, _: &mut Context) -> Result<Next> {
        Ok(if signal.command() == Some(Command::Back) { Next::Close } else { Next::Stay })
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        let polled = self.parts.as_mut().map_or(Ok(false), |(lobby, _)| lobby.poll(context.now));
        let is_full = polled.map_err(Error::new)?;
        let Some((lobby, recorder)) = self.parts.take_if(|_| is_full) else {
            return Ok(Next::Stay);
        };
        let session = lobby.start(context.now).map_err(Error::new)?;
        Ok(Next::Replace(Box::new(Online::new(session, recorder, context)?)))
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let Some((lobby, _)) = &self.parts else { return Ok(()) };
        context.draw_run(lobby.run(), context.view(0), &mut ui.picture)?;
        let missing: Vec<_> = lobby.missing().map(|it| (it + 1).to_string()).collect();
        notice(&format!("Waiting for player {}", missing.join(" and ")), "", ui);
        let foot = ui.begin_overlay().cut_bottom(64);
        ui.prompt_row(foot, &[ui.prompt(&[Command::Back], "leave")], Fx::ONE);
        Ok(())
    }
}

impl Online {
    fn new(
        session: Session<dyn Link + Send>,
        mut recorder: RunRecorder,
        context: &Context,
    ) -> Result<Self> {
        recorder.begin(session.confirmed())?;
        let mut stage =
            Stage::new(session.confirmed().game().about(), Seats::at_keyboard(1), context);
        stage.first_player = session.player();
        Ok(Self { stage, session, recorder, menu: None, line: Line::default(), verdict: None })
    }

    fn view(&self, context: &Context) -> View {
        let mut view = self.stage.view(context);
        view.player = Some(self.session.player());
        self.recorder.show_bests(&mut view);
        view
    }

    fn advance(&mut self, context: &mut Context) -> Result<()> {
        let pointer = context.pointer(self.session.confirmed().game().about().size);
        let stage = &mut self.stage;
        let mut replay_file = self.recorder.replay_file();
        let stepped = self.session.advance_full(
            context.now,
            |_, _: &[FullInput]| stage.take_inputs(pointer)[0],
            |turn, after| {
                replay_file.iter_mut().for_each(|replay_file| replay_file.record(turn, after));
            },
        );
        let has_stepped = stepped.map_err(|fault| match replay_file {
            Some(replay_file) => replay_file.explain(fault),
            None => fault.into(),
        })?;
        self.line.note(has_stepped, self.session.rollback_ticks());
        context.play_sounds(self.session.cues(), self.session.samples());
        self.stage.rumble(self.session.predicted(), context)?;
        Ok(())
    }
}

impl Screen for Online {
    fn kind(&self) -> ScreenKind {
        match self.session.ending() {
            Some(_) => ScreenKind::Results,
            None if self.menu.is_some() => ScreenKind::Pause,
            None => ScreenKind::Play,
        }
    }

    fn game(&self) -> Option<&'static str> {
        Some(self.stage.controls.layout.game.name)
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        match &mut self.menu {
            _ if signal.is_menu() && self.session.ending().is_some() => return Ok(Next::Close),
            Some(menu) => match menu.handle(signal, context) {
                Some(MenuChoice::Leave) => return Ok(Next::Close),
                Some(MenuChoice::Resume) => self.menu = None,
                _ => {}
            },
            None if signal.is_menu() => {
                // What works the menu must not steer the game, which goes on.
                self.stage.controls.release_all();
                self.menu = Some(PauseMenu::online());
            }
            None => self.stage.handle(signal),
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        if self.session.ending().is_some() {
            self.menu = None;
            self.stage.tick(self.session.confirmed(), context);
            self.stage.smoothing.rest();
            return Ok(Next::Stay);
        }
        // An end that is only predicted may yet be taken back.
        self.stage.tick(self.session.predicted(), context);
        self.stage.ticks_since_end = 0;
        if !self.session.skips_tick() {
            self.advance(context)?;
        }
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        self.session.poll(context.now);
        if self.session.is_closed() && self.verdict.is_none() {
            let replay = self.recorder.replay_file().map(|file| file.path().to_owned());
            self.recorder.end(self.session.confirmed());
            self.verdict = Some(conclude(&self.session, replay.as_deref(), &context.platform));
        }
        Ok(Next::Stay)
    }

    /// It stays until the others have had its last inputs and hashes, or have gone.
    fn close(&mut self, _: Closing, context: &mut Context) -> Result<bool> {
        self.session.leave(context.now);
        self.work(context)?;
        self.verdict.take().map_or(Ok(false), |verdict| verdict.map(|()| true))
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        self.stage.draw_game(
            self.session.predicted(),
            self.view(context),
            context,
            &mut ui.picture,
        )?;
        if let Some(ending) = self.session.ending() {
            if ending != Ending::Finished {
                notice(&capitalized(&ending.to_string()), "", ui);
            }
            self.stage.draw_commands(Vec::new(), &[(Command::Menu, "leave")], Fx::ONE, context, ui);
        } else if let Some(menu) = &mut self.menu {
            self.stage.draw_menu(menu, context, ui);
        } else if self.line.needs_explaining() {
            notice("Waiting for the others", "", ui);
        } else {
            self.line.draw(self.session.ping(), ui);
            self.stage.draw_hints("menu", context, ui);
        }
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        let run = self.session.predicted();
        let is_stalled = self.line.is_stalled() || self.session.ending().is_some();
        if is_stalled && !run.outcome().is_over() {
            return Ok(Soundscape::default());
        }
        Ok(Part::Sound.guard(run.tick(), || run.soundscape(self.view(context)))?)
    }
}
