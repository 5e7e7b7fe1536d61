//! State as a tree of named fields, to print and to compare.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::{Entity, State};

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

/// A field that has two values. A side that lacks the field shows `(absent)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Such as `turrets[3v1].angle`.
    pub path: String,
    /// The entity that the field belongs to, if it is in a store.
    pub entity: Option<Entity>,
    /// The first value.
    pub a: String,
    /// The second value.
    pub b: String,
}

impl Key {
    pub(super) fn item(key: &impl State) -> Self {
        Self::Item(key.inspect().one_line())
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
        let children = fields.into_iter().map(|(name, tree)| (Key::Field(name.into()), tree));
        Self { label: label.into(), children: children.collect() }
    }

    /// Items that are found by their place.
    pub fn list(items: impl Iterator<Item = Self>) -> Self {
        Self::keyed(items.enumerate().map(|(index, tree)| (Key::Item(index.to_string()), tree)))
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

    /// Every field that differs, in this tree's order.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        let mut differences = Vec::new();
        diff("", None, Some(self), Some(other), &mut differences);
        differences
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

fn diff(
    path: &str,
    entity: Option<Entity>,
    a: Option<&Tree>,
    b: Option<&Tree>,
    found: &mut Vec<Difference>,
) {
    let (a, b) = match (a, b) {
        _ if a == b => return,
        (Some(a), Some(b)) if a.label == b.label => (a, b),
        _ => {
            let show = |tree: Option<&Tree>| tree.map_or("(absent)".into(), Tree::one_line);
            return found.push(Difference { path: path.into(), entity, a: show(a), b: show(b) });
        }
    };
    let found_before = found.len();
    let mut unmatched: BTreeMap<&Key, &Tree> = b.children.iter().map(|(key, b)| (key, b)).collect();
    for (key, child) in &a.children {
        diff(&key.under(path), key.entity().or(entity), Some(child), unmatched.remove(key), found);
    }
    for (key, child) in unmatched {
        diff(&key.under(path), key.entity().or(entity), None, Some(child), found);
    }
    if found.len() == found_before {
        // The same parts, so it is their order that differs; and order is state.
        let order = |tree: &Tree| {
            let names: Vec<&str> = tree.children.iter().map(|(key, _)| key.name()).collect();
            format!("in the order {}", names.join(" "))
        };
        found.push(Difference { path: path.into(), entity, a: order(a), b: order(b) });
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} against {}", self.path, self.a, self.b)
    }
}
