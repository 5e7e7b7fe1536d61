//! Online play: the wait for the others, and then a game that cannot be paused.

use dacapo_media::Key;
use dacapo_net::online::{Ending, JoinError, Link, Lobby, Session};
use dacapo_replay::Part;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, Fx, Input, Picture, Pointer, Rect, Run, Soundscape, Vec2, View, fx, vec2};

use crate::context::Context;
use crate::ending::conclude;
use crate::error::{Error, Result};
use crate::profile::RunRecorder;
use crate::screen::{Closing, Next, Screen, ScreenKind, Signal};
use crate::widgets::controls::Controls;
use crate::widgets::hints;
use crate::widgets::pause::{self, Choice, Menu};
use crate::widgets::theme::{self, DIM, HEIGHT, PALE, PANEL, WARNING};

/// After waiting for a peer for this long, the music stops.
const SILENT_STALL_TICKS: u32 = 4;
/// After this long, the screen says why.
const EXPLAINED_STALL_TICKS: u32 = 30;
/// The deepest rollback is shown for this long.
const DEPTH_TICKS: u32 = 60;

pub type OpenLobby = Box<dyn FnOnce(Box<dyn Run>) -> Result<Lobby<dyn Link + Send>, JoinError>>;

pub struct Waiting {
    /// `None` once they have gone to the game.
    parts: Option<(Lobby<dyn Link + Send>, RunRecorder)>,
}

struct Online {
    session: Session<dyn Link + Send>,
    recorder: RunRecorder,
    controls: Controls,
    pointer_origin: Vec2,
    has_menu: bool,
    ticks_shown: u32,
    ticks_stalled: u32,
    ticks_since_end: u32,
    /// A rollback's depth, and when it was.
    deepest: (u32, u32),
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

    fn handle(&mut self, signal: Signal, _: &mut Context) -> Result<Next> {
        Ok(if signal == Signal::Press(Key::Escape) { Next::Close } else { Next::Stay })
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        let polled = self.parts.as_mut().map_or(Ok(false), |(lobby, _)| lobby.poll(context.now));
        let is_full = polled.map_err(Error::new)?;
        let Some((lobby, recorder)) = self.parts.take_if(|_| is_full) else {
            return Ok(Next::Stay);
        };
        let session = lobby.start(context.now).map_err(Error::new)?;
        Ok(Next::Replace(Box::new(Online::new(session, recorder)?)))
    }

    fn draw(&mut self, context: &Context, picture: &mut Picture) -> Result<()> {
        let Some((lobby, _)) = &self.parts else { return Ok(()) };
        context.draw_run(lobby.run(), context.view(0), picture)?;
        let missing: Vec<_> = lobby.missing().map(|it| (it + 1).to_string()).collect();
        let width = theme::overlay(picture);
        notice(&format!("Waiting for player {}", missing.join(" and ")), width, picture);
        theme::hints(picture, vec2(width / 2, HEIGHT - 32), &[("Esc", "leave")], Fx::ONE);
        Ok(())
    }
}

impl Online {
    fn new(session: Session<dyn Link + Send>, mut recorder: RunRecorder) -> Result<Self> {
        recorder.begin(session.confirmed())?;
        Ok(Self {
            session,
            recorder,
            controls: Controls::new(1),
            pointer_origin: Vec2::ZERO,
            has_menu: false,
            ticks_shown: 0,
            ticks_stalled: 0,
            ticks_since_end: 0,
            deepest: (0, 0),
            verdict: None,
        })
    }

    fn view(&self, context: &Context) -> View {
        let mut view = context.view(self.ticks_since_end);
        view.player = Some(self.session.player());
        self.recorder.show_bests(&mut view);
        view
    }

    fn advance(&mut self, context: &mut Context) -> Result<()> {
        let pointer = context.pointer(self.session.confirmed().game().about().size).position();
        let pointer = Pointer::at(pointer - self.pointer_origin);
        let controls = &mut self.controls;
        let mut replay_file = self.recorder.replay_file();
        let stepped = self.session.advance(
            context.now,
            |_, _: &[Input]| controls.take(pointer)[0],
            |turn, after| {
                replay_file.iter_mut().for_each(|replay_file| replay_file.record(turn, after));
            },
        );
        let has_stepped = stepped.map_err(|fault| match replay_file {
            Some(replay_file) => replay_file.explain(fault),
            None => fault.into(),
        })?;
        self.ticks_stalled = if has_stepped { 0 } else { self.ticks_stalled + 1 };
        context.play_sounds(self.session.cues(), self.session.samples());
        let depth = self.session.rollback_ticks();
        if depth >= self.deepest.0 || self.ticks_shown - self.deepest.1 > DEPTH_TICKS {
            self.deepest = (depth, self.ticks_shown);
        }
        Ok(())
    }

    fn draw_link(&self, width: i32, picture: &mut Picture) {
        let ping = self.session.ping().map_or("?".into(), |it| it.as_millis().to_string());
        let words = format!("ping {ping} ms   rollback {}", self.deepest.0);
        let at = vec2(width / 2, 16);
        let style = TextStyle::center(15).mono();
        let half = vec2(theme::width_of(&words, style) / 2 + 14, 12);
        picture.rounded_rect(Rect::around(at, half), fx(8), PANEL);
        picture.text(at, style, if self.ticks_stalled > 0 { WARNING } else { DIM }, words);
    }
}

impl Screen for Online {
    fn kind(&self) -> ScreenKind {
        match self.session.ending() {
            Some(_) => ScreenKind::Results,
            None if self.has_menu => ScreenKind::Pause,
            None => ScreenKind::Play,
        }
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        match signal {
            Signal::Press(Key::Escape) if self.session.ending().is_some() => {
                return Ok(Next::Close);
            }
            Signal::Press(key) if self.has_menu => match pause::choose(key, context) {
                Some(Choice::Resume) => self.has_menu = false,
                Some(Choice::Quit) => return Ok(Next::Close),
                Some(Choice::Restart | Choice::Stay) => {}
                None => self.controls.press(key, &context.settings.keys),
            },
            Signal::Press(Key::Escape) => self.has_menu = true,
            Signal::Press(key) => self.controls.press(key, &context.settings.keys),
            Signal::Release(key) => self.controls.release(key),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        self.ticks_shown += 1;
        if self.session.ending().is_some() {
            self.has_menu = false;
            self.ticks_since_end += u32::from(self.session.confirmed().outcome().is_over());
        } else if !self.session.skips_tick() {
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

    fn draw(&mut self, context: &Context, picture: &mut Picture) -> Result<()> {
        let run = self.session.predicted();
        let view = self.view(context);
        context.draw_run(run, view, picture)?;
        self.pointer_origin = picture.pointer_origin();
        let width = theme::overlay(picture);
        let game = run.game();
        let foot = vec2(width / 2, HEIGHT - 32);
        if let Some(ending) = self.session.ending() {
            if ending != Ending::Finished {
                let words = ending.to_string();
                notice(&(words[..1].to_uppercase() + &words[1..]), width, picture);
            }
            theme::hints(picture, foot, &[("Esc", "leave")], Fx::ONE);
            return Ok(());
        }
        self.draw_link(width, picture);
        if self.has_menu {
            let menu = Menu { title: "The game goes on", local_players: 1, can_restart: false };
            menu.draw(game.about(), context, width, picture);
        } else if self.ticks_stalled > EXPLAINED_STALL_TICKS {
            notice("Waiting for the others", width, picture);
        } else {
            let place = (foot - vec2(0, 34), hints::strength(self.ticks_shown));
            hints::draw(
                (game.about(), &context.settings.keys, 1),
                Some(("Esc", "menu")),
                place,
                picture,
            );
        }
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        let run = self.session.predicted();
        let is_stalled = self.ticks_stalled > SILENT_STALL_TICKS || self.session.ending().is_some();
        if is_stalled && !run.outcome().is_over() {
            return Ok(Soundscape::default());
        }
        Ok(Part::Sound.guard(run.tick(), || run.soundscape(self.view(context)))?)
    }
}

fn notice(words: &str, width: i32, picture: &mut Picture) {
    picture.rect(Rect::new(0, 0, width + 1, HEIGHT), Color::BLACK.alpha(110));
    picture.rect(Rect::new(0, HEIGHT / 2 - 50, width + 1, 100), PANEL.alpha(235));
    picture.text(vec2(width / 2, HEIGHT / 2), TextStyle::center(32), PALE, words);
}
