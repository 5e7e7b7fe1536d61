//! The `Game` trait, and the `Simulation` that steps a game from its players' inputs.

mod about;
mod action;
mod any_game;
mod commands;
pub mod device;
mod full_input;
mod input;
mod outcome;
mod replaced;
mod rules;
mod run;
mod setup;
mod simulation;
mod step;
mod view;

pub use about::{About, Control};
pub use action::{Action, ActionKind};
pub use any_game::AnyGame;
pub use full_input::{ActionValue, Actions, FullInput, FullInputs};
pub use input::{Button, Buttons, Input, Inputs, PLAYERS_MAX, ParseButtonsError, Pointer, Stick};
pub use outcome::{Feat, Ghost, Outcome, Status};
pub use rules::{Bot, Game};
pub use run::{AnyBot, Edit, Run};
pub use setup::{GameOption, OptionKind, Setup, SetupError};
pub use simulation::{RestoreError, Simulation, StartError};
pub use step::{Step, System};
pub use view::View;
