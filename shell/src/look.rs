//! `Look`: how a program makes the screens its own.

use std::fmt;
use std::sync::Arc;

use dacapo_sim::{Color, Fx, Picture, Rect};

type DrawMenu = dyn Fn(&Menu<'_>, &mut Picture) -> Vec<Rect>;
type DrawHints = dyn Fn(&[Hint], &mut Picture);

/// The colours of the screens, and any drawing that takes the place of the pause menu or the hints.
#[derive(Clone, Default)]
pub struct Look {
    pub(crate) theme: Theme,
    pub(crate) draw_menu: Option<Arc<DrawMenu>>,
    pub(crate) draw_hints: Option<Arc<DrawHints>>,
}

/// The colours of the screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// Behind everything.
    pub background: Color,
    /// Behind a list or a hint.
    pub panel: Color,
    /// Behind the row that is chosen, and the name of a key.
    pub raised: Color,
    /// Most words.
    pub text: Color,
    /// Words that matter less.
    pub faint: Color,
    /// What is to catch the eye.
    pub accent: Color,
}

/// The menu of a run that is paused or over.
#[derive(Debug)]
#[non_exhaustive]
pub struct Menu<'a> {
    /// Such as "Paused", or the question "Leave this run?".
    pub title: &'a str,
    /// The words of each row.
    pub rows: &'a [String],
    /// The place of the row that is chosen.
    pub chosen: usize,
}

/// What to press for something, on the device that its player is using.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Whose it is, from 0, if there are several players.
    pub player: Option<u8>,
    /// Such as "Space / Z" or "Right stick".
    pub keys: String,
    /// Such as "jump".
    pub action: String,
    /// From 0 to 1, as it fades.
    pub strength: Fx,
}

impl Look {
    /// The usual one.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same in other colours.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The same, with the pause menu drawn over the game's picture by `draw`. That returns the area of
    /// each row, for the pointer.
    pub fn menu(self, draw: impl Fn(&Menu<'_>, &mut Picture) -> Vec<Rect> + 'static) -> Self {
        Self { draw_menu: Some(Arc::new(draw)), ..self }
    }

    /// The same, with the hints drawn over the game's picture by `draw`, which may draw nothing.
    pub fn hints(self, draw: impl Fn(&[Hint], &mut Picture) + 'static) -> Self {
        Self { draw_hints: Some(Arc::new(draw)), ..self }
    }
}

impl fmt::Debug for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Look").field("theme", &self.theme).finish_non_exhaustive()
    }
}

impl Theme {
    /// A theme whose other colours lie between the `background` and the `text`.
    pub fn new(background: Color, text: Color, accent: Color) -> Self {
        let between = |percent| background.mix(text, Fx::ratio(percent, 100));
        Self {
            background,
            panel: between(6),
            raised: between(18),
            text,
            faint: between(68),
            accent,
        }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            background: Color::hex(0x0b0e18),
            panel: Color::hex(0x151a2b),
            raised: Color::hex(0x2a3250),
            text: Color::hex(0xe8eeff),
            faint: Color::hex(0x97a3c7),
            accent: Color::hex(0x4fb2ff),
        }
    }
}
