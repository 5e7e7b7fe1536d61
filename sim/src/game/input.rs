//! What a player does in one tick. It is the same for every game.

use core::fmt;
use core::ops::BitOr;
use core::str::FromStr;

use crate::math::{Fx, Vec2, vec2};
use crate::state::{DecodeError, Decoder, Sink, State, leaf};

/// The most players that a game can have.
pub const PLAYERS_MAX: u8 = 4;

/// One tick's input for each player. Those of absent players are ignored.
pub type Inputs = [Input; PLAYERS_MAX as usize];

/// One player's controls during one tick. The default is idle.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The buttons that are down.
    pub buttons: Buttons,
    /// The analogue stick.
    pub stick: Stick,
    /// Where the pointer is.
    pub pointer: Pointer,
}

/// An analogue stick. Each axis runs from -127 to 127; -128 counts as -127.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// To the right.
    pub x: i8,
    /// Down the screen.
    pub y: i8,
}

/// A point in the game's picture, whatever the size of the window.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// From the left edge.
    pub x: i16,
    /// From the top edge.
    pub y: i16,
}

/// A button of the pad that every game shares.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    Start,
    Click,
}

/// A set of buttons. As text it is their names with `+` between, or `-` for none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Buttons(u16);

impl Input {
    /// Nothing held.
    pub const IDLE: Self = Self {
        buttons: Buttons::NONE,
        stick: Stick { x: 0, y: 0 },
        pointer: Pointer { x: 0, y: 0 },
    };

    /// Whether `button` is down.
    #[inline]
    pub fn holds(self, button: Button) -> bool {
        self.buttons.contains(button)
    }

    /// Where the direction buttons and the stick steer. It is never longer than 1, so a diagonal is
    /// no faster.
    pub fn direction(self) -> Vec2 {
        let axis = |less, more, stick: i8| {
            let keys = i64::from(self.holds(more)) - i64::from(self.holds(less));
            Fx::ratio(127 * keys + i64::from(stick.max(-127)), 127)
        };
        let x = axis(Button::Left, Button::Right, self.stick.x);
        Vec2::new(x, axis(Button::Up, Button::Down, self.stick.y)).limited(Fx::ONE)
    }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, ..Self::IDLE }
    }
}

impl From<Button> for Input {
    fn from(button: Button) -> Self {
        Buttons::NONE.with(button).into()
    }
}

impl Pointer {
    /// The nearest to a point.
    pub fn at(point: Vec2) -> Self {
        let along = |it: Fx| it.round().clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { x: along(point.x), y: along(point.y) }
    }

    /// The point as a vector.
    pub fn position(self) -> Vec2 {
        vec2(self.x.into(), self.y.into())
    }
}

impl Button {
    /// Every button, in the order of their bits.
    pub const ALL: [Self; 12] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, X, Y, L, R, Start, Click]
    };

    /// Its name in an input log.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "click"]
            [self as usize]
    }

    /// The button with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name))
    }
}

impl Buttons {
    /// No buttons.
    pub const NONE: Self = Self(0);

    /// This set with `button` in it.
    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u16)
    }

    /// This set without `button`.
    pub const fn without(self, button: Button) -> Self {
        Self(self.0 & !(1 << button as u16))
    }

    /// Whether `button` is in the set.
    #[inline]
    pub const fn contains(self, button: Button) -> bool {
        self.0 & 1 << button as u16 != 0
    }

    /// The buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(move |&button| self.contains(button))
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitOr for Button {
    type Output = Buttons;
    fn bitor(self, other: Self) -> Buttons {
        Buttons::NONE.with(self).with(other)
    }
}

impl BitOr<Button> for Buttons {
    type Output = Self;
    fn bitor(self, other: Button) -> Self {
        self.with(other)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = self.iter().map(Button::name);
        f.write_str(names.next().unwrap_or("-"))?;
        names.try_for_each(|name| write!(f, "+{name}"))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text does not name buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `-`, or names of buttons with `+` between")]
pub struct ParseButtonsError;

impl FromStr for Buttons {
    type Err = ParseButtonsError;

    fn from_str(text: &str) -> Result<Self, ParseButtonsError> {
        match text {
            "-" => Ok(Self::NONE),
            _ => text.split('+').map(|name| Button::named(name).ok_or(ParseButtonsError)).collect(),
        }
    }
}

impl State for Buttons {
    const SIZE: Option<usize> = Some(2);

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        self.0.encode(out);
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let bits = u16::decode(from)?;
        if bits >> Button::ALL.len() == 0 {
            Ok(Self(bits))
        } else {
            Err(from.invalid("an unknown button"))
        }
    }

    leaf!();
}
