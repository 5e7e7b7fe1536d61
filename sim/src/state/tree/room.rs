//! `Room`: keeps a tree small, however large its state is.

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
            (Key::at(index), item.borrow().inspect_within(room))
        })
    }

    /// As [`Tree::keyed`], with as many items as fit.
    pub fn keyed<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut inspect: impl FnMut(T, &mut Self) -> (Key, Tree),
    ) -> Tree {
        let mut list = List { reserve: self.0 / 8, room_left: self.0, children: Vec::new() };
        for item in items {
            if list.end_if_full() {
                break;
            }
            list.push(inspect(item, self), self);
        }
        list.into_tree()
    }
}

/// A list that is being made. It knows nothing of its items' type, and so is compiled only once.
struct List {
    /// The room that it leaves to those after it.
    reserve: usize,
    /// The room that there is for its next item.
    room_left: usize,
    children: Vec<(Key, Tree)>,
}

impl List {
    fn end_if_full(&mut self) -> bool {
        let is_full = self.room_left <= self.reserve;
        if is_full {
            self.children.push((Key::Item(REST[0].into()), Tree::leaf(&REST[1])));
        }
        is_full
    }

    fn push(&mut self, child: (Key, Tree), room: &mut Room) {
        self.room_left = self.room_left.saturating_sub(child.1.parts());
        room.0 = self.room_left;
        self.children.push(child);
    }

    fn into_tree(mut self) -> Tree {
        self.children.shrink_to_fit();
        Tree { children: self.children, ..Tree::default() }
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
