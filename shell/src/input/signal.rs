//! What the user does, as a screen sees it.

use dacapo_media::PadId;
use dacapo_sim::input::{Key, Pad};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Press(Key),
    /// The keyboard repeats a key that is held.
    Repeat(Key),
    Release(Key),
    Typed(char),
    Move,
    Scroll(i32),
    /// A control of a gamepad is now pressed this far.
    Tilt(PadId, Pad, u8),
    /// That has taken it past half of the way.
    PadPress(PadId, Pad),
    /// It has been held for a while.
    PadRepeat(Pad),
    /// Each of its controls has been let go by then.
    PadLost(PadId),
    /// One of the controls on a touch screen is now pushed this way.
    Touch {
        control: usize,
        way: [i8; 2],
    },
    /// A hint or a button has been clicked, or Tab pressed with Shift.
    Command(Command),
    /// The pointer has done something to a row of one of the screen's lists.
    Row {
        list: u8,
        row: usize,
        act: RowAct,
    },
    /// The focus is lost. Every key has been released by then.
    Blur,
}

/// What a menu can be told, by any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Confirm,
    Back,
    /// Opens the pause menu, or closes it.
    Menu,
    PreviousTab,
    NextTab,
    /// Each screen has its own use for these two, and its own keys.
    Second,
    Third,
}

/// What is done to a row of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowAct {
    Choose,
    Open,
    /// Its value goes one step down or up.
    Step(i8),
    /// Its slider goes to this percentage.
    Slide(u8),
}

impl Signal {
    /// What it means in a menu. Only moves are repeated.
    pub fn command(self) -> Option<Command> {
        match self {
            Self::Press(key) => Command::of_key(key),
            Self::Repeat(key) => Command::of_key(key).filter(|it| it.is_move()),
            Self::PadPress(_, control) => Command::of_pad(control),
            Self::PadRepeat(control) => Command::of_pad(control).filter(|it| it.is_move()),
            Self::Command(command) => Some(command),
            _ => None,
        }
    }

    /// Whether it asks for the pause menu. No game can have these controls.
    pub fn is_menu(self) -> bool {
        self == Self::Press(Key::Escape) || self.command() == Some(Command::Menu)
    }
}

impl Command {
    /// What a hint calls it.
    pub fn label(self, is_on_pad: bool) -> &'static str {
        let (key, pad) = match self {
            Self::Up => ("Up", "Up"),
            Self::Down => ("Down", "Down"),
            Self::Left => ("Left", "Left"),
            Self::Right => ("Right", "Right"),
            Self::PageUp => ("PgUp", "LT"),
            Self::PageDown => ("PgDn", "RT"),
            Self::Confirm => ("Enter", "A"),
            Self::Back => ("Esc", "B"),
            Self::Menu => ("Esc", "Start"),
            Self::PreviousTab => ("Shift Tab", "LB"),
            Self::NextTab => ("Tab", "RB"),
            Self::Second => ("", "X"),
            Self::Third => ("", "Y"),
        };
        if is_on_pad { pad } else { key }
    }

    fn is_move(self) -> bool {
        matches!(
            self,
            Self::Up | Self::Down | Self::Left | Self::Right | Self::PageUp | Self::PageDown
        )
    }

    fn of_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::Up => Self::Up,
            Key::Down => Self::Down,
            Key::Left => Self::Left,
            Key::Right => Self::Right,
            Key::PageUp => Self::PageUp,
            Key::PageDown => Self::PageDown,
            Key::Enter | Key::Space => Self::Confirm,
            Key::Escape => Self::Back,
            Key::Tab => Self::NextTab,
            _ => return None,
        })
    }

    fn of_pad(control: Pad) -> Option<Self> {
        Some(match control {
            Pad::Up | Pad::LeftStickUp => Self::Up,
            Pad::Down | Pad::LeftStickDown => Self::Down,
            Pad::Left | Pad::LeftStickLeft => Self::Left,
            Pad::Right | Pad::LeftStickRight => Self::Right,
            Pad::LeftTrigger => Self::PageUp,
            Pad::RightTrigger => Self::PageDown,
            Pad::South => Self::Confirm,
            Pad::East => Self::Back,
            Pad::Start => Self::Menu,
            Pad::LeftShoulder => Self::PreviousTab,
            Pad::RightShoulder => Self::NextTab,
            Pad::West => Self::Second,
            Pad::North => Self::Third,
            _ => return None,
        })
    }
}
