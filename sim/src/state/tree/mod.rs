//! State as a tree of named fields, to print and to compare.

mod diff;
mod room;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

pub use diff::{Difference, clipped};
pub use room::Room;

use super::{Entity, State};

/// A value whose children are all leaves is printed on one line, if that is no longer than this.
const LINE_WIDTH: usize = 96;

/// A value and its parts. It describes itself, so trees from two builds can be compared.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// A leaf's value, an enum's variant, or nothing.
    pub label: String,
    /// The parts, in order.
    pub children: Vec<(Key, Tree)>,
}

/// How a part is found within its parent.
#[derive(State, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// `.name`
    Field(String),
    /// `[3]`, in a list or a map.
    Item(String),
    /// `[3v1]`, in a store.
    Entity(String),
}

impl Key {
    fn at(index: usize) -> Self {
        Self::Item(index.to_string())
    }

    pub(super) fn item(key: &impl State) -> Self {
        Self::Item(key.inspect_within(&mut Room::default()).one_line())
    }

    /// The key without its dot or brackets.
    pub fn name(&self) -> &str {
        let (Self::Field(name) | Self::Item(name) | Self::Entity(name)) = self;
        name
    }

    /// The entity that this key is, if it is one.
    pub fn entity(&self) -> Option<Entity> {
        if let Self::Entity(name) = self { name.parse().ok() } else { None }
    }

    /// The path of this part, within the value at `parent`.
    pub fn under(&self, parent: &str) -> String {
        match self {
            Self::Field(name) if !parent.is_empty() => format!("{parent}.{name}"),
            key => format!("{parent}{key}"),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => f.write_str(name),
            Self::Item(name) | Self::Entity(name) => write!(f, "[{name}]"),
        }
    }
}

impl Tree {
    /// A value with no parts.
    pub fn leaf(value: &impl fmt::Display) -> Self {
        Self { label: value.to_string(), children: Vec::new() }
    }

    /// A struct, or an enum's variant.
    pub fn record<const N: usize>(label: &str, fields: [(&str, Self); N]) -> Self {
        let empty = Self::with_room_for(label, N);
        fields.into_iter().fold(empty, |tree, (name, field)| tree.with_field(name, field))
    }

    /// The start of a [`record`](Self::record). The derive uses this, as it is compiled only once.
    #[doc(hidden)]
    #[inline(never)]
    pub fn with_room_for(label: &str, fields: usize) -> Self {
        Self { label: label.into(), children: Vec::with_capacity(fields) }
    }

    /// The same with one more field.
    #[doc(hidden)]
    #[inline(never)]
    pub fn with_field(mut self, name: &str, field: Self) -> Self {
        self.children.push((Key::Field(name.into()), field));
        self
    }

    /// Items that are found by their place.
    pub fn list(items: impl Iterator<Item = Self>) -> Self {
        Self::keyed(items.enumerate().map(|(index, tree)| (Key::at(index), tree)))
    }

    /// Items that are found by a key.
    pub fn keyed(items: impl Iterator<Item = (Key, Self)>) -> Self {
        Self { label: String::new(), children: items.collect() }
    }

    /// Splits a path such as `turrets[3v1].angle` into its names.
    pub fn split_path(path: &str) -> Vec<&str> {
        let mut names = Vec::new();
        for (index, piece) in path.split('[').enumerate() {
            let (key, fields) = piece.split_once(']').filter(|_| index > 0).unwrap_or(("", piece));
            names
                .extend([key].into_iter().chain(fields.split('.')).filter(|name| !name.is_empty()));
        }
        names
    }

    /// The part at a path.
    pub fn get(&self, path: &str) -> Option<&Self> {
        Self::split_path(path).into_iter().try_fold(self, |tree, name| {
            tree.children.iter().find(|(key, _)| key.name() == name).map(|(_, child)| child)
        })
    }

    /// The whole value on one line.
    pub fn one_line(&self) -> String {
        let part = |(key, child): &(Key, Self)| match key {
            Key::Field(name) => format!("{name}: {}", child.one_line()),
            key => format!("{key} {}", child.one_line()),
        };
        let parts: Vec<String> = self.children.iter().map(part).collect();
        match (self.label.as_str(), parts.is_empty()) {
            ("", _) => format!("{{{}}}", parts.join(", ")),
            (label, true) => label.into(),
            (label, false) => format!("{label} {{{}}}", parts.join(", ")),
        }
    }

    /// How many values it has, with itself.
    pub fn parts(&self) -> usize {
        1 + self.children.iter().map(|(_, child)| child.parts()).sum::<usize>()
    }

    fn write_children(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        for (key, child) in &self.children {
            write!(f, "{:indent$}{key}:", "")?;
            let is_flat = child.children.iter().all(|(_, part)| part.children.is_empty());
            let line = is_flat.then(|| child.one_line());
            match line.filter(|line| child.children.is_empty() || line.len() <= LINE_WIDTH) {
                Some(line) => writeln!(f, " {line}")?,
                None => {
                    writeln!(
                        f,
                        "{}{}",
                        if child.label.is_empty() { "" } else { " " },
                        child.label
                    )?;
                    child.write_children(f, indent + 2)?;
                }
            }
        }
        Ok(())
    }
}

/// An indented outline, a field to a line.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.label.is_empty() || self.children.is_empty() {
            writeln!(f, "{}", if self.label.is_empty() { "{}" } else { &self.label })?;
        }
        self.write_children(f, 0)
    }
}
