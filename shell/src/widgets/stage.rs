//! `Stage`: what stands between a live run and its players, whether or not it is online.

use std::time::Duration;

use dacapo_replay::Part;
use dacapo_sim::input::FullInputs;
use dacapo_sim::{About, Button, Fx, Picture, Pointer, Run, Vec2, View, fx};

use super::area::Area;
use super::hints;
use super::pause::PauseMenu;
use super::prompt::Prompt;
use super::smoothing::Smoothing;
use super::ui::{PAGE, Ui};
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Controls, Seats, Signal, Target};
use crate::look::Hint;

/// Hints are shown for this long, and then fade.
const HINT_TICKS: u32 = 360;
/// The button that opens the menu is shown for this long after the pointer has moved.
const MENU_BUTTON_TIME: Duration = Duration::from_secs(2);
const MENU_WIDTH: i32 = 330;
/// On a narrow page, where it is below the game.
const MENU_HEIGHT: i32 = 460;

pub struct Stage {
    pub controls: Controls,
    pub smoothing: Smoothing,
    pub ticks_since_end: u32,
    /// The player in the first seat at this machine. Only online is that not the first of all.
    pub first_player: u8,
    ticks_shown: u32,
    /// That of the last picture.
    pointer_origin: Vec2,
    /// The game's, while it is shown beside a menu.
    game_picture: Picture,
}

impl Stage {
    pub fn new(game: &About, mut seats: Seats, context: &Context) -> Self {
        let layout = context.layout(game);
        for target in &layout.unknown_targets {
            context
                .platform
                .warn(format!("the settings bind `{target}`, but there is no such action"));
        }
        if seats.0.len() == 1 {
            context.devices.pad_in_use.into_iter().for_each(|pad| seats.admit(pad));
        }
        Self {
            controls: Controls::new(layout, seats),
            smoothing: Smoothing::default(),
            ticks_since_end: 0,
            first_player: 0,
            ticks_shown: 0,
            pointer_origin: Vec2::ZERO,
            game_picture: Picture::new(game.size),
        }
    }

    pub fn handle(&mut self, signal: Signal) {
        let is_seated = |controls: &Controls| match signal {
            Signal::PadPress(pad, _) => controls.seats.place_of(pad).is_some(),
            _ => false,
        };
        let was_seated = is_seated(&self.controls);
        self.controls.handle(signal);
        // Whoever has picked up a gamepad is shown its hints.
        if is_seated(&self.controls) && !was_seated {
            self.ticks_shown = 0;
        }
    }

    /// A tick of play, or of the results, has passed.
    pub fn tick(&mut self, run: &dyn Run, context: &Context) {
        self.ticks_shown = self.ticks_shown.saturating_add(1);
        self.ticks_since_end = self.ticks_since_end.saturating_add(run.outcome().is_over().into());
        self.smoothing.before_step(run, context);
    }

    /// The next step's inputs, with the pointer at this place in the game's picture.
    pub fn take_inputs(&mut self, pointer: Pointer) -> FullInputs {
        self.controls.take(Pointer::at(pointer.position() - self.pointer_origin))
    }

    /// Shakes the gamepads as the game asks.
    pub fn rumble(&self, run: &dyn Run, context: &mut Context) -> Result<()> {
        for (player, seat) in (self.first_player..).zip(&self.controls.seats.0) {
            if let Some(pad) = seat.pad.filter(|_| context.settings.rumble && !seat.uses_keys) {
                let rumble = Part::Sound.guard(run.tick(), || run.rumble(player))?;
                context.rumbles.insert(pad, rumble);
            }
        }
        Ok(())
    }

    pub fn view(&self, context: &Context) -> View {
        let mut view = context.view(self.ticks_since_end);
        let table = self.controls.seats.0[0].table();
        for button in Button::ALL {
            if let Some(source) = self.controls.layout.sources(table, Target::Button(button)).next()
            {
                view.set_name_of(button, source.label());
            }
        }
        // On a touch screen, a button is known by what it does.
        for control in self.controls.layout.game.controls.iter().filter(|_| context.is_touched) {
            if let [button] = *control.buttons {
                view.set_name_of(button, control.action);
            }
        }
        view
    }

    pub fn draw_game(
        &mut self,
        run: &dyn Run,
        view: View,
        context: &Context,
        picture: &mut Picture,
    ) -> Result<()> {
        self.smoothing.draw(run, view, context.fraction, context, picture)?;
        context.graphics.check(picture, &context.platform);
        self.pointer_origin = picture.pointer_origin();
        Ok(())
    }

    /// Makes the game's picture, which has been drawn, small enough to have a menu at its side.
    pub fn draw_menu(&mut self, menu: &mut PauseMenu, context: &Context, ui: &mut Ui) {
        if context.look.draw_menu.is_some() {
            return menu.draw_own(context, ui);
        }
        std::mem::swap(&mut self.game_picture, &mut ui.picture);
        ui.begin_frame(context);
        let mut page = ui.begin_page(PAGE, context);
        let panel =
            if page.is_narrow() { page.cut_bottom(MENU_HEIGHT) } else { page.cut_left(MENU_WIDTH) };
        menu.draw(panel, context, ui);
        let mut room = page.inset(16, 10);
        hints::draw(&mut room, &self.hints(Fx::ONE, context), Vec::new(), Fx::ONE, ui);
        ui.picture.backdrop(&self.game_picture, room.inset(0, 8).fitting(self.game_picture.size()));
    }

    /// Shows the controls over the game's picture, until they have faded.
    pub fn draw_hints(&self, menu_action: &str, context: &Context, ui: &mut Ui) {
        let ticks_left = (HINT_TICKS + 30).saturating_sub(self.ticks_shown);
        let strength = Fx::ratio(ticks_left.min(30).into(), 30);
        if context.is_touched {
            // The page has a button for the menu.
            return self.draw_commands(self.hints(strength, context), &[], strength, context, ui);
        }
        let commands = [(Command::Menu, menu_action)];
        self.draw_commands(self.hints(strength, context), &commands, strength, context, ui);
        let has_moved =
            context.devices.pointer_moved.is_some_and(|at| context.now < at + MENU_BUTTON_TIME);
        if has_moved && ticks_left == 0 && context.look.draw_hints.is_none() {
            draw_menu_button(
                hint_area(ui).cut_bottom(Prompt::HEIGHT).cut_right(Prompt::HEIGHT),
                ui,
            );
        }
    }

    /// Shows what can be done now that the run is over.
    pub fn draw_ending(&self, commands: &[(Command, &str)], context: &Context, ui: &mut Ui) {
        let strength = fx(self.ticks_since_end.min(60) as i32).progress(fx(20), fx(40));
        self.draw_commands(Vec::new(), commands, strength, context, ui);
    }

    pub fn draw_commands(
        &self,
        mut hints: Vec<Hint>,
        commands: &[(Command, &str)],
        strength: Fx,
        context: &Context,
        ui: &mut Ui,
    ) {
        if strength == Fx::ZERO {
            return;
        }
        let Some(draw_own) = &context.look.draw_hints else {
            let prompts =
                commands.iter().map(|&(command, action)| ui.prompt(&[command], action)).collect();
            return hints::draw(&mut hint_area(ui), &hints, prompts, strength, ui);
        };
        hints.extend(commands.iter().map(|&(command, action)| Hint {
            player: None,
            keys: if ui.is_touched { "" } else { command.label(ui.is_on_pad) }.into(),
            action: action.into(),
            strength,
        }));
        ui.picture.set_layer(i16::MAX);
        ui.picture.leave_viewport();
        draw_own(&hints, &mut ui.picture);
    }

    fn hints(&self, strength: Fx, context: &Context) -> Vec<Hint> {
        if context.is_touched {
            return hints::of_touching(&self.controls.layout.game, strength);
        }
        let mut hints = hints::of_game(&self.controls.layout, &self.controls.seats, strength);
        hints
            .iter_mut()
            .flat_map(|hint| &mut hint.player)
            .for_each(|player| *player += self.first_player);
        hints
    }
}

/// Begins an overlay, and says where in it the game has room for hints.
fn hint_area(ui: &mut Ui) -> Area {
    ui.begin_overlay();
    ui.area_of(ui.picture.hint_area()).inset(12, 12)
}

fn draw_menu_button(area: Area, ui: &mut Ui) {
    ui.fill(area, 8, ui.theme.panel.alpha(215));
    ui.pause_sign(area.middle());
    ui.zone(area.rect(), Signal::Command(Command::Menu));
}
