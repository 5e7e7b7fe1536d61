//! Online play in a window: the wait for the others, and then a game that nothing pauses.

use std::time::{Duration, Instant};

use dacapo_media::Key;
use dacapo_replay::Part;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{
    Color, Fx, Input, Picture, Pointer, Rect, Soundscape, Tick, Vec2, View, fx, vec2,
};

use super::controls::Controls;
use super::look::{self, DIM, HEIGHT, PALE, PANEL, WARY};
use super::pause::{self, Choice, Menu};
use super::shell::{Screen, Signal, Stage};
use super::{Reel, Shell, hints};
use crate::error::{Error, Result};
use crate::machine::conclude;
use crate::online::{Ending, Lobby, Session};

/// While it is ahead of a peer, it leaves out one tick in this many.
const YIELD_TICKS: u32 = 15;
/// After waiting for this long the music stops, and after that long the screen says why.
const STALL_TICKS: [u32; 2] = [4, 30];
/// The deepest rollback is shown for this long.
const DEPTH_TICKS: u32 = 60;

struct Waiting {
    lobby: Lobby,
    clock: Instant,
    is_ready: bool,
}

struct Online<'a> {
    session: Session,
    player: u8,
    clock: Instant,
    reel: &'a mut Reel,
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

/// Plays as `player` until they leave.
pub fn play_online(lobby: Lobby, player: u8, reel: &mut Reel, shell: &mut Shell) -> Result<()> {
    let clock = Instant::now();
    let mut waiting = Waiting { lobby, clock, is_ready: false };
    shell.show(&mut waiting)?;
    if !waiting.is_ready {
        return Ok(());
    }
    let session = waiting.lobby.start(clock.elapsed()).map_err(Error::new)?;
    reel.begin(session.confirmed())?;
    let (pointer_origin, has_menu, ticks_shown, ticks_stalled, ticks_since_end, deepest, verdict) =
        Default::default();
    let controls = Controls::new(1);
    let mut online = Online {
        session,
        player,
        clock,
        reel,
        controls,
        pointer_origin,
        has_menu,
        ticks_shown,
        ticks_stalled,
        ticks_since_end,
        deepest,
        verdict,
    };
    let shown = shell.show(&mut online);
    online.session.leave(clock.elapsed());
    while online.verdict.is_none() {
        online.idle();
        std::thread::sleep(Duration::from_millis(2));
    }
    shown.and(online.verdict.unwrap_or(Ok(())))
}

impl Screen for Waiting {
    type Exit = ();

    fn handle(&mut self, signal: Signal, _: &mut Stage) -> Result<Option<()>> {
        Ok((signal == Signal::Press(Key::Escape)).then_some(()))
    }

    fn tick(&mut self, _: &mut Stage) -> Result<()> {
        self.is_ready = self.lobby.poll(self.clock.elapsed()).map_err(Error::new)?;
        Ok(())
    }

    fn exit(&self) -> Option<()> {
        self.is_ready.then_some(())
    }

    fn draw(&mut self, stage: &Stage, picture: &mut Picture) -> Result<()> {
        Part::Draw.guard(Tick::ZERO, || self.lobby.run().draw(stage.view(0), picture))?;
        let missing: Vec<_> = self.lobby.missing().map(|it| (it + 1).to_string()).collect();
        let width = look::overlay(picture);
        notice(&format!("Waiting for player {}", missing.join(" and ")), width, picture);
        look::hints(picture, vec2(width / 2, HEIGHT - 32), &[("Esc", "leave")], Fx::ONE);
        Ok(())
    }
}

impl Online<'_> {
    fn view(&self, stage: &Stage) -> View {
        let mut view = stage.view(self.ticks_since_end);
        view.player = Some(self.player);
        self.reel.show_bests(&mut view);
        view
    }

    fn advance(&mut self, stage: &mut Stage) -> Result<()> {
        let pointer = stage.pointer(self.session.confirmed().game().about().size).position();
        let pointer = Pointer::at(pointer - self.pointer_origin);
        let (controls, mut tape) = (&mut self.controls, self.reel.tape());
        let stepped = self.session.advance(
            self.clock.elapsed(),
            |_, _: &[Input]| controls.take(pointer)[0],
            |turn, after| tape.iter_mut().for_each(|tape| tape.record(turn, after)),
        );
        let has_stepped = stepped.map_err(|fault| match tape {
            Some(tape) => tape.explain(fault),
            None => fault.into(),
        })?;
        self.ticks_stalled = if has_stepped { 0 } else { self.ticks_stalled + 1 };
        self.session.cues().iter().for_each(|&cue| stage.desk.cue(cue));
        let depth = self.session.rollback_ticks();
        if depth >= self.deepest.0 || self.ticks_shown - self.deepest.1 > DEPTH_TICKS {
            self.deepest = (depth, self.ticks_shown);
        }
        Ok(())
    }

    fn draw_link(&self, width: i32, picture: &mut Picture) {
        let ping = self.session.ping().map_or("?".into(), |it| it.as_millis().to_string());
        let words = format!("ping {ping} ms   rollback {}", self.deepest.0);
        let (at, style) = (vec2(width / 2, 16), TextStyle::center(15).mono());
        let half = vec2(look::width_of(&words, style) / 2 + 14, 12);
        picture.rounded_rect(Rect::around(at, half), fx(8), PANEL);
        picture.text(at, style, if self.ticks_stalled > 0 { WARY } else { DIM }, words);
    }
}

impl Screen for Online<'_> {
    type Exit = ();

    fn handle(&mut self, signal: Signal, stage: &mut Stage) -> Result<Option<()>> {
        match signal {
            Signal::Press(Key::Escape) if self.session.ending().is_some() => return Ok(Some(())),
            Signal::Press(key) if self.has_menu => match pause::choose(key, stage) {
                Some(Choice::Resume) => self.has_menu = false,
                Some(Choice::Quit) => return Ok(Some(())),
                Some(Choice::Restart | Choice::Stay) => {}
                None => self.controls.press(key, &stage.settings.keys),
            },
            Signal::Press(Key::Escape) => self.has_menu = true,
            Signal::Press(key) => self.controls.press(key, &stage.settings.keys),
            Signal::Release(key) => self.controls.release(key),
            _ => {}
        }
        Ok(None)
    }

    fn tick(&mut self, stage: &mut Stage) -> Result<()> {
        self.ticks_shown += 1;
        if self.session.ending().is_some() {
            self.has_menu = false;
            self.ticks_since_end += u32::from(self.session.confirmed().outcome().is_over());
            self.idle();
        } else if !(self.session.is_ahead() && self.ticks_shown.is_multiple_of(YIELD_TICKS)) {
            self.advance(stage)?;
        }
        Ok(())
    }

    fn idle(&mut self) {
        self.session.poll(self.clock.elapsed());
        if self.session.is_closed() && self.verdict.is_none() {
            let replay = self.reel.tape().map(|tape| tape.path().to_owned());
            self.reel.end(self.session.confirmed());
            self.verdict = Some(conclude(&self.session, self.player, replay.as_deref()));
        }
    }

    fn draw(&mut self, stage: &Stage, picture: &mut Picture) -> Result<()> {
        let (run, view) = (self.session.predicted(), self.view(stage));
        Part::Draw.guard(run.tick(), || run.draw(view, picture))?;
        self.pointer_origin = picture.pointer_origin();
        let (width, game) = (look::overlay(picture), run.game());
        let foot = vec2(width / 2, HEIGHT - 32);
        if let Some(ending) = self.session.ending() {
            if ending != Ending::Finished {
                let words = ending.to_string();
                notice(&(words[..1].to_uppercase() + &words[1..]), width, picture);
            }
            look::hints(picture, foot, &[("Esc", "leave")], Fx::ONE);
            return Ok(());
        }
        self.draw_link(width, picture);
        if self.has_menu {
            let menu = Menu { title: "The game goes on", sharers: 1, can_restart: false };
            menu.draw(game.about(), stage, width, picture);
        } else if self.ticks_stalled > STALL_TICKS[1] {
            notice("Waiting for the others", width, picture);
        } else {
            let place = (foot - vec2(0, 34), hints::strength(self.ticks_shown));
            hints::draw(
                (game.about(), &stage.settings.keys, 1),
                Some(("Esc", "menu")),
                place,
                picture,
            );
        }
        Ok(())
    }

    fn soundscape(&self, stage: &Stage) -> Result<Soundscape> {
        let run = self.session.predicted();
        let is_stalled = self.ticks_stalled > STALL_TICKS[0] || self.session.ending().is_some();
        if is_stalled && !run.outcome().is_over() {
            return Ok(Soundscape::default());
        }
        Ok(Part::Sound.guard(run.tick(), || run.soundscape(self.view(stage)))?)
    }
}

fn notice(words: &str, width: i32, picture: &mut Picture) {
    picture.rect(Rect::new(0, 0, width + 1, HEIGHT), Color::BLACK.alpha(110));
    picture.rect(Rect::new(0, HEIGHT / 2 - 50, width + 1, 100), PANEL.alpha(235));
    picture.text(vec2(width / 2, HEIGHT / 2), TextStyle::center(32), PALE, words);
}
