//! Developer mode: live play beside the inspector, with a freeze, single steps and edits.

use dacapo_media::Key;
use dacapo_sim::picture::{Size, TextStyle};
use dacapo_sim::{Edit, Fx, Picture, Pointer, Rect, Soundscape, fx, vec2};

use super::play::Play;
use crate::context::Context;
use crate::error::Result;
use crate::screen::{Closing, Next, Screen, ScreenKind, Signal};
use crate::widgets::inspector::{self, Inspector, ROOM, WINDOW};
use crate::widgets::theme::{self, ACCENT, BAD, DIM, PALE, PANEL};

const LINES: Rect = Rect::new(800, 150, 340, 620);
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
    pub fn new(play: Play) -> Self {
        let game_picture = Picture::new(play.run().game().about().size);
        let mut inspector = Inspector::default();
        inspector.toggle();
        Self {
            play: play.unranked(),
            inspector,
            game_picture,
            is_frozen: false,
            typed: String::new(),
            refusal: None,
        }
    }

    /// Returns whether the key was meant for developer mode.
    fn press(&mut self, key: Key, context: &mut Context) -> Result<bool> {
        let pointer = context.pointer(WINDOW).position();
        match key {
            Key::Click if !ROOM.contains(pointer) => {
                self.inspector.choose(Some(pointer), LINES);
                self.is_frozen |= self.inspector.chosen().is_some();
                self.typed.clear();
            }
            Key::Click if self.is_frozen => self.inspector.pick(pointer, &self.game_picture),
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
                    self.inspector.choose(None, LINES);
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
        self.refusal = self.play.edit(Edit { path: path.into(), value }).err().map(|it| it.message);
        self.inspector.reread(self.play.run());
        self.refusal.is_none()
    }

    /// Where the pointer is in the game's own picture.
    fn pointer(&self, context: &Context) -> Pointer {
        let frame = inspector::frame(&self.game_picture);
        let Size { width, height } = self.game_picture.size();
        let point = (context.pointer(WINDOW).position() - frame.origin) / frame.zoom;
        let along = |at: Fx, length: u16| {
            at.round().min(i32::from(length) - 1).clamp(0, i16::MAX.into()) as i16
        };
        Pointer { x: along(point.x, width), y: along(point.y, height) }
    }

    fn draw_panel(&self, picture: &mut Picture) {
        let run = self.play.run();
        let mono = TextStyle::left(15).mono();
        picture.rect(Rect::new(780, 0, 380, 780), PANEL);
        picture.text(vec2(800, 34), TextStyle::left(32), PALE, run.game().about().name);
        let pace = if self.is_frozen { "frozen" } else { "live" };
        picture.text(
            vec2(1140, 34),
            TextStyle::right(18).mono(),
            ACCENT,
            format_args!("{pace}, tick {}", run.tick()),
        );
        let (color, words) = match (&self.refusal, self.inspector.chosen()) {
            (Some(refusal), _) => (BAD, refusal.clone()),
            (None, Some((path, _))) => (PALE, format!("{path} = {}_", self.typed)),
            (None, None) => (DIM, "Freeze, click a thing, and click one of its fields.".into()),
        };
        for (row, line) in (0..3).zip(theme::wrapped(&words, 43)) {
            picture.text(vec2(800, 70 + 19 * row), mono, color, line);
        }
        self.inspector.draw(LINES, picture);
        let hints: &[_] = match self.inspector.chosen() {
            Some(_) => &[
                ("Enter", "set"),
                ("Up Down", "by 1"),
                ("PageUp PageDown", "by 10"),
                ("Esc", "leave the field"),
            ],
            None => &[
                ("P", "freeze, or go on"),
                (".", "one step"),
                ("I", "inspector"),
                ("Wheel", "scroll"),
                ("Esc", "menu"),
            ],
        };
        theme::hints(picture, vec2(580, 820), hints, Fx::ONE);
    }
}

impl Screen for DeveloperMode {
    fn kind(&self) -> ScreenKind {
        self.play.kind()
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        match signal {
            Signal::Press(key)
            | Signal::Repeat(key @ (Key::Char('.') | Key::Up | Key::Down | Key::Backspace))
                if !self.play.is_paused() =>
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
        if !self.is_frozen {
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

    fn close(&mut self, why: Closing, context: &mut Context) -> Result<bool> {
        self.play.close(why, context)
    }

    fn draw(&mut self, context: &Context, picture: &mut Picture) -> Result<()> {
        self.play.draw(context, &mut self.game_picture)?;
        self.inspector.refresh(self.play.run(), !self.is_frozen);
        self.inspector.draw_game(&self.game_picture, picture);
        self.draw_panel(picture);
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        if self.is_frozen { Ok(Soundscape::default()) } else { self.play.soundscape(context) }
    }
}
