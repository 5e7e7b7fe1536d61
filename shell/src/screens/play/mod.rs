//! Live play, with its pauses and its results.

mod runs;

use std::path::Path;

use dacapo_replay::Part;
use dacapo_sim::input::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Picture, Pointer, Soundscape, Status, Tick};
pub use runs::Runs;

use super::settings::SettingsPage;
use crate::content::FileWatcher;
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Seats, Signal, TouchControl};
use crate::screen::{Closing, Next, Screen, ScreenKind};
use crate::widgets::{BAD, Countdown, MenuChoice, PauseMenu, Stage, Ui, WARNING};

/// A gamepad's buttons do not restart a run until it has been over for this long, since the player
/// may still be pressing them in play.
const GRACE_TICKS: u32 = 30;

pub struct Play {
    pub(super) runs: Runs,
    stage: Stage,
    phase: Phase,
    watcher: Option<FileWatcher>,
    /// Why the content's file, as it was last saved, cannot be played.
    error_text: Option<String>,
}

enum Phase {
    Running,
    Menu(PauseMenu),
    Countdown(Countdown),
}

impl Play {
    /// With a `watcher`, a new run begins whenever the content's file is saved.
    pub fn new(runs: Runs, seats: Seats, watcher: Option<FileWatcher>, context: &Context) -> Self {
        let stage = Stage::new(runs.run().game().about(), seats, context);
        Self { runs, stage, phase: Phase::Running, watcher, error_text: None }
    }

    /// Waits for the player to take over a run.
    pub fn taking_over(runs: Runs, context: &Context) -> Self {
        let seats = Seats::at_keyboard(runs.run().setup().players());
        Self {
            phase: Phase::Menu(PauseMenu::paused("Your turn")),
            ..Self::new(runs, seats, None, context)
        }
    }

    pub(super) fn has_menu(&self) -> bool {
        matches!(self.phase, Phase::Menu(_))
    }

    /// One tick, with the pointer at this place in the game's picture.
    pub(super) fn advance(&mut self, pointer: Pointer, context: &mut Context) -> Result<()> {
        match &mut self.phase {
            Phase::Menu(_) => return Ok(()),
            Phase::Countdown(countdown) => {
                if countdown.tick(context) {
                    self.run_on();
                }
                return Ok(());
            }
            Phase::Running => {}
        }
        self.stage.tick(self.runs.run(), context);
        if !self.runs.is_over() {
            self.runs.step(self.stage.take_inputs(pointer))?;
            let run = self.runs.run();
            context.play_sounds(run.cues(), run.samples_played());
            self.stage.rumble(run, context)?;
        }
        if self.runs.is_over() { self.runs.finish() } else { Ok(()) }
    }

    /// The run stands still for a reason of another screen's.
    pub(super) fn rest(&mut self) {
        self.stage.smoothing.rest();
    }

    /// Looks whether the content's file has been saved.
    pub(super) fn watch_file(&mut self, context: &Context) {
        if let Some(watcher) = &mut self.watcher {
            watcher.tick(self.runs.run(), &context.graphics);
        }
    }

    pub(super) fn draw_game(
        &mut self,
        context: &Context,
        is_inspecting: bool,
        picture: &mut Picture,
    ) -> Result<()> {
        let mut view = self.stage.view(context);
        view.is_inspecting = is_inspecting;
        self.runs.recorder.show_bests(&mut view);
        self.stage.draw_game(self.runs.run(), view, context, picture)
    }

    /// Draws the countdown, and what is wrong, over whatever the picture has.
    pub(super) fn draw_notices(&self, ui: &mut Ui) {
        let mut screen = ui.begin_overlay();
        if let Phase::Countdown(countdown) = &self.phase {
            countdown.draw(ui);
        } else if let Some(error_text) = &self.error_text {
            const STYLE: TextStyle = TextStyle::left(21).mono();
            for line in ui.lines(STYLE, screen.width - 20, error_text).iter().take(8) {
                let row = screen.cut_top(30);
                ui.fill(row.inset(0, -1), 0, ui.theme.background);
                ui.label(row.inset(10, 0), STYLE, BAD, line);
            }
        } else if !self.runs.recorder.is_recording() && !self.runs.is_over() {
            ui.label(screen.cut_top(40), TextStyle::center(16), WARNING, "not recording");
        }
    }

    fn open_menu(&mut self, reason: &'static str) {
        self.rest();
        self.phase = Phase::Menu(match self.runs.run().outcome().status {
            Status::Playing => PauseMenu::paused(reason),
            Status::Won => PauseMenu::over("You won"),
            Status::Lost => PauseMenu::over("Game over"),
        });
    }

    fn obey(&mut self, choice: MenuChoice) -> Result<Next> {
        match choice {
            MenuChoice::Resume if self.runs.is_over() => self.run_on(),
            MenuChoice::Resume => self.phase = Phase::Countdown(Countdown::new()),
            MenuChoice::Restart => self.restart()?,
            MenuChoice::Settings => {
                return Ok(Next::Push(Box::new(SettingsPage::new(vec![
                    self.stage.controls.layout.game,
                ]))));
            }
            MenuChoice::Leave => return Ok(Next::Close),
            MenuChoice::Volume => {}
        }
        Ok(Next::Stay)
    }

    fn restart(&mut self) -> Result<()> {
        self.run_on();
        self.stage.ticks_since_end = 0;
        self.runs.restart()
    }

    fn run_on(&mut self) {
        self.phase = Phase::Running;
        self.stage.controls.forget_taps();
    }

    fn asks_to_play_again(&self, signal: Signal) -> bool {
        match signal {
            Signal::Press(Key::Enter) | Signal::Command(Command::Confirm) => true,
            Signal::PadPress(..) => {
                signal.command() == Some(Command::Confirm)
                    && self.stage.ticks_since_end >= GRACE_TICKS
            }
            _ => self.stage.controls.is_press_of(Button::Start, signal),
        }
    }
}

impl Screen for Play {
    fn kind(&self) -> ScreenKind {
        match self.phase {
            _ if self.runs.is_over() => ScreenKind::Results,
            Phase::Running => ScreenKind::Play,
            Phase::Menu(_) => ScreenKind::Pause,
            Phase::Countdown(_) => ScreenKind::Countdown,
        }
    }

    fn game(&self) -> Option<&'static str> {
        Some(self.stage.controls.layout.game.name)
    }

    fn replay(&self) -> Option<(&Path, Tick)> {
        Some((self.runs.recorder.path()?, Tick::ZERO))
    }

    fn touch_controls(&self) -> &[TouchControl] {
        if self.has_menu() || self.runs.is_over() { &[] } else { &self.stage.controls.on_screen }
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let is_over = self.runs.is_over();
        let seats = &self.stage.controls.seats;
        let is_unplugged = matches!(signal, Signal::PadLost(pad) if seats.place_of(pad).is_some());
        if let Phase::Menu(menu) = &mut self.phase {
            if let Some(choice) = menu.handle(signal, context) {
                let next = self.obey(choice);
                // The press that made the choice is not the game's.
                self.stage.controls.release_buttons();
                return next;
            }
        } else if signal.is_menu() {
            if self.error_text.take().is_none() {
                self.open_menu("Paused");
            }
        } else if is_over && self.asks_to_play_again(signal) {
            self.stage.controls.release_buttons();
            return self.restart().map(|()| Next::Stay);
        } else if is_unplugged && !is_over {
            self.open_menu("Pad unplugged");
        } else if signal == Signal::Blur && !is_over {
            self.open_menu("Paused");
        }
        self.stage.handle(signal);
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        self.watch_file(context);
        self.advance(context.pointer(self.runs.run().game().about().size), context)
            .map(|()| Next::Stay)
    }

    /// With a mistake in the content's file, the run that is under way goes on.
    fn work(&mut self, context: &mut Context) -> Result<Next> {
        match self.watcher.as_mut().and_then(FileWatcher::poll) {
            Some(Ok((run, assets))) => {
                context.use_assets(assets);
                self.error_text = None;
                self.stage.ticks_since_end = 0;
                self.runs.go_on_with(run)?;
            }
            Some(Err(error)) => {
                context.platform.log_warning(&error);
                self.error_text = Some(error.message);
            }
            None => {}
        }
        Ok(Next::Stay)
    }

    fn is_busy(&self) -> bool {
        self.watcher.as_ref().is_some_and(FileWatcher::is_busy)
    }

    /// The settings have closed, and may have changed the bindings.
    fn resume(&mut self, above: Result<()>, context: &mut Context) -> Result<()> {
        let controls = &mut self.stage.controls;
        controls.layout = context.layout(&controls.layout.game);
        controls.release_all();
        above.err().iter().for_each(|error| context.platform.warn(error));
        Ok(())
    }

    fn close(&mut self, why: Closing, _: &mut Context) -> Result<bool> {
        if why == Closing::Left {
            self.runs.finish()?;
        }
        Ok(true)
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        self.draw_game(context, false, &mut ui.picture)?;
        match &mut self.phase {
            Phase::Menu(menu) => self.stage.draw_menu(menu, context, ui),
            Phase::Running if self.runs.is_over() => {
                let commands = [(Command::Confirm, "play again"), (Command::Menu, "menu")];
                self.stage.draw_ending(&commands, context, ui);
            }
            Phase::Running => self.stage.draw_hints("pause", context, ui),
            Phase::Countdown(_) => {}
        }
        self.draw_notices(ui);
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        let Phase::Running = self.phase else { return Ok(Soundscape::default()) };
        let run = self.runs.run();
        Ok(Part::Sound.guard(run.tick(), || run.soundscape(self.stage.view(context)))?)
    }
}
