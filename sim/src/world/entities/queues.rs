//! Who is oldest, so that neither an eviction nor the removal of an owner looks at every slot.
//!
//! None of this is state. Each index is made when it is first needed, kept up to date from then on,
//! and dropped by a restore. So a game that never evicts pays nothing for it.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Importance;
use super::rows::Rows;
use super::slots::{MAIN, Record, Slots};
use crate::state::Entity;
use crate::world::Store;

/// No slot has this number.
const NONE: u32 = 0;

/// For each registry and importance, its entities from the oldest on.
#[derive(Clone, Debug, Default)]
pub struct Queues {
    /// Whether all registries count as the main one.
    is_worldwide: bool,
    is_kept: bool,
    /// The slot at the front of each queue.
    fronts: Vec<[u32; Importance::ALL.len()]>,
    /// For each slot, its neighbours. A queue is a ring, so the back is before the front.
    links: Vec<Link>,
    /// Kept for its memory.
    by_age: Vec<(u64, Entity)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    before: u32,
    after: u32,
}

/// The swarms that may have rows, by importance and then from the oldest owner on.
#[derive(Clone, Debug, Default)]
pub struct SwarmQueue {
    is_kept: bool,
    /// A swarm that is empty or gone stays until it comes to the top.
    heap: BinaryHeap<Reverse<SwarmRank>>,
}

/// A swarm's importance, and the birth and the handle of its owner.
type SwarmRank = (Importance, u64, Entity);

impl Queues {
    pub fn worldwide() -> Self {
        Self { is_worldwide: true, ..Self::default() }
    }

    pub fn discard(&mut self) {
        self.is_kept = false;
    }

    /// Makes them, unless they are being kept.
    #[inline]
    pub fn keep(&mut self, slots: &Slots) {
        if !self.is_kept {
            self.make(slots);
        }
    }

    #[cold]
    fn make(&mut self, slots: &Slots) {
        self.is_kept = true;
        self.fronts.clear();
        let mut by_age = core::mem::take(&mut self.by_age);
        by_age.extend(slots.iter().map(|(entity, record)| (record.birth, entity)));
        by_age.sort_unstable();
        for (_, entity) in by_age.drain(..) {
            slots.get(entity).into_iter().for_each(|&record| self.push(entity, record));
        }
        self.by_age = by_age;
    }

    /// The slots in one queue, from the front. They must be [kept](Self::keep).
    #[inline]
    pub fn slots(&self, home: u32, importance: Importance) -> impl Iterator<Item = u32> {
        let front = self.fronts.get(home as usize).map_or(NONE, |it| it[importance as usize]);
        let after =
            move |&slot: &u32| Some(self.links[slot as usize].after).filter(|&it| it != front);
        core::iter::successors(Some(front).filter(|&it| it != NONE), after)
    }

    /// Puts an entity at the back of its queue.
    #[inline]
    pub fn push(&mut self, entity: Entity, record: Record) {
        if !self.is_kept {
            return;
        }
        let slot = entity.slot();
        if slot as usize >= self.links.len() {
            self.links.resize(slot as usize + 1, Link::default());
        }
        match *self.front(record) {
            NONE => {
                *self.front(record) = slot;
                self.link(slot, slot);
            }
            front => {
                self.link(self.links[front as usize].before, slot);
                self.link(slot, front);
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, entity: Entity, record: Record) {
        if !self.is_kept {
            return;
        }
        let slot = entity.slot();
        let Link { before, after } = self.links[slot as usize];
        self.link(before, after);
        let front = self.front(record);
        if *front == slot {
            *front = if after == slot { NONE } else { after };
        }
    }

    #[inline]
    fn link(&mut self, before: u32, after: u32) {
        self.links[before as usize].after = after;
        self.links[after as usize].before = before;
    }

    #[inline]
    fn front(&mut self, record: Record) -> &mut u32 {
        let home = if self.is_worldwide { MAIN } else { record.home } as usize;
        if home >= self.fronts.len() {
            self.fronts.resize(home + 1, [NONE; _]);
        }
        &mut self.fronts[home][record.importance as usize]
    }
}

impl SwarmQueue {
    pub fn discard(&mut self) {
        self.is_kept = false;
    }

    /// It must be told when a swarm that was empty gains a row.
    pub fn push(&mut self, owner: Entity, swarms: &Store<Rows>, slots: &Slots) {
        // With so many that are out of date, it is quicker to begin again.
        self.is_kept &= self.heap.len() < 2 * swarms.len() as usize;
        if self.is_kept {
            self.heap.extend(rank(owner, swarms, slots).map(Reverse));
        }
    }

    /// The owner of the first swarm that has rows.
    pub fn first(&mut self, swarms: &Store<Rows>, slots: &Slots) -> Option<Entity> {
        if !core::mem::replace(&mut self.is_kept, true) {
            self.heap.clear();
            let ranks = swarms.iter().filter_map(|(owner, _)| rank(owner, swarms, slots));
            self.heap.extend(ranks.map(Reverse));
        }
        loop {
            let Reverse(top @ (.., owner)) = *self.heap.peek()?;
            if rank(owner, swarms, slots) == Some(top) {
                return Some(owner);
            }
            self.heap.pop();
        }
    }
}

/// `None` unless the owner has rows.
fn rank(owner: Entity, swarms: &Store<Rows>, slots: &Slots) -> Option<SwarmRank> {
    let rows = swarms.get(owner).filter(|rows| !rows.swarm.is_empty())?;
    Some((rows.importance, slots.get(owner)?.birth, owner))
}
