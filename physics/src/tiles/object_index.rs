//! Finds the tile objects of a layer that are in view, without looking at the others.

use alloc::vec::Vec;

use dacapo_sim::{Rect, State};

/// A balanced tree in a list: the middle entry is the root, and each half is such a tree.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectIndex(Vec<Entry>);

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    /// Its place in the order of drawing.
    turn: u32,
    /// Its place in its layer.
    object: u32,
    /// Of the object, and of all that are below it in the tree.
    bounds: Rect,
}

impl ObjectIndex {
    /// It is given the place and the bounds of each object that is drawn, from the back to the front.
    pub fn new(objects: impl Iterator<Item = (u32, Rect)>) -> Self {
        let entries = (0..).zip(objects);
        let mut entries: Vec<_> =
            entries.map(|(turn, (object, bounds))| Entry { turn, object, bounds }).collect();
        arrange(&mut entries);
        Self(entries)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The places of the objects that touch `area`, and of a few more, from the back to the front.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = usize> {
        let mut found = Vec::new();
        collect(&self.0, area, &mut found);
        found.sort_unstable();
        found.into_iter().map(|(_, object)| object as usize)
    }
}

/// Makes a tree, by halving the entries across the longer side of their bounds.
fn arrange(entries: &mut [Entry]) {
    let Some(bounds) = entries.iter().map(|entry| entry.bounds).reduce(Rect::union) else { return };
    let is_wide = bounds.size().x > bounds.size().y;
    entries.sort_by_key(|entry| if is_wide { entry.bounds.min.x } else { entry.bounds.min.y });
    let middle = entries.len() / 2;
    entries[middle].bounds = bounds;
    arrange(&mut entries[..middle]);
    arrange(&mut entries[middle + 1..]);
}

fn collect(entries: &[Entry], area: Rect, found: &mut Vec<(u32, u32)>) {
    let middle = entries.len() / 2;
    if let Some(root) = entries.get(middle).filter(|root| root.bounds.touches(area)) {
        found.push((root.turn, root.object));
        collect(&entries[..middle], area, found);
        collect(&entries[middle + 1..], area, found);
    }
}
