//! The controls on a touch screen, which are made from what a game says of its own.

use dacapo_sim::input::ActionKind;
use dacapo_sim::{About, Button, Control, Fx, fx, vec2};

use super::layout::Target;

/// The order of a stick's ways.
const DIRECTIONS: [Button; 4] = [Button::Up, Button::Left, Button::Down, Button::Right];
/// For a game that does not say what its controls are.
const USUAL: &[Control] = &[
    Control::directions("move"),
    Control { buttons: &[Button::A], action: "A" },
    Control { buttons: &[Button::B], action: "B" },
];
/// A thumb that is nearer than this to the middle holds no direction.
const THUMB_REST: Fx = Fx::lit("0.3");
/// A direction is held when the thumb leans this far toward it, so that all eight ways are as wide.
const LEAN: Fx = Fx::lit("0.383");

/// Something for a thumb to press or to push.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TouchControl {
    /// What it does, in the game's words.
    pub label: String,
    /// How it is used.
    pub kind: TouchKind,
    /// Whether it is a button that belongs at the right of the one before, as "more" does with "less".
    pub goes_with_last: bool,
    /// A button has one. The others have one for each of the [`DIRECTIONS`].
    targets: Vec<Option<Target>>,
}

/// How a [`TouchControl`] is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchKind {
    /// It is pressed.
    Button,
    /// It holds the buttons of the direction that it is pushed in, so it works in any game that keys do.
    Directions,
    /// It is pushed any way and any distance, for a named action.
    Stick,
}

impl TouchControl {
    /// The pointer needs none, since the picture itself is touched.
    pub fn all_of(game: &About) -> Vec<Self> {
        let says_nothing = game.controls.is_empty() && game.actions.is_empty();
        let mut all: Vec<Self> = Vec::new();
        for control in if says_nothing { USUAL } else { game.controls } {
            let steers = control.buttons.len() > 1
                && control.buttons.iter().all(|it| DIRECTIONS.contains(it));
            if steers && all.iter().all(|it| it.kind != TouchKind::Directions) {
                let target = |way| control.buttons.contains(&way).then_some(Target::Button(way));
                let targets = DIRECTIONS.map(target).into();
                all.push(Self {
                    label: control.action.into(),
                    kind: TouchKind::Directions,
                    goes_with_last: false,
                    targets,
                });
                continue;
            }
            let buttons = control.buttons.iter().filter(|&&it| it != Button::Click);
            for (place, &button) in buttons.enumerate() {
                let which = match button {
                    _ if control.buttons.len() == 1 => "",
                    Button::L => "left",
                    Button::R => "right",
                    _ => button.name(),
                };
                all.push(Self::button(control.action, (place, which), Target::Button(button)));
            }
        }
        for (place, action) in game.actions.iter().enumerate() {
            let label = action.name.replace('_', " ");
            let targets = Target::ways_of(place, action);
            if action.kind == ActionKind::Stick {
                all.push(Self {
                    label,
                    kind: TouchKind::Stick,
                    goes_with_last: false,
                    targets: targets.map(Some).collect(),
                });
            } else {
                let ways = action.kind.ways().iter().copied().enumerate();
                all.extend(ways.zip(targets).map(|(way, it)| Self::button(&label, way, it)));
            }
        }
        all
    }

    /// How far it presses a target, when it is pushed this `way`.
    pub(super) fn level(&self, target: Target, [x, y]: [i8; 2]) -> u8 {
        let Some(place) = self.targets.iter().position(|&it| it == Some(target)) else { return 0 };
        let push = vec2(x.into(), y.into()) / 127;
        let along = [-push.y, -push.x, push.y, push.x][place];
        let all_or_none = |is_held| if is_held { u8::MAX } else { 0 };
        match self.kind {
            TouchKind::Button => all_or_none([x, y] != [0, 0]),
            TouchKind::Directions => {
                all_or_none(push.length() > THUMB_REST && along > push.length() * LEAN)
            }
            TouchKind::Stick => (along.clamp(Fx::ZERO, Fx::ONE) * fx(255)).round() as u8,
        }
    }

    /// One of the buttons of an action, by its place among them and the word for it.
    fn button(action: &str, (place, which): (usize, &str), target: Target) -> Self {
        Self {
            label: format!("{action} {which}").trim_end().into(),
            kind: TouchKind::Button,
            goes_with_last: place % 2 == 1,
            targets: vec![Some(target)],
        }
    }
}
