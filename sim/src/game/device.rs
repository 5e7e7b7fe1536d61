//! The names of keys and of a gamepad's controls, for a game's default bindings. The rules never see them.

use crate::math::Fx;

/// A key, or the pointer's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Key {
    /// A key with a letter, a digit or a sign on it. Letters are in lower case.
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Shift,
    Home,
    End,
    PageUp,
    PageDown,
    /// The pointer's main button.
    Click,
    /// The pointer's second button.
    RightClick,
    /// The button that is the pointer's wheel.
    MiddleClick,
    /// A step of the wheel away from the user. It is down for no time at all.
    WheelUp,
    /// A step of the wheel toward the user.
    WheelDown,
    Control,
    Alt,
    Delete,
    /// One of F1 to F12.
    Function(u8),
}

/// One control of a gamepad. Each is pressed by some amount, so a stick counts as four of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Pad {
    /// The lowest of the four face buttons: A on an Xbox pad, and the cross on a PlayStation's.
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStickClick,
    RightStickClick,
    /// On the directional pad, as are the next three.
    Up,
    Left,
    Down,
    Right,
    LeftStickUp,
    LeftStickLeft,
    LeftStickDown,
    LeftStickRight,
    RightStickUp,
    RightStickLeft,
    RightStickDown,
    RightStickRight,
}

/// How hard a gamepad shakes. The default is still.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rumble {
    /// The slow, heavy motor, from 0 to 1.
    pub heavy: Fx,
    /// The quick, light motor, from 0 to 1.
    pub light: Fx,
}

impl Pad {
    /// Every control, in the order in which they are declared.
    pub const ALL: &[Self] = {
        use Pad::*;
        &[
            South,
            East,
            West,
            North,
            LeftShoulder,
            RightShoulder,
            LeftTrigger,
            RightTrigger,
            Select,
            Start,
            LeftStickClick,
            RightStickClick,
            Up,
            Left,
            Down,
            Right,
            LeftStickUp,
            LeftStickLeft,
            LeftStickDown,
            LeftStickRight,
            RightStickUp,
            RightStickLeft,
            RightStickDown,
            RightStickRight,
        ]
    };
    /// The directional pad: up, left, down and right.
    pub const DIRECTIONS: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
    /// The left stick, in the same order.
    pub const LEFT_STICK: [Self; 4] =
        [Self::LeftStickUp, Self::LeftStickLeft, Self::LeftStickDown, Self::LeftStickRight];
    /// The right stick, in the same order.
    pub const RIGHT_STICK: [Self; 4] =
        [Self::RightStickUp, Self::RightStickLeft, Self::RightStickDown, Self::RightStickRight];
}

impl Rumble {
    /// Both motors at these strengths.
    pub const fn new(heavy: Fx, light: Fx) -> Self {
        Self { heavy, light }
    }
}
