//! `Source`: a key or a control of a gamepad, and its names.

use dacapo_sim::input::{Key, Pad};

/// The keys with a sign on them, as they are written.
const SIGNS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,.-+[];'/";
const NAMED_KEYS: &[(Key, &str)] = &[
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Space, "Space"),
    (Key::Enter, "Enter"),
    (Key::Tab, "Tab"),
    (Key::Backspace, "Backspace"),
    (Key::Shift, "Shift"),
    (Key::Control, "Control"),
    (Key::Alt, "Alt"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::Click, "Click"),
    (Key::RightClick, "RightClick"),
    (Key::MiddleClick, "MiddleClick"),
    (Key::WheelUp, "WheelUp"),
    (Key::WheelDown, "WheelDown"),
];

/// Something that a player presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Key(Key),
    Pad(Pad),
}

impl Source {
    /// The key that the settings call so.
    pub fn key_named(name: &str) -> Option<Self> {
        let signs = SIGNS.chars().map(|sign| Key::Char(sign.to_ascii_lowercase()));
        let mut keys = signs.chain(NAMED_KEYS.iter().map(|it| it.0)).map(Self::Key);
        keys.find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// The control of a gamepad that the settings call so.
    pub fn pad_named(name: &str) -> Option<Self> {
        Self::all_of_pad().find(|control| control.name().eq_ignore_ascii_case(name))
    }

    pub fn key_names() -> String {
        let named: Vec<_> = NAMED_KEYS.iter().map(|it| it.1).collect();
        format!("a key is a letter, a digit, one of , . - + [ ] ; ' / or {}", named.join(", "))
    }

    pub fn pad_names() -> String {
        let names: Vec<_> = Self::all_of_pad().map(Self::name).collect();
        format!("a gamepad's controls are {}", names.join(", "))
    }

    /// Esc and a gamepad's Start open the menu, and the function keys are the window's.
    pub fn can_be_bound(self) -> bool {
        self != Self::Pad(Pad::Start) && !self.label().is_empty()
    }

    /// What the settings call it.
    pub fn name(self) -> String {
        match self {
            Self::Key(_) => self.label().into(),
            Self::Pad(control) => format!("{control:?}"),
        }
    }

    /// What a hint calls it. A gamepad's controls are called as on an Xbox's.
    pub fn label(self) -> &'static str {
        match self {
            Self::Key(Key::Char(sign)) => {
                SIGNS.find(sign.to_ascii_uppercase()).map_or("", |at| &SIGNS[at..=at])
            }
            Self::Key(key) => NAMED_KEYS.iter().find(|it| it.0 == key).map_or("", |it| it.1),
            Self::Pad(control) => pad_label(control),
        }
    }

    /// One label for some sources that work together, such as "WASD" or "Right stick".
    pub fn label_of_all(sources: &[Self]) -> String {
        use Key::{Char, Down, Left, Right, Up};
        let groups = [
            (Pad::DIRECTIONS, "D-pad"),
            (Pad::LEFT_STICK, "Left stick"),
            (Pad::RIGHT_STICK, "Right stick"),
        ];
        let is_all_of = |group: &[Pad]| {
            sources.iter().all(|source| matches!(source, Self::Pad(it) if group.contains(it)))
        };
        let labels: Vec<_> = sources.iter().map(|source| source.label()).collect();
        match groups.iter().find(|group| sources.len() > 1 && is_all_of(&group.0)) {
            Some((_, label)) if sources.len() == 2 => {
                let is_across = labels[0].ends_with("left") || labels[0].ends_with("right");
                format!("{label} {}", if is_across { "sideways" } else { "up, down" })
            }
            Some((_, label)) => (*label).into(),
            None if sources == [Up, Left, Down, Right].map(Self::Key) => "Arrows".into(),
            None if sources.len() == 4
                && sources.iter().all(|it| matches!(it, Self::Key(Char(_)))) =>
            {
                labels.concat()
            }
            None => labels.join(" "),
        }
    }

    fn all_of_pad() -> impl Iterator<Item = Self> {
        Pad::ALL.iter().copied().map(Self::Pad).filter(|control| control.can_be_bound())
    }
}

fn pad_label(control: Pad) -> &'static str {
    match control {
        Pad::South => "A",
        Pad::East => "B",
        Pad::West => "X",
        Pad::North => "Y",
        Pad::LeftShoulder => "LB",
        Pad::RightShoulder => "RB",
        Pad::LeftTrigger => "LT",
        Pad::RightTrigger => "RT",
        Pad::Select => "Select",
        Pad::Start => "Start",
        Pad::LeftStickClick => "LS",
        Pad::RightStickClick => "RS",
        Pad::Up => "D-pad up",
        Pad::Left => "D-pad left",
        Pad::Down => "D-pad down",
        Pad::Right => "D-pad right",
        Pad::LeftStickUp => "Left stick up",
        Pad::LeftStickLeft => "Left stick left",
        Pad::LeftStickDown => "Left stick down",
        Pad::LeftStickRight => "Left stick right",
        Pad::RightStickUp => "Right stick up",
        Pad::RightStickLeft => "Right stick left",
        Pad::RightStickDown => "Right stick down",
        Pad::RightStickRight => "Right stick right",
        _ => "",
    }
}
