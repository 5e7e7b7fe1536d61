//! The fields in which two trees differ.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{Key, Tree};
use crate::state::Entity;

/// A brief account has at most this many fields,
const FIELDS_MAX: usize = 100;
/// takes no more once their text has this many bytes,
const TEXT_BYTES_MAX: usize = 8000;
/// and cuts each path and value to this many characters.
const CHARACTERS_MAX: usize = 200;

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

/// One side of a difference, before it is put into words.
#[derive(Clone, Copy)]
enum Side<'a> {
    Absent,
    Value(&'a Tree),
    /// It has the same parts as the other, so it is their order that differs; and order is state.
    Order(&'a Tree),
}

impl Tree {
    /// Every field that differs, in this tree's order.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        let mut fields = Vec::new();
        compare(&mut Vec::new(), self, other, &mut |path, sides| {
            fields.push(in_words(path, sides));
        });
        fields
    }

    /// The first fields that differ, and how many more do. However large the trees are, that is at
    /// most 100 fields, with about 8 kB of text.
    pub fn diff_briefly(&self, other: &Self) -> (Vec<Difference>, usize) {
        let mut fields = Vec::new();
        let mut bytes = 0;
        let mut omitted = 0;
        compare(&mut Vec::new(), self, other, &mut |path, sides| {
            if fields.len() == FIELDS_MAX || bytes >= TEXT_BYTES_MAX {
                omitted += 1;
                return;
            }
            let Difference { path, entity, a, b } = in_words(path, sides);
            let [path, a, b] = [path, a, b].map(|text| clipped(text, CHARACTERS_MAX));
            bytes += path.len() + a.len() + b.len();
            fields.push(Difference { path, entity, a, b });
        });
        (fields, omitted)
    }
}

/// Tells `found` of each difference, with the keys that lead to it.
fn compare<'a>(
    path: &mut Vec<&'a Key>,
    a: &'a Tree,
    b: &'a Tree,
    found: &mut impl FnMut(&[&Key], [Side<'_>; 2]),
) {
    if a == b {
        return;
    } else if a.label != b.label {
        return found(path, [Side::Value(a), Side::Value(b)]);
    }
    let mut unmatched: BTreeMap<&Key, &Tree> = listed(b).iter().map(|(key, b)| (key, b)).collect();
    let mut has_same_parts = true;
    for (key, ours) in listed(a) {
        path.push(key);
        let theirs = unmatched.remove(key);
        has_same_parts &= theirs == Some(ours);
        match theirs {
            Some(theirs) => compare(path, ours, theirs, found),
            // What a list had no room for may well be there.
            None if b.is_cut() => {}
            None => found(path, [Side::Value(ours), Side::Absent]),
        }
        path.pop();
    }
    for (key, theirs) in unmatched.into_iter().filter(|_| !a.is_cut()) {
        path.push(key);
        has_same_parts = false;
        found(path, [Side::Absent, Side::Value(theirs)]);
        path.pop();
    }
    if has_same_parts && !a.is_cut() && !b.is_cut() {
        found(path, [Side::Order(a), Side::Order(b)]);
    }
}

/// Its parts, without the item that ends a list that is cut.
fn listed(tree: &Tree) -> &[(Key, Tree)] {
    &tree.children[..tree.children.len() - usize::from(tree.is_cut())]
}

fn in_words(keys: &[&Key], sides: [Side<'_>; 2]) -> Difference {
    let [a, b] = sides.map(|side| match side {
        Side::Absent => "(absent)".into(),
        Side::Value(tree) => tree.one_line(),
        Side::Order(tree) => {
            let names: Vec<&str> = tree.children.iter().map(|(key, _)| key.name()).collect();
            format!("in the order {}", names.join(" "))
        }
    });
    let path = keys.iter().fold(String::new(), |parent, key| key.under(&parent));
    Difference { path, entity: keys.iter().rev().find_map(|key| key.entity()), a, b }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} against {}", self.path, self.a, self.b)
    }
}

/// A text, or if it has more than this many characters, those and `…`.
pub fn clipped(text: impl fmt::Display, characters_max: usize) -> String {
    let text = text.to_string();
    match text.char_indices().nth(characters_max) {
        Some((end, _)) => [&text[..end], "…"].concat(),
        None => text,
    }
}
