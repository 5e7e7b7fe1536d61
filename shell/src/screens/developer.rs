//! Developer mode: live play beside the inspector, with a freeze, single steps and edits.

use dacapo_media::Key;
use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::{Edit, Fx, Picture, Pointer, Rect, Soundscape, fx};

use super::play::Play;
use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, Signal};
use crate::screen::{Closing, Next, Screen, ScreenKind};
use crate::widgets::inspector::{Inspector, Parts, WINDOW};
use crate::widgets::{BAD, Prompt, Ui, page_size};

const TYPED_MAX: usize = 24;

pub struct DeveloperMode {
    play: Play,
    inspector: Inspector,
    game_picture: Picture,
    is_frozen: bool,
    /// What has been typed for the field that is chosen.
    typed: String,
    /// Why the last edit was not made.
    refusal: Option<String>,
}

impl DeveloperMode {
    pub fn new(mut play: Play) -> Self {
        play.runs.unrank();
        let game_picture = Picture::new(play.runs.run().game().about().size);
        let mut inspector = Inspector::default();
        inspector.toggle();
        Self {
            play,
            inspector,
            game_picture,
            is_frozen: false,
            typed: String::new(),
            refusal: None,
        }
    }

    /// Returns whether the key was meant for developer mode.
    fn press(&mut self, key: Key, context: &mut Context) -> Result<bool> {
        let size = page_size(WINDOW, context);
        let parts = Parts::of(size);
        let pointer = context.pointer(size).position();
        match key {
            Key::Click if !parts.game.rect().contains(pointer) => {
                self.inspector.choose(Some(pointer), lines_area(&parts));
                self.is_frozen |= self.inspector.chosen().is_some();
                self.typed.clear();
            }
            Key::Click if self.is_frozen => {
                self.inspector.pick(pointer, &self.game_picture, &parts);
            }
            _ if self.inspector.chosen().is_some() => self.type_in(key),
            Key::Char('p') => self.is_frozen ^= true,
            Key::Char('.') => {
                self.is_frozen = true;
                self.play.advance(self.pointer(context), context)?;
            }
            Key::Char('i') | Key::Tab => self.inspector.toggle(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn type_in(&mut self, key: Key) {
        match key {
            Key::Char(sign) if self.typed.len() < TYPED_MAX => self.typed.push(sign),
            Key::Backspace => _ = self.typed.pop(),
            Key::Up => self.nudge(1),
            Key::Down => self.nudge(-1),
            Key::PageUp => self.nudge(10),
            Key::PageDown => self.nudge(-10),
            Key::Enter | Key::Escape => {
                let value = std::mem::take(&mut self.typed);
                if key == Key::Escape || value.is_empty() || self.set(value) {
                    self.inspector.choose(None, Rect::default());
                }
            }
            _ => {}
        }
    }

    fn nudge(&mut self, by: i32) {
        let number =
            self.inspector.chosen().and_then(|(_, value)| value.trim_end_matches('°').parse().ok());
        if let Some(number) = number.map(|number: Fx| number + fx(by)) {
            self.set(number.to_string());
        }
    }

    /// Returns whether the edit was made.
    fn set(&mut self, value: String) -> bool {
        let Some((path, _)) = self.inspector.chosen() else { return false };
        self.refusal =
            self.play.runs.edit(Edit { path: path.into(), value }).err().map(|it| it.message);
        self.inspector.reread(self.play.runs.run());
        self.refusal.is_none()
    }

    /// Where the pointer is in the game's own picture.
    fn pointer(&self, context: &Context) -> Pointer {
        let size = page_size(WINDOW, context);
        let frame = Parts::of(size).frame(&self.game_picture);
        let Size { width, height } = self.game_picture.size();
        let point = (context.pointer(size).position() - frame.origin) / frame.zoom;
        let along = |at: Fx, length: u16| {
            at.round().min(i32::from(length) - 1).clamp(0, i16::MAX.into()) as i16
        };
        Pointer { x: along(point.x, width), y: along(point.y, height) }
    }

    fn draw_panel(&self, parts: &Parts, ui: &mut Ui) {
        let run = self.play.runs.run();
        let theme = ui.theme;
        ui.fill(parts.panel, 0, theme.panel);
        let mut panel = parts.panel.inset(20, 8);
        let head = panel.cut_top(52);
        ui.label(head, TextStyle::left(32), theme.text, run.game().about().name);
        let pace = if self.is_frozen { "frozen" } else { "live" };
        ui.label(
            head,
            TextStyle::right(18).mono(),
            theme.accent,
            format_args!("{pace}, tick {}", run.tick()),
        );
        let (color, words) = match (&self.refusal, self.inspector.chosen()) {
            (Some(refusal), _) => (BAD, refusal.clone()),
            (None, Some((path, _))) => (theme.text, format!("{path} = {}_", self.typed)),
            (None, None) => {
                (theme.faint, "Freeze, click a thing, and click one of its fields.".into())
            }
        };
        ui.paragraph(panel.cut_top(60), TextStyle::left(15).mono(), color, &words);
        self.inspector.draw(lines_area(parts), ui);

        let prompts = match self.inspector.chosen() {
            Some(_) => vec![
                Prompt::new("Enter", "set"),
                Prompt::new("Up Down", "by 1"),
                Prompt::new("PgUp PgDn", "by 10"),
                Prompt::new("Esc", "leave the field"),
            ],
            None => vec![
                Prompt::new("P", "freeze, or go on"),
                Prompt::new(".", "one step"),
                Prompt::new("I", "inspector"),
                Prompt::new("Wheel", "scroll"),
                ui.prompt(&[Command::Menu], "menu"),
            ],
        };
        ui.fill(parts.foot, 0, theme.panel);
        ui.prompt_row(parts.foot, &prompts, Fx::ONE);
    }
}

/// Where the inspector's lines are.
fn lines_area(parts: &Parts) -> Rect {
    let mut area = parts.panel.inset(20, 10);
    area.cut_top(140);
    area.rect()
}

impl Screen for DeveloperMode {
    fn kind(&self) -> ScreenKind {
        self.play.kind()
    }

    fn game(&self) -> Option<&'static str> {
        self.play.game()
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        match signal {
            Signal::Press(key)
            | Signal::Repeat(key @ (Key::Char('.') | Key::Up | Key::Down | Key::Backspace))
                if !self.play.has_menu() =>
            {
                self.refusal = None;
                if self.press(key, context)? {
                    return Ok(Next::Stay);
                }
            }
            Signal::Scroll(steps) => self.inspector.scroll(steps),
            // A frozen game is paused enough, while its maker looks at the code.
            Signal::Blur if self.is_frozen => return Ok(Next::Stay),
            _ => {}
        }
        self.play.handle(signal, context)
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        self.play.watch_file(context);
        if self.is_frozen && self.play.kind() != ScreenKind::Countdown {
            self.play.rest();
        } else {
            self.play.advance(self.pointer(context), context)?;
        }
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        self.play.work(context)
    }

    fn is_busy(&self) -> bool {
        self.play.is_busy()
    }

    fn resume(&mut self, above: Result<()>, context: &mut Context) -> Result<()> {
        self.play.resume(above, context)
    }

    fn close(&mut self, why: Closing, context: &mut Context) -> Result<bool> {
        self.play.close(why, context)
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        if self.play.has_menu() {
            return self.play.draw(context, ui);
        }
        self.play.draw_game(context, self.inspector.is_open, &mut self.game_picture)?;
        self.inspector.refresh(self.play.runs.run(), !self.is_frozen);
        ui.begin_page(WINDOW, context);
        let parts = Parts::of(ui.picture.size());
        self.inspector.draw_game(&self.game_picture, &parts, &mut ui.picture);
        self.draw_panel(&parts, ui);
        self.play.draw_notices(ui);
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        if self.is_frozen { Ok(Soundscape::default()) } else { self.play.soundscape(context) }
    }
}
