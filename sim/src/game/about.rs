//! The fixed facts of a game.

use super::device::Pad;
use super::{Action, Button, GameOption, PLAYERS_MAX};
use crate::content::{BuiltIn, Source};
use crate::math::Size;

/// The fixed facts of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// What commands and replays call it.
    pub name: &'static str,
    /// One line for the launcher.
    pub summary: &'static str,
    /// The resolution of its picture.
    pub size: Size,
    /// The oldest rules version that it still plays.
    pub rules_oldest: u16,
    /// The rules version of new runs.
    pub rules_newest: u16,
    /// The rules version of an input log that names none, and of such a text file if the game has
    /// [earlier rules](crate::Game::EARLIER). With `None`, it is the newest.
    pub rules_unnamed: Option<u16>,
    /// Whether its state may have more than one [`Entities`](crate::Entities).
    pub has_several_registries: bool,
    /// Whether its score is worth beating, so that the host keeps and shows the best.
    pub is_scored: bool,
    /// How many can play.
    pub players_max: u8,
    /// What `--set` can choose.
    pub options: &'static [GameOption],
    /// What the buttons do, for the window to show.
    pub controls: &'static [Control],
    /// What a player can do besides the buttons, the stick and the pointer.
    pub actions: &'static [Action],
    /// Controls of a gamepad that it gives to buttons, besides the usual ones.
    pub pad: &'static [(Pad, Button)],
    /// Its built-in content files, which a command can name and the launcher lists.
    pub files: &'static [BuiltIn],
    /// How the names of its content files end, such as `mid`, for the launcher to find a user's own.
    pub endings: &'static [&'static str],
    /// Its other built-in files, which content can name.
    pub assets: &'static [BuiltIn],
}

/// What some buttons do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// Which.
    pub buttons: &'static [Button],
    /// A word or two, such as "move".
    pub action: &'static str,
}

impl About {
    /// A game for one player, at rules version 1, with a picture of this size.
    pub const fn new(name: &'static str, width: u16, height: u16) -> Self {
        let size = Size::new(width, height);
        Self {
            name,
            summary: "",
            size,
            rules_oldest: 1,
            rules_newest: 1,
            rules_unnamed: None,
            has_several_registries: false,
            is_scored: true,
            players_max: 1,
            options: &[],
            controls: &[],
            actions: &[],
            pad: &[],
            files: &[],
            endings: &[],
            assets: &[],
        }
    }

    /// The same with a line for the launcher.
    pub const fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// The same with these rules versions.
    pub const fn rules(self, rules_oldest: u16, rules_newest: u16) -> Self {
        Self { rules_oldest, rules_newest, ..self }
    }

    /// The same, playing an input log that names no rules version under this one.
    pub const fn rules_unnamed(self, rules: u16) -> Self {
        Self { rules_unnamed: Some(rules), ..self }
    }

    /// The same, with more than one [`Entities`](crate::Entities) allowed in its state. They hand out
    /// the same handles, so every command then goes to that handle in all of them, and in every store.
    pub const fn several_registries(self) -> Self {
        Self { has_several_registries: true, ..self }
    }

    /// The same for a toy or a sandbox, which has no best score.
    pub const fn unscored(self) -> Self {
        Self { is_scored: false, ..self }
    }

    /// The same for up to this many players.
    ///
    /// # Panics
    /// Unless that is from 1 to 4. In a constant that is a compile error.
    pub const fn players(self, players_max: u8) -> Self {
        assert!(players_max >= 1 && players_max <= PLAYERS_MAX, "a game has 1 to 4 players");
        Self { players_max, ..self }
    }

    /// The same with these options.
    pub const fn options(self, options: &'static [GameOption]) -> Self {
        Self { options, ..self }
    }

    /// The same with these controls.
    pub const fn controls(self, controls: &'static [Control]) -> Self {
        Self { controls, ..self }
    }

    /// The same with these actions. Replays store them in this order, so a new one goes at the end,
    /// with a [`since`](Action::since).
    ///
    /// # Panics
    /// If there are more than [`Action::MAX`], or their names or their order are not valid. In a
    /// constant that is a compile error.
    pub const fn actions(self, actions: &'static [Action]) -> Self {
        Action::check_all(actions);
        Self { actions, ..self }
    }

    /// The same, with these controls of a gamepad pressing these buttons, until the player chooses others.
    pub const fn pad(self, pad: &'static [(Pad, Button)]) -> Self {
        Self { pad, ..self }
    }

    /// The same with these built-in content files.
    pub const fn files(self, files: &'static [BuiltIn]) -> Self {
        Self { files, ..self }
    }

    /// The same, offering to play a user's files that have these endings.
    pub const fn endings(self, endings: &'static [&'static str]) -> Self {
        Self { endings, ..self }
    }

    /// The same with these other built-in files.
    pub const fn assets(self, assets: &'static [BuiltIn]) -> Self {
        Self { assets, ..self }
    }

    /// The actions that a version of its rules has.
    pub fn actions_in(&self, rules: u16) -> &'static [Action] {
        let count = self.actions.iter().take_while(|action| action.since <= rules).count();
        &self.actions[..count.min(Action::MAX)]
    }

    /// The same, reaching back to the oldest rules of an `earlier` type of the same game.
    pub(super) const fn after(self, earlier: &Self) -> Self {
        assert!(is_same(self.name, earlier.name), "`EARLIER` has another name");
        assert!(
            self.rules_oldest == earlier.rules_newest + 1,
            "the newest rules of `EARLIER` must come just before this game's oldest"
        );
        // An old input log may leave an option out, and must get what it got then.
        let mut shared = 0;
        let mut options = self.options;
        while let [option, rest @ ..] = options {
            if option.since <= earlier.rules_newest {
                assert!(earlier.has_option_like(option), "a new option or default needs `since`");
                shared += 1;
            }
            options = rest;
        }
        assert!(shared == earlier.options.len(), "an option of `EARLIER` is missing");
        Self { rules_oldest: earlier.rules_oldest, ..self }
    }

    const fn has_option_like(&self, other: &GameOption) -> bool {
        let mut options = self.options;
        while let [own, rest @ ..] = options {
            if is_same(own.name, other.name) && is_same(own.default, other.default) {
                return true;
            }
            options = rest;
        }
        false
    }

    #[track_caller]
    pub(super) fn place_of(&self, action: &Action) -> usize {
        match self.actions.iter().position(|declared| declared.name == action.name) {
            Some(place) => place,
            None => panic!("the action `{}` is not among the `actions` of `ABOUT`", action.name),
        }
    }
}

/// `==` cannot be used in a constant.
const fn is_same(one: &str, other: &str) -> bool {
    one.as_bytes().eq_ignore_ascii_case(other.as_bytes())
}

impl Control {
    /// The four direction buttons.
    pub const fn directions(action: &'static str) -> Self {
        Self { buttons: &[Button::Up, Button::Left, Button::Down, Button::Right], action }
    }
}

impl Source<'_> {
    /// Gives it a game's built-in files to fall back on.
    pub fn set_built_in(&mut self, game: &About) {
        self.built_in = [game.files, game.assets];
    }
}
