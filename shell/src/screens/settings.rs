//! The settings: a tab of the launcher, or a screen of their own over a paused game.

use dacapo_sim::About;
use dacapo_sim::picture::TextStyle;

use super::calibrate::Calibration;
use super::rebind::Rebind;
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, RowAct, Signal};
use crate::profile::Settings;
use crate::screen::{Next, Screen, ScreenKind};
use crate::widgets::{Area, Chime, List, PAGE, Prompt, Row, Ui, Value};

const FRAME_RATES: [i64; 7] = [0, 60, 75, 120, 144, 165, 240];
const LATENCY_STEP_MS: i64 = 5;

pub struct SettingsPage {
    games: Vec<About>,
    /// The one of them whose controls the last row opens.
    game: usize,
    list: List,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Volume,
    Music,
    Effects,
    Latency,
    Calibrate,
    Fullscreen,
    FrameRate,
    Flashing,
    Rumble,
    Controls,
}

impl SettingsPage {
    pub fn new(games: Vec<About>) -> Self {
        Self { games, game: 0, list: List::new(0, 50) }
    }

    pub fn react(&mut self, signal: Signal, context: &mut Context) -> Next {
        let items = self.items(context);
        let act = self.list.handle(signal, items.len(), context);
        let Some(act) = act.filter(|&act| act != RowAct::Choose) else { return Next::Stay };
        let step = if let RowAct::Step(way) = act { way.into() } else { 0 };
        let settings = &mut context.settings;
        let slide = |percent: &mut i64| {
            *percent = act.slid(*percent);
            toml_edit::Value::from(*percent)
        };
        let toggle = |flag: &mut bool| {
            *flag ^= true;
            toml_edit::Value::from(*flag)
        };
        let (key, value) = match items[self.list.chosen] {
            Item::Volume => ("volume", slide(&mut settings.volume)),
            Item::Music => ("music_volume", slide(&mut settings.music_volume)),
            Item::Effects => ("effects_volume", slide(&mut settings.effects_volume)),
            Item::Fullscreen => ("fullscreen", toggle(&mut settings.fullscreen)),
            Item::Flashing => ("reduce_flashing", toggle(&mut settings.reduce_flashing)),
            Item::Rumble => ("rumble", toggle(&mut settings.rumble)),
            Item::Latency => {
                let (least, most) = Settings::LATENCY_MS.into_inner();
                settings.latency_ms =
                    (settings.latency_ms + step * LATENCY_STEP_MS).clamp(least, most);
                ("latency_ms", settings.latency_ms.into())
            }
            Item::FrameRate => {
                let place = FRAME_RATES.partition_point(|&rate| rate < settings.frame_rate);
                settings.frame_rate = FRAME_RATES[round_step(place, step, FRAME_RATES.len())];
                ("frame_rate", settings.frame_rate.into())
            }
            Item::Calibrate if act == RowAct::Open => {
                return Next::Push(Box::new(Calibration::new()));
            }
            Item::Calibrate => return Next::Stay,
            Item::Controls if act == RowAct::Open => {
                return Next::Push(Box::new(Rebind::new(&self.games[self.game], context)));
            }
            Item::Controls => {
                self.game = round_step(self.game, step, self.games.len());
                return Next::Stay;
            }
        };
        context.apply_volume();
        context.store(&[key], Some(value));
        Next::Stay
    }

    pub fn prompts(&self, context: &Context, ui: &Ui) -> Vec<Prompt> {
        vec![match self.items(context)[self.list.chosen] {
            Item::Calibrate | Item::Controls => ui.prompt(&[Command::Confirm], "open"),
            _ => ui.prompt(&[Command::Left, Command::Right], "change"),
        }]
    }

    pub fn draw_in(&mut self, area: Area, context: &Context, ui: &mut Ui) {
        let items = self.items(context);
        let mut area = area.column(680, area.height - 30);
        let help = items[self.list.chosen].help();
        ui.label(area.cut_bottom(44), TextStyle::center(19), ui.theme.faint, help);
        let games = (&self.games[..], self.game);
        self.list.draw(
            area,
            true,
            items.len(),
            |index| items[index].row(games, &context.settings),
            ui,
        );
    }

    fn items(&self, context: &Context) -> Vec<Item> {
        use Item::*;
        let all = [
            Volume, Music, Effects, Latency, Calibrate, Fullscreen, FrameRate, Flashing, Rumble,
            Controls,
        ];
        let is_offered = |item: &Item| match item {
            Fullscreen => context.can_fill_screen,
            Controls => !self.games.is_empty(),
            _ => true,
        };
        all.into_iter().filter(is_offered).collect()
    }
}

impl Item {
    fn row(self, (games, game): (&[About], usize), settings: &Settings) -> Row {
        let either = |flag, yes: &str, no: &str| Value::Stepper(if flag { yes } else { no }.into());
        let (title, value) = match self {
            Self::Volume => ("Volume", Value::Slider(settings.volume)),
            Self::Music => ("Music", Value::Slider(settings.music_volume)),
            Self::Effects => ("Effects", Value::Slider(settings.effects_volume)),
            Self::Latency => {
                ("Sound latency", Value::Stepper(format!("{} ms", settings.latency_ms)))
            }
            Self::Calibrate => ("Find the latency…", Value::None),
            Self::Fullscreen => ("Fullscreen", either(settings.fullscreen, "on", "off")),
            Self::FrameRate => {
                let rate = settings.frame_rate;
                ("Frames a second", either(rate == 0, "automatic", &rate.to_string()))
            }
            Self::Flashing => ("Flashing", either(settings.reduce_flashing, "reduced", "full")),
            Self::Rumble => ("Rumble", either(settings.rumble, "on", "off")),
            Self::Controls if games.len() == 1 => ("Controls…", Value::None),
            Self::Controls => ("Controls…", Value::Stepper(games[game].name.into())),
        };
        Row::new(title, value)
    }

    fn help(self) -> &'static str {
        match self {
            Self::Volume => "How loud everything is.",
            Self::Music => "How loud the music is.",
            Self::Effects => "How loud all other sounds are.",
            Self::Latency => "Music is played this much early, for speakers that lag.",
            Self::Calibrate => "If the music seems to lag, tap along to find by how much.",
            Self::Fullscreen => "F11 or Alt+Enter changes this at any time.",
            Self::FrameRate => "A display that is faster than 60 Hz can show smoother motion.",
            Self::Flashing => "Games can soften their flashes and shakes.",
            Self::Rumble => "Whether a gamepad may shake.",
            Self::Controls => "Choose your own keys, and your gamepad's buttons.",
        }
    }
}

impl Screen for SettingsPage {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Settings
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        if signal.command() == Some(Command::Back) {
            Chime::Back.play(context);
            return Ok(Next::Close);
        }
        Ok(self.react(signal, context))
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        let mut page = ui.begin_page(PAGE, context);
        ui.heading(&mut page, "Settings");
        let mut prompts = self.prompts(context, ui);
        prompts.push(ui.prompt(&[Command::Back], "back"));
        ui.footer(&mut page, &prompts);
        self.draw_in(page, context, ui);
        Ok(())
    }
}

/// A step back or forth among `count` places, where the first comes after the last. No step is one forth.
fn round_step(place: usize, step: i64, count: usize) -> usize {
    (place + if step < 0 { count - 1 } else { 1 }) % count
}
