//! `Bindings`: the keys and the controls of a gamepad that the player has chosen.

use dacapo_sim::PLAYERS_MAX;

use super::source::Source;

/// In the order in which they hold: those for every game, and then those for one.
#[derive(Clone, Debug, Default)]
pub struct Bindings(pub(super) Vec<Choice>);

/// All that one button, or one way of an action, is bound to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub table: Table,
    /// With `None`, it is for every game.
    pub game: Option<String>,
    /// Such as `a` or `aim-left`.
    pub target: String,
    pub sources: Vec<Source>,
}

/// Whose bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// One who has the keyboard to themselves.
    Alone,
    /// One of those who share it, from 0.
    Sharing(u8),
    /// Anyone with a gamepad.
    Pad,
}

impl Bindings {
    /// Makes a choice. Returns it, and those that have lost a source to it.
    pub fn choose(&mut self, choice: Choice) -> Vec<Choice> {
        self.0.retain(|old| old.path() != choice.path());
        let mut changed = Vec::new();
        for rival in self.0.iter_mut().filter(|old| old.clashes_with(&choice)) {
            rival.sources.retain(|source| !choice.sources.contains(source));
            changed.push(rival.clone());
        }
        changed.push(choice.clone());
        self.add(choice);
        changed
    }

    /// Forgets, and returns, what has been chosen in one table for one game.
    pub fn forget(&mut self, table: Table, game: &str) -> Vec<Choice> {
        self.0.extract_if(.., |it| it.table == table && it.game.as_deref() == Some(game)).collect()
    }

    /// The games that have bindings of their own.
    pub fn games(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|choice| choice.game.as_deref())
    }

    pub(super) fn add(&mut self, choice: Choice) {
        self.0.push(choice);
        self.0.sort_by_key(|choice| choice.game.is_some());
    }
}

impl Choice {
    /// Its keys in the settings, from the top.
    pub fn path(&self) -> Vec<&str> {
        let mut path = match self.table {
            Table::Pad => vec![self.table.name()],
            _ => vec!["keys", self.table.name()],
        };
        path.extend(self.game.as_deref());
        path.push(&self.target);
        path
    }

    /// Whether the two give one source two meanings.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        self.table.is_used_with(other.table)
            && self.game == other.game
            && self.sources.iter().any(|source| other.sources.contains(source))
    }
}

impl Table {
    pub fn all_of_keyboard() -> impl Iterator<Item = Self> {
        [Self::Alone].into_iter().chain((0..PLAYERS_MAX).map(Self::Sharing))
    }

    /// What the settings call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Alone => "alone",
            Self::Sharing(index) => {
                ["player1", "player2", "player3", "player4"][usize::from(index)]
            }
            Self::Pad => "pad",
        }
    }

    /// Whether it has the pointer.
    pub fn is_first(self) -> bool {
        matches!(self, Self::Alone | Self::Sharing(0))
    }

    /// Whether both can be in use on one device at once.
    pub(super) fn is_used_with(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}
