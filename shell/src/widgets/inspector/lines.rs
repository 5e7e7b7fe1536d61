//! From a state tree to the lines that the inspector lists.

use dacapo_sim::Entity;
use dacapo_sim::state::{Key, Tree};

/// A longer list is only counted.
const LISTED_MAX: usize = 32;

pub struct Line {
    pub name: String,
    pub value: String,
    pub kind: Kind,
}

#[derive(PartialEq, Eq)]
pub enum Kind {
    Heading,
    /// A count, or an enum's variant.
    Note,
    /// A value with no parts, and its whole path.
    Field(String),
}

/// The picked entity's components; or with none picked, the state with its collections counted.
pub fn lines(state: &Tree, picked: Option<Entity>) -> Vec<Line> {
    let heading = |name: String| Line { name, value: String::new(), kind: Kind::Heading };
    let mut lines = Vec::new();
    let Some(entity) = picked else {
        let mut fields = vec![heading("state".into())];
        lines.push(heading("counts".into()));
        flatten(["", ""], state, &mut fields, &mut lines);
        return lines.into_iter().chain(fields).collect();
    };
    for (path, component) in components("", state, entity) {
        let mut fields = vec![heading(path.clone())];
        let mut counts = Vec::new();
        flatten([&path, ""], component, &mut fields, &mut counts);
        lines.extend(fields.into_iter().chain(counts));
    }
    if lines.is_empty() { vec![heading(format!("{entity} is gone"))] } else { lines }
}

fn components<'a>(path: &str, tree: &'a Tree, entity: Entity) -> Vec<(String, &'a Tree)> {
    let within = |(key, child): &'a (Key, Tree)| match key {
        Key::Field(_) => components(&key.under(path), child, entity),
        _ if key.entity() == Some(entity) => vec![(key.under(path), child)],
        _ => Vec::new(),
    };
    tree.children.iter().flat_map(within).collect()
}

/// Adds a line for each leaf to `fields`, and one for each collection to `counts`. A leaf's `name` is
/// the end of its `path`.
fn flatten([path, name]: [&str; 2], tree: &Tree, fields: &mut Vec<Line>, counts: &mut Vec<Line>) {
    let line = |value, kind| Line { name: format!(" {name}"), value, kind };
    let first = tree.children.first().map(|(key, _)| key);
    if !tree.label.is_empty() {
        fields
            .push(line(tree.label.clone(), first.map_or(Kind::Field(path.into()), |_| Kind::Note)));
    } else if !matches!(first, Some(Key::Field(_))) {
        let at_least = if tree.is_cut() { "+" } else { "" };
        counts.push(line(format!("{}{at_least}", tree.children.len()), Kind::Note));
    }
    let is_listed = |key: &Key| match key {
        Key::Field(name) => !name.starts_with('$'),
        Key::Item(_) => tree.children.len() <= LISTED_MAX,
        Key::Entity(_) => false,
    };
    for (key, part) in tree.children.iter().filter(|(key, _)| is_listed(key)) {
        flatten([&key.under(path), &key.under(name)], part, fields, counts);
    }
}
