//! Live play.

use std::hash::{BuildHasher, RandomState};

use dacapo_media::Key;
use dacapo_replay::limits::EDITS_PER_TICK_MAX;
use dacapo_replay::{Part, Turn, guarded};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Edit, Picture, Pointer, Run, Snapshot, Soundscape, Tick, Vec2, fx, vec2};

use super::controls::Controls;
use super::pause::{self, Choice};
use super::shell::{Screen, Signal, Stage};
use super::{Reel, Shell, hints, look};
use crate::error::{Error, Result};
use crate::machine::terminal::warn;
use crate::machine::{Loaded, Lookout, warn_of_unlisted};

pub struct Play<'a> {
    run: Box<dyn Run>,
    /// The edits that the next step begins with, and how the run looks with them.
    draft: Option<(Vec<Edit>, Box<dyn Run>)>,
    reel: &'a mut Reel,
    is_ranked: bool,
    controls: Controls,
    /// That of the last picture.
    pointer_origin: Vec2,
    keeps_seed: bool,
    /// The heading of the pause menu, while that is up.
    pause: Option<&'static str>,
    lookout: Option<Lookout>,
    /// Why the content's file, as it was last saved, cannot be played.
    complaint: Option<String>,
    ticks_shown: u32,
    ticks_since_end: u32,
}

impl<'a> Play<'a> {
    /// Begins to record a run at tick 0. Unless it `keeps_seed`, each restart has a new one.
    pub fn new(run: Box<dyn Run>, reel: &'a mut Reel, keeps_seed: bool) -> Result<Self> {
        reel.begin(&*run)?;
        let controls = Controls::new(run.setup().players());
        Ok(Self {
            run,
            draft: None,
            reel,
            is_ranked: true,
            controls,
            pointer_origin: Vec2::ZERO,
            keeps_seed,
            pause: None,
            lookout: None,
            complaint: None,
            ticks_shown: 0,
            ticks_since_end: 0,
        })
    }

    /// A seed that is short enough to tell a friend.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000_000
    }

    /// Plays and records `turns` at once, and then waits for the player to take over.
    pub fn after(mut self, turns: impl Iterator<Item = Result<Turn>>) -> Result<Self> {
        self.reel.disqualify();
        for turn in turns {
            self.reel.step(&mut *self.run, &turn?)?;
        }
        Ok(Self { pause: Some("Your turn"), ..self })
    }

    /// The same, beginning a new run whenever the content's file is saved.
    pub fn reloading(self, lookout: Option<Lookout>) -> Self {
        Self { lookout, ..self }
    }

    /// Plays until the player leaves.
    pub fn show(mut self, shell: &mut Shell) -> Result<()> {
        shell.show(&mut self)?;
        self.finish()
    }

    /// The same, with no run counting as a high score.
    pub(super) fn unranked(self) -> Self {
        self.reel.disqualify();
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
        let (mut state, tick) = (Snapshot::new(), self.run.tick());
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
    pub(super) fn advance(&mut self, pointer: Pointer, stage: &mut Stage) -> Result<()> {
        if self.pause.is_some() {
            return Ok(());
        }
        self.ticks_shown = self.ticks_shown.saturating_add(1);
        if self.run.outcome().is_over() {
            self.ticks_since_end = self.ticks_since_end.saturating_add(1);
        } else {
            let inputs = self.controls.take(Pointer::at(pointer.position() - self.pointer_origin));
            self.step(inputs.into())?;
            self.run.cues().iter().for_each(|&cue| stage.desk.cue(cue));
        }
        if self.run.outcome().is_over() {
            self.reel.end(&*self.run);
        }
        Ok(())
    }

    /// Ends the recording. Edits that are waiting take one more step, so that it has them.
    pub(super) fn finish(&mut self) -> Result<()> {
        if self.draft.is_some() {
            self.step((*self.run.held()).into())?;
        }
        self.reel.end(&*self.run);
        Ok(())
    }

    fn step(&mut self, turn: Turn) -> Result<()> {
        let edits = self.draft.take().map(|draft| draft.0).unwrap_or_default();
        self.reel.step(&mut *self.run, &Turn { edits, ..turn })
    }

    fn restart(&mut self) -> Result<()> {
        let setup = self.run.setup().clone();
        let setup = if self.keeps_seed { setup } else { setup.with_seed(Self::fresh_seed()) };
        let run = guarded(Tick::ZERO, || self.run.restart(setup))?.map_err(Error::new)?;
        self.resume();
        self.go_on_with(run)
    }

    fn go_on_with(&mut self, run: Box<dyn Run>) -> Result<()> {
        self.finish()?;
        (self.run, self.ticks_since_end) = (run, 0);
        self.reel.begin(&*self.run)?;
        if !self.is_ranked {
            self.reel.disqualify();
        }
        Ok(())
    }

    /// With a mistake in the file, the run that is under way goes on.
    pub(super) fn reload(&mut self, stage: &mut Stage) -> Result<()> {
        match self.lookout.as_mut().and_then(|lookout| lookout.poll(&*self.run)) {
            Some(Ok(Loaded { run, shelves })) => {
                stage.dress(&*run, &shelves);
                shelves.remember(&*run);
                self.complaint = None;
                self.go_on_with(run)?;
            }
            Some(Err(error)) => {
                warn(&error.message);
                self.complaint = Some(error.message);
            }
            None => {}
        }
        Ok(())
    }

    fn resume(&mut self) {
        self.pause = None;
        self.controls.forget_taps();
    }

    fn draw_hints(&self, stage: &Stage, width: i32, picture: &mut Picture) {
        let at = vec2(width / 2, look::HEIGHT - 32);
        if self.run.outcome().is_over() {
            let strength = fx(self.ticks_since_end.min(60) as i32).progress(fx(20), fx(40));
            return look::hints(picture, at, &[("Enter", "play again"), ("Esc", "menu")], strength);
        }
        if !self.reel.is_recording() {
            picture.text(vec2(width / 2, 20), TextStyle::center(16), look::WARY, "not recording");
        }
        let (game, strength) = (self.run.game(), hints::strength(self.ticks_shown));
        let keys = (game.about(), &stage.settings.keys, self.run.setup().players());
        hints::draw(keys, Some(("Esc", "pause")), (at - vec2(0, 34), strength), picture);
    }
}

impl Screen for Play<'_> {
    type Exit = ();

    fn handle(&mut self, signal: Signal, stage: &mut Stage) -> Result<Option<()>> {
        let is_over = self.run.outcome().is_over();
        let meaning = |key| stage.settings.keys.meaning(key, self.run.setup().players());
        let is_start = |key| matches!(meaning(key), Some((_, Button::Start)));
        match signal {
            Signal::Press(key) if self.pause.is_some() => match pause::choose(key, stage) {
                Some(Choice::Resume) => self.resume(),
                Some(Choice::Restart) => self.restart()?,
                Some(Choice::Quit) => return Ok(Some(())),
                Some(Choice::Stay) => {}
                // So that a direction can be held before play goes on.
                None => self.controls.press(key, &stage.settings.keys),
            },
            Signal::Press(Key::Escape) => self.pause = Some("Paused"),
            Signal::Press(key) if is_over && (key == Key::Enter || is_start(key)) => {
                self.restart()?;
            }
            Signal::Press(key) => self.controls.press(key, &stage.settings.keys),
            Signal::Release(key) => self.controls.release(key),
            Signal::Blur if !is_over => self.pause = self.pause.or(Some("Paused")),
            _ => {}
        }
        Ok(None)
    }

    fn tick(&mut self, stage: &mut Stage) -> Result<()> {
        self.reload(stage)?;
        self.advance(stage.pointer(self.run.game().about().size), stage)
    }

    fn draw(&mut self, stage: &Stage, picture: &mut Picture) -> Result<()> {
        let mut view = stage.view(self.ticks_since_end);
        self.reel.show_bests(&mut view);
        Part::Draw.guard(self.run.tick(), || self.run().draw(view, picture))?;
        warn_of_unlisted(picture, stage.sprites());
        self.pointer_origin = picture.pointer_origin();
        let width = look::overlay(picture);
        match self.pause {
            Some(title) => {
                let menu =
                    pause::Menu { title, sharers: self.run.setup().players(), can_restart: true };
                menu.draw(self.run.game().about(), stage, width, picture);
            }
            None => self.draw_hints(stage, width, picture),
        }
        if let Some(complaint) = &self.complaint {
            look::banner(picture, width, complaint);
        }
        Ok(())
    }

    fn soundscape(&self, stage: &Stage) -> Result<Soundscape> {
        if self.pause.is_some() {
            return Ok(Soundscape::default());
        }
        Ok(Part::Sound
            .guard(self.run.tick(), || self.run.soundscape(stage.view(self.ticks_since_end)))?)
    }
}
