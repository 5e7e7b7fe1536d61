//! How a run is set up: rules version, seed, players and options.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::About;
use crate::content::text::{Printable, closest};
use crate::math::Fx;
use crate::state::State;

/// Everything that decides a run, besides its content and inputs.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    rules: u16,
    seed: u64,
    players: u8,
    /// Every option's value, so that a new default changes no old replay.
    options: BTreeMap<String, String>,
}

/// Something that a player can choose with `--set NAME=VALUE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOption {
    /// Its key, in lower case.
    pub name: &'static str,
    /// One line on what it does.
    pub about: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
    /// Its value when none is given.
    pub default: &'static str,
    /// The first rules version that has it.
    pub since: u16,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number from the first to the second.
    Whole(i32, i32),
    /// A decimal number from the first to the second.
    Decimal(Fx, Fx),
    /// One of these words.
    Choice(&'static [&'static str]),
}

/// A setup that the game does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe them")]
pub enum SetupError {
    #[error("this build has rules versions {oldest} to {newest}, not {rules}")]
    Rules { rules: u16, oldest: u16, newest: u16 },
    #[error("{game} takes {}, not {players}", Players(*.players_max))]
    Players { game: &'static str, players: u8, players_max: u8 },
    #[error("there is no option `{}`; {}{}", Printable(.name), Known(.known), guess(.name, .known))]
    UnknownOption { name: String, known: Vec<&'static str> },
    #[error("`{}` is {}, not `{}`{}", .option.name, .option.kind, Printable(.value), guess(.value, .option.kind.words()))]
    BadValue { option: &'static GameOption, value: String },
    #[error("the option `{0}` has no value")]
    MissingOption(&'static str),
}

impl Setup {
    /// The newest rules, seed 0, one player and the default options.
    pub fn new(game: &About) -> Self {
        let bare = Self { rules: 0, seed: 0, players: 1, options: BTreeMap::new() };
        bare.with_rules(game, game.rules_newest)
    }

    /// The same with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same with another number of players.
    pub fn with_players(self, players: u8) -> Self {
        Self { players, ..self }
    }

    /// The same under other rules: without the options that those lack, and with the defaults of
    /// those that they add.
    pub fn with_rules(mut self, game: &About, rules: u16) -> Self {
        for option in game.options {
            let default = || option.kind.canonical(option.default).unwrap_or(option.default.into());
            if option.since > rules {
                self.options.remove(option.name);
            } else {
                self.options.entry(option.name.into()).or_insert_with(default);
            }
        }
        Self { rules, ..self }
    }

    /// The same with an option set from its text.
    pub fn with_option(
        mut self,
        game: &About,
        name: &str,
        value: &str,
    ) -> Result<Self, SetupError> {
        let option = self.declared(game, name)?;
        let canonical = option.kind.canonical(value);
        let value =
            canonical.ok_or_else(|| SetupError::BadValue { option, value: value.into() })?;
        self.options.insert(option.name.into(), value);
        Ok(self)
    }

    /// The version of the rules to play by.
    pub fn rules(&self) -> u16 {
        self.rules
    }

    /// The source of all randomness.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many play.
    pub fn players(&self) -> u8 {
        self.players
    }

    /// Every option's name and value, by name.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// An option's value. Under rules that lack it, that is its default.
    ///
    /// # Panics
    /// If the game does not list it in its [`options`](About::options). So do `number` and `choice`.
    #[track_caller]
    pub fn text(&self, option: &GameOption) -> &str {
        match self.options.get(option.name) {
            Some(value) => value,
            None if option.since > self.rules => option.default,
            None => panic!("the option `{}` is not among the `options` of `ABOUT`", option.name),
        }
    }

    /// The value of a numeric option.
    #[track_caller]
    pub fn number(&self, option: &GameOption) -> Fx {
        self.text(option).parse().unwrap_or_default()
    }

    /// The place of a choice's value among its words.
    #[track_caller]
    pub fn choice(&self, option: &GameOption) -> usize {
        let chosen = self.text(option);
        option.kind.words().iter().position(|word| *word == chosen).unwrap_or(0)
    }

    /// Checks that `game` can be played so.
    pub fn validate(&self, game: &About) -> Result<(), SetupError> {
        let Self { rules, players, .. } = *self;
        let About { name, rules_oldest: oldest, rules_newest: newest, players_max, .. } = *game;
        if !(oldest..=newest).contains(&rules) {
            return Err(SetupError::Rules { rules, oldest, newest });
        }
        if !(1..=players_max).contains(&players) {
            return Err(SetupError::Players { game: name, players, players_max });
        }
        for (name, value) in &self.options {
            let option = self.declared(game, name)?;
            if name != option.name || option.kind.canonical(value).as_ref() != Some(value) {
                return Err(SetupError::BadValue { option, value: value.clone() });
            }
        }
        let missing = self.available(game).find(|option| !self.options.contains_key(option.name));
        missing.map_or(Ok(()), |option| Err(SetupError::MissingOption(option.name)))
    }

    fn available(&self, game: &About) -> impl Iterator<Item = &'static GameOption> {
        game.options.iter().filter(|option| option.since <= self.rules)
    }

    fn declared(&self, game: &About, name: &str) -> Result<&'static GameOption, SetupError> {
        self.available(game).find(|option| option.name.eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let known = self.available(game).map(|option| option.name).collect();
                SetupError::UnknownOption { name: name.into(), known }
            },
        )
    }
}

impl GameOption {
    /// An option that all rules versions have.
    pub const fn new(
        name: &'static str,
        kind: OptionKind,
        default: &'static str,
        about: &'static str,
    ) -> Self {
        Self { name, about, kind, default, since: 0 }
    }

    /// The same, from these `rules` on.
    pub const fn since(self, rules: u16) -> Self {
        Self { since: rules, ..self }
    }
}

impl OptionKind {
    fn words(self) -> &'static [&'static str] {
        if let Self::Choice(words) = self { words } else { &[] }
    }

    /// The one spelling of a value that is stored, if it is valid.
    fn canonical(self, text: &str) -> Option<String> {
        match self {
            Self::Whole(min, max) => {
                text.parse().ok().filter(|n| (min..=max).contains(n)).map(|n: i32| n.to_string())
            }
            Self::Decimal(min, max) => {
                text.parse().ok().filter(|n| (min..=max).contains(n)).map(|n: Fx| n.to_string())
            }
            Self::Choice(words) => {
                words.iter().find(|word| word.eq_ignore_ascii_case(text)).map(ToString::to_string)
            }
        }
    }
}

impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(min, max) => write!(f, "a whole number from {min} to {max}"),
            Self::Decimal(min, max) => write!(f, "a number from {min} to {max}"),
            Self::Choice(words) => write!(f, "one of {}", words.join(", ")),
        }
    }
}

fn guess(typed: &str, words: &[&'static str]) -> impl fmt::Display {
    let word = closest(typed, words.iter().copied());
    fmt::from_fn(move |f| word.map_or(Ok(()), |word| write!(f, ". Did you mean `{word}`?")))
}

struct Players(u8);

impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 1 { f.write_str("1 player") } else { write!(f, "1 to {} players", self.0) }
    }
}

struct Known<'a>(&'a [&'static str]);

impl fmt::Display for Known<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [] => f.write_str("this game has none"),
            names => write!(f, "this game has {}", names.join(", ")),
        }
    }
}
