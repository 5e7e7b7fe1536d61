//! Live play.

use std::hash::{BuildHasher, RandomState};

use dacapo_media::Key;
use dacapo_replay::limits::EDITS_PER_TICK_MAX;
use dacapo_replay::{Part, Turn, guarded};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Edit, Picture, Pointer, Run, Snapshot, Soundscape, Tick, Vec2, fx, vec2};

use crate::content::FileWatcher;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::profile::RunRecorder;
use crate::screen::{Closing, Next, Screen, ScreenKind, Signal};
use crate::widgets::controls::Controls;
use crate::widgets::pause::{self, Choice};
use crate::widgets::{hints, theme};

pub struct Play {
    run: Box<dyn Run>,
    /// The edits that the next step begins with, and how the run looks with them.
    draft: Option<(Vec<Edit>, Box<dyn Run>)>,
    recorder: RunRecorder,
    is_ranked: bool,
    controls: Controls,
    /// That of the last picture.
    pointer_origin: Vec2,
    keeps_seed: bool,
    /// The heading of the pause menu, while that is up.
    pause: Option<&'static str>,
    watcher: Option<FileWatcher>,
    /// Why the content's file, as it was last saved, cannot be played.
    error_text: Option<String>,
    ticks_shown: u32,
    ticks_since_end: u32,
}

impl Play {
    /// Begins to record a run at tick 0. Unless it `keeps_seed`, each restart has a new one.
    pub fn new(run: Box<dyn Run>, mut recorder: RunRecorder, keeps_seed: bool) -> Result<Self> {
        recorder.begin(&*run)?;
        Ok(Self::of(run, recorder, keeps_seed))
    }

    /// Waits for the player to take over a run that `recorder` has recorded so far.
    pub fn taking_over(run: Box<dyn Run>, recorder: RunRecorder) -> Self {
        Self { pause: Some("Your turn"), ..Self::of(run, recorder, true) }
    }

    fn of(run: Box<dyn Run>, recorder: RunRecorder, keeps_seed: bool) -> Self {
        let controls = Controls::new(run.setup().players());
        Self {
            run,
            draft: None,
            recorder,
            is_ranked: true,
            controls,
            pointer_origin: Vec2::ZERO,
            keeps_seed,
            pause: None,
            watcher: None,
            error_text: None,
            ticks_shown: 0,
            ticks_since_end: 0,
        }
    }

    /// The same, beginning a new run whenever the content's file is saved.
    pub fn reloading(self, watcher: Option<FileWatcher>) -> Self {
        Self { watcher, ..self }
    }

    /// The same, with no run counting as a high score.
    pub(super) fn unranked(mut self) -> Self {
        self.recorder.disqualify();
        Self { is_ranked: false, ..self }
    }

    /// The run, with any edits that wait for the next step.
    pub(super) fn run(&self) -> &dyn Run {
        self.draft.as_ref().map_or(&*self.run, |draft| &*draft.1)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// Shows an edit at once. It is made, and recorded, with the next step.
    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        let mut state = Snapshot::new();
        let tick = self.run.tick();
        self.run().save(&mut state);
        let mut edited = guarded(tick, || self.run.fork(state.bytes()))?.map_err(Error::new)?;
        guarded(tick, || edited.edit(&edit))?.map_err(Error::new)?;
        if self.run.outcome().is_over() {
            return Err(Error::new("the run is over"));
        } else if self.draft.as_ref().is_some_and(|draft| draft.0.len() == EDITS_PER_TICK_MAX) {
            return Err(Error::new("this tick can hold no more edits; take a step"));
        }
        let mut edits = self.draft.take().map(|draft| draft.0).unwrap_or_default();
        edits.pop_if(|last| last.path == edit.path);
        edits.push(edit);
        self.draft = Some((edits, edited));
        Ok(())
    }

    /// One tick, with the pointer at this place in the game's picture.
    pub(super) fn advance(&mut self, pointer: Pointer, context: &mut Context) -> Result<()> {
        if self.pause.is_some() {
            return Ok(());
        }
        self.ticks_shown = self.ticks_shown.saturating_add(1);
        if self.run.outcome().is_over() {
            self.ticks_since_end = self.ticks_since_end.saturating_add(1);
        } else {
            let inputs = self.controls.take(Pointer::at(pointer.position() - self.pointer_origin));
            self.step(inputs.into())?;
            context.play_sounds(self.run.cues(), self.run.samples_played());
        }
        if self.run.outcome().is_over() {
            self.recorder.end(&*self.run);
        }
        Ok(())
    }

    /// Ends the recording. Edits that are waiting take one more step, so that it has them.
    fn finish(&mut self) -> Result<()> {
        if self.draft.is_some() {
            self.step((*self.run.held()).into())?;
        }
        self.recorder.end(&*self.run);
        Ok(())
    }

    fn step(&mut self, turn: Turn) -> Result<()> {
        let edits = self.draft.take().map(|draft| draft.0).unwrap_or_default();
        self.recorder.step(&mut *self.run, &Turn { edits, ..turn })
    }

    fn restart(&mut self) -> Result<()> {
        let setup = self.run.setup().clone();
        let setup = if self.keeps_seed { setup } else { setup.with_seed(fresh_seed()) };
        let run = guarded(Tick::ZERO, || self.run.restart(setup))?.map_err(Error::new)?;
        self.unpause();
        self.go_on_with(run)
    }

    fn go_on_with(&mut self, run: Box<dyn Run>) -> Result<()> {
        self.finish()?;
        self.run = run;
        self.ticks_since_end = 0;
        self.recorder.begin(&*self.run)?;
        if !self.is_ranked {
            self.recorder.disqualify();
        }
        Ok(())
    }

    /// Looks whether the content's file has been saved.
    pub(super) fn watch_file(&mut self, context: &Context) {
        if let Some(watcher) = &mut self.watcher {
            watcher.tick(&*self.run, &context.graphics);
        }
    }

    fn unpause(&mut self) {
        self.pause = None;
        self.controls.forget_taps();
    }

    fn draw_hints(&self, context: &Context, width: i32, picture: &mut Picture) {
        let at = vec2(width / 2, theme::HEIGHT - 32);
        if self.run.outcome().is_over() {
            let strength = fx(self.ticks_since_end.min(60) as i32).progress(fx(20), fx(40));
            return theme::hints(
                picture,
                at,
                &[("Enter", "play again"), ("Esc", "menu")],
                strength,
            );
        }
        if !self.recorder.is_recording() {
            picture.text(
                vec2(width / 2, 20),
                TextStyle::center(16),
                theme::WARNING,
                "not recording",
            );
        }
        let game = self.run.game();
        let strength = hints::strength(self.ticks_shown);
        let keys = (game.about(), &context.settings.keys, self.run.setup().players());
        hints::draw(keys, Some(("Esc", "pause")), (at - vec2(0, 34), strength), picture);
    }
}

impl Screen for Play {
    fn kind(&self) -> ScreenKind {
        match self.pause {
            Some(_) => ScreenKind::Pause,
            None if self.run.outcome().is_over() => ScreenKind::Results,
            None => ScreenKind::Play,
        }
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let is_over = self.run.outcome().is_over();
        let meaning = |key| context.settings.keys.meaning(key, self.run.setup().players());
        let is_start = |key| matches!(meaning(key), Some((_, Button::Start)));
        match signal {
            Signal::Press(key) if self.pause.is_some() => match pause::choose(key, context) {
                Some(Choice::Resume) => self.unpause(),
                Some(Choice::Restart) => self.restart()?,
                Some(Choice::Quit) => return Ok(Next::Close),
                Some(Choice::Stay) => {}
                // So that a direction can be held before play goes on.
                None => self.controls.press(key, &context.settings.keys),
            },
            Signal::Press(Key::Escape) => self.pause = Some("Paused"),
            Signal::Press(key) if is_over && (key == Key::Enter || is_start(key)) => {
                self.restart()?;
            }
            Signal::Press(key) => self.controls.press(key, &context.settings.keys),
            Signal::Release(key) => self.controls.release(key),
            Signal::Blur if !is_over => self.pause = self.pause.or(Some("Paused")),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        self.watch_file(context);
        self.advance(context.pointer(self.run.game().about().size), context).map(|()| Next::Stay)
    }

    /// With a mistake in the content's file, the run that is under way goes on.
    fn work(&mut self, context: &mut Context) -> Result<Next> {
        match self.watcher.as_mut().and_then(FileWatcher::poll) {
            Some(Ok((run, assets))) => {
                context.use_assets(assets);
                self.error_text = None;
                self.go_on_with(run)?;
            }
            Some(Err(error)) => {
                context.platform.warn(&error);
                self.error_text = Some(error.message);
            }
            None => {}
        }
        Ok(Next::Stay)
    }

    fn is_busy(&self) -> bool {
        self.watcher.as_ref().is_some_and(FileWatcher::is_busy)
    }

    fn close(&mut self, why: Closing, _: &mut Context) -> Result<bool> {
        if why == Closing::Left {
            self.finish()?;
        }
        Ok(true)
    }

    fn draw(&mut self, context: &Context, picture: &mut Picture) -> Result<()> {
        let mut view = context.view(self.ticks_since_end);
        self.recorder.show_bests(&mut view);
        context.draw_run(self.run(), view, picture)?;
        context.graphics.check(picture, &context.platform);
        self.pointer_origin = picture.pointer_origin();
        let width = theme::overlay(picture);
        match self.pause {
            Some(title) => {
                let menu = pause::Menu {
                    title,
                    local_players: self.run.setup().players(),
                    can_restart: true,
                };
                menu.draw(self.run.game().about(), context, width, picture);
            }
            None => self.draw_hints(context, width, picture),
        }
        if let Some(error_text) = &self.error_text {
            theme::banner(picture, width, error_text);
        }
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        if self.pause.is_some() {
            return Ok(Soundscape::default());
        }
        Ok(Part::Sound
            .guard(self.run.tick(), || self.run.soundscape(context.view(self.ticks_since_end)))?)
    }
}

/// A seed that is short enough to tell a friend.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
