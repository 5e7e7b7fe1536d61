//! The registry, which hands out entities and knows which are alive.

use alloc::vec::Vec;

use slotmap::{DefaultKey, SlotMap};

use super::{Command, Entity, slots};
use crate::state::{DecodeError, Decoder, EditError, Order, Sink, State, Tree};

/// A game's entities. Keep one in the state, beside a [`Store`](super::Store) for each component.
///
/// A registry that was restored from bytes hands out the same handles as the one that was saved.
/// Remove an entity with [`Step::despawn`](crate::Step::despawn).
#[derive(Clone, Debug)]
pub struct Entities {
    alive: SlotMap<DefaultKey, ()>,
    /// The last owner of each vacant slot, next to be used last. It mirrors slotmap's free list,
    /// which cannot be read, and which decides the next handles.
    freed: Vec<Entity>,
    cap: u32,
}

/// There is no room for one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// The cap is reached.
    #[error("the cap of {cap} is reached")]
    Full {
        /// How many may be alive at once.
        cap: u32,
    },
    /// A swarm cannot hold this position, speed or size.
    #[error("it is too far away, too fast or too large for a swarm")]
    OutOfRange,
}

impl Entities {
    /// The cap of [`new`](Self::new).
    pub const CAP_DEFAULT: u32 = 512;
    /// The highest cap.
    pub const CAP_MAX: u32 = 1 << 20;

    /// An empty registry.
    pub fn new() -> Self {
        Self::with_cap(Self::CAP_DEFAULT)
    }

    /// An empty registry that lets `cap` entities live at once, or [`CAP_MAX`](Self::CAP_MAX).
    pub fn with_cap(cap: u32) -> Self {
        Self { alive: SlotMap::new(), freed: Vec::new(), cap: cap.min(Self::CAP_MAX) }
    }

    /// A new entity, with no components.
    pub fn spawn(&mut self) -> Result<Entity, SpawnError> {
        if self.len() >= self.cap {
            return Err(SpawnError::Full { cap: self.cap });
        }
        self.freed.pop();
        Ok(Entity(self.alive.insert(())))
    }

    /// Whether `entity` is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.alive.contains_key(entity.0)
    }

    /// How many are alive.
    pub fn len(&self) -> u32 {
        self.alive.len() as u32
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }

    /// The living, by slot.
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.alive.keys().map(Entity)
    }

    fn despawn(&mut self, entity: Entity) -> bool {
        let was_alive = self.alive.remove(entity.0).is_some();
        if was_alive {
            self.freed.push(entity);
        }
        was_alive
    }

    /// Occupies every slot, then frees the vacant ones in their first order.
    fn rebuild(cap: u32, versions: &[u32], freed_slots: &[u32]) -> Option<Self> {
        if cap > Self::CAP_MAX || versions.len() > cap as usize {
            return None;
        }
        let mut entities = Self { alive: slots::occupied(versions)?, freed: Vec::new(), cap };
        for &slot in freed_slots {
            let version = *versions.get(slot.checked_sub(1)? as usize)?;
            entities.despawn(Entity::from_parts(slot, version)?).then_some(())?;
        }
        Some(entities)
    }
}

impl Default for Entities {
    fn default() -> Self {
        Self::new()
    }
}

/// The cap, the version of each slot's present or last owner, and the vacant slots in order.
impl State for Entities {
    fn encode(&self, out: &mut impl Sink) {
        self.cap.encode(out);
        let slot_count = self.alive.len() + self.freed.len();
        out.put_count(slot_count);
        let (versions, _) = out.take(4 * slot_count).as_chunks_mut();
        for entity in self.iter().chain(self.freed.iter().copied()) {
            versions[entity.slot() as usize - 1] = entity.version().to_le_bytes();
        }
        out.put_count(self.freed.len());
        self.freed.iter().for_each(|entity| entity.slot().encode(out));
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let (cap, versions, freed_slots): (u32, Vec<u32>, Vec<u32>) = State::decode(from)?;
        Self::rebuild(cap, &versions, &freed_slots)
            .ok_or_else(|| from.invalid("an impossible registry of entities"))
    }

    fn inspect(&self) -> Tree {
        let alive = Tree::list(self.iter().map(|entity| entity.inspect()));
        Tree::record(
            "",
            [("cap", self.cap.inspect()), ("alive", alive), ("freed", self.freed.inspect())],
        )
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }

    fn obey(&mut self, order: Order<'_>) {
        let Order::Apply(commands) = order else { return };
        for command in commands {
            if let Command::Despawn { entity } = *command {
                self.despawn(entity);
            }
        }
    }
}
