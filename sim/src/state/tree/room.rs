//! `Room`: keeps a tree small, however large its state is.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::borrow::Borrow;

use super::{Key, Tree};
use crate::state::State;

/// The key and the value of the item that stands for all that a list had no room for.
const REST: [&str; 2] = ["...", "(more items than can be listed)"];

/// How many more parts a [`Tree`] may have. A part takes about 150 bytes, where its state may take one.
///
/// A list that does not fit ends in an item `[...]`. It leaves an eighth of the room to those after it.
///
/// ```
/// use dacapo_sim::State;
/// use dacapo_sim::state::Room;
///
/// let tree = vec![7_u8; 1000].inspect_within(&mut Room::new(80));
/// assert!(tree.is_cut() && tree.children.len() == 71);
/// ```
#[derive(Clone, Debug)]
pub struct Room(usize);

impl Room {
    /// Room for this many parts.
    pub const fn new(parts: usize) -> Self {
        Self(parts)
    }

    /// Room for any tree.
    pub const fn unlimited() -> Self {
        Self(usize::MAX)
    }

    /// As [`Tree::list`], with as many items as fit.
    pub fn list<T: State>(&mut self, items: impl IntoIterator<Item: Borrow<T>>) -> Tree {
        self.keyed(items.into_iter().enumerate(), |(index, item), room| {
            (Key::Item(index.to_string()), item.borrow().inspect_within(room))
        })
    }

    /// As [`Tree::keyed`], with as many items as fit.
    pub fn keyed<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut inspect: impl FnMut(T, &mut Self) -> (Key, Tree),
    ) -> Tree {
        let reserve = self.0 / 8;
        let mut children = Vec::new();
        for item in items {
            let before = self.0;
            if before <= reserve {
                children.push((Key::Item(REST[0].into()), Tree::leaf(&REST[1])));
                break;
            }
            let (key, tree) = inspect(item, self);
            self.0 = before.saturating_sub(tree.parts());
            children.push((key, tree));
        }
        children.shrink_to_fit();
        Tree { children, ..Tree::default() }
    }
}

/// What the engine's own tools allow a state: a million parts.
impl Default for Room {
    fn default() -> Self {
        Self(1_000_000)
    }
}

impl Tree {
    /// Whether this is a list that had no [`Room`] for all of its items.
    pub fn is_cut(&self) -> bool {
        self.children.last().is_some_and(|(key, last)| [key.name(), &last.label] == REST)
    }

    /// Whether neither it nor any list within it [is cut](Self::is_cut).
    pub fn is_whole(&self) -> bool {
        !self.is_cut() && self.children.iter().all(|(_, child)| child.is_whole())
    }
}
