//! Named actions: what a game declares when the buttons and the stick of `Input` are not enough.

use super::Button;
use super::device::{Key, Pad};
use crate::state::State;

/// Something that a player can do, besides what [`Input`](super::Input) has. Declare it in
/// [`About::actions`](super::About::actions), and read it with [`Step::action`](super::Step::action).
///
/// ```
/// use dacapo_sim::prelude::*;
///
/// const AIM: Action = Action::stick("aim").pad(&Pad::RIGHT_STICK);
/// const FIRE: Action = Action::button("fire").keys(&[Key::RightClick]).pad(&[Pad::RightTrigger]);
/// const ZOOM: Action = Action::axis("zoom").keys(&[Key::WheelDown, Key::WheelUp]);
///
/// const ABOUT: About = About::new("twin", 640, 480).actions(&[AIM, FIRE, ZOOM]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// What input logs and settings call it: up to 32 lower-case letters, digits and underscores.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: ActionKind,
    /// Its default keys: one for each of its [ways](ActionKind::ways), and then any further such sets.
    pub keys: &'static [Key],
    /// Its default controls on a gamepad, in the same order.
    pub pad: &'static [Pad],
    /// The first rules version that has it.
    pub since: u16,
}

/// The values that an action takes.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActionKind {
    /// Down or not.
    Button,
    /// From 0 to 1.
    Trigger,
    /// From -1 to 1.
    Axis,
    /// From -1 to 1, both across and down.
    Stick,
}

impl Action {
    /// The most that a game can declare.
    pub const MAX: usize = 12;

    /// One that is down or not.
    pub const fn button(name: &'static str) -> Self {
        Self::new(name, ActionKind::Button)
    }

    /// One that runs from 0 to 1, as a throttle does.
    pub const fn trigger(name: &'static str) -> Self {
        Self::new(name, ActionKind::Trigger)
    }

    /// One that runs from -1 to 1. It is bound to two controls: for less, and for more.
    pub const fn axis(name: &'static str) -> Self {
        Self::new(name, ActionKind::Axis)
    }

    /// One that points in any direction. It is bound to four controls: up, left, down and right.
    pub const fn stick(name: &'static str) -> Self {
        Self::new(name, ActionKind::Stick)
    }

    /// The same with default keys.
    ///
    /// # Panics
    /// Unless there are as many for each of its ways. In a constant that is a compile error.
    pub const fn keys(self, keys: &'static [Key]) -> Self {
        assert!(
            keys.len().is_multiple_of(self.kind.ways().len()),
            "an axis takes two keys, and a stick four"
        );
        Self { keys, ..self }
    }

    /// The same with default controls on a gamepad.
    ///
    /// # Panics
    /// As [`keys`](Self::keys) does.
    pub const fn pad(self, pad: &'static [Pad]) -> Self {
        assert!(
            pad.len().is_multiple_of(self.kind.ways().len()),
            "an axis takes two controls, and a stick four"
        );
        Self { pad, ..self }
    }

    /// The same, from these `rules` on. Replays of earlier rules go on playing without it.
    pub const fn since(self, rules: u16) -> Self {
        Self { since: rules, ..self }
    }

    /// Whether an action can have this name. Those of [`Input`](super::Input)'s parts are taken.
    pub const fn is_valid_name(name: &str) -> bool {
        let bytes = name.as_bytes();
        let mut is_valid = matches!(bytes, [b'a'..=b'z', ..]) && bytes.len() <= 32;
        let mut index = 0;
        while index < bytes.len() {
            is_valid &= matches!(bytes[index], b'a'..=b'z' | b'0'..=b'9' | b'_');
            index += 1;
        }
        index = 0;
        while index < Button::ALL.len() {
            is_valid &= !name.eq_ignore_ascii_case(Button::ALL[index].name());
            index += 1;
        }
        is_valid && !name.eq_ignore_ascii_case("stick") && !name.eq_ignore_ascii_case("pointer")
    }

    /// Panics unless a game can declare these.
    pub(super) const fn check_all(actions: &[Self]) {
        assert!(actions.len() <= Self::MAX, "a game has at most 12 actions");
        let mut index = 0;
        while index < actions.len() {
            let Self { name, since, .. } = actions[index];
            assert!(
                Self::is_valid_name(name),
                "an action's name is in lower case, and is not a button's"
            );
            let mut earlier = 0;
            while earlier < index {
                assert!(
                    !name.eq_ignore_ascii_case(actions[earlier].name),
                    "two actions have one name"
                );
                assert!(
                    actions[earlier].since <= since,
                    "an action of newer rules goes at the end"
                );
                earlier += 1;
            }
            index += 1;
        }
    }

    const fn new(name: &'static str, kind: ActionKind) -> Self {
        Self { name, kind, keys: &[], pad: &[], since: 0 }
    }
}

impl ActionKind {
    /// The directions in which it can be pushed, each of which has a binding of its own. A button and a
    /// trigger have one, with no name.
    pub const fn ways(self) -> &'static [&'static str] {
        match self {
            Self::Button | Self::Trigger => &[""],
            Self::Axis => &["less", "more"],
            Self::Stick => &["up", "left", "down", "right"],
        }
    }
}
