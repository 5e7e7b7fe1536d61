//! The slots of the registry: which entity is in each, and which is to be used next.

use alloc::vec::Vec;

use slotmap::{DefaultKey, SecondaryMap};

use super::Importance;
use crate::state::{Entity, Sink, State};
use crate::world::prefix::common_prefix;

/// A sub-registry is known by the slot of its owner. Slots count from 1, so this is the main one.
pub const MAIN: u32 = 0;

/// The bytes of a slot: the version of its present or last entity, and then a [`Record::word`].
pub type SlotBytes = [u8; 12];

#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// This kind of map takes any key that it is given, so a restore can bring back an old handle.
    alive: SecondaryMap<DefaultKey, Record>,
    /// The bytes of each slot, kept up to date so that saving them is one copy.
    encoded: Vec<SlotBytes>,
    /// The vacant slots, next to be used last.
    vacant: Vec<u32>,
    /// For each registry, how many entities it has. It may end early.
    members: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// How many were spawned before it.
    pub birth: u64,
    pub importance: Importance,
    /// The registry that it is in.
    pub home: u32,
}

impl Record {
    /// From the top, 40 bits of birth, 21 of home and 3 of importance. A vacant slot has 0.
    fn word(self) -> u64 {
        self.birth << 24 | u64::from(self.home) << 3 | self.importance as u64
    }

    fn from_word(word: u64) -> Option<Self> {
        let importance = *Importance::ALL.get(word as usize & 7)?;
        Some(Self { birth: word >> 24, importance, home: (word >> 3) as u32 & 0x1f_ffff })
    }
}

impl Slots {
    /// How many entities are alive.
    #[inline]
    pub fn len(&self) -> u32 {
        self.alive.len() as u32
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&Record> {
        self.alive.get(entity.0)
    }

    /// The living, by slot.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Record)> {
        self.alive.iter().map(|(key, record)| (Entity(key), record))
    }

    /// The present or last entity of a slot.
    #[inline]
    pub fn entity_in(&self, slot: u32) -> Option<Entity> {
        let bytes = self.encoded.get(slot.checked_sub(1)? as usize)?;
        Entity::from_parts(slot, parts(*bytes).0)
    }

    /// The last entity of each vacant slot, next to be used last.
    pub fn freed(&self) -> impl Iterator<Item = Entity> {
        self.vacant.iter().filter_map(|&slot| self.entity_in(slot))
    }

    /// How many entities a registry has.
    #[inline]
    pub fn members(&self, home: u32) -> u32 {
        self.members.get(home as usize).copied().unwrap_or(0)
    }

    /// Takes the slot that was freed last, or else a new one. `None` if there can be no more.
    #[inline]
    pub fn insert(&mut self, record: Record) -> Option<Entity> {
        let entity = match self.vacant.pop().and_then(|slot| self.entity_in(slot)) {
            Some(last) => Entity::from_parts(last.slot(), last.version().wrapping_add(2))?,
            None => {
                let first = Entity::from_parts(self.encoded.len() as u32 + 1, 1)?;
                self.encoded.push(SlotBytes::default());
                first
            }
        };
        self.admit(entity, record);
        self.write(entity, record.word());
        Some(entity)
    }

    #[inline]
    pub fn remove(&mut self, entity: Entity) -> Option<Record> {
        let record = self.forget(entity)?;
        self.write(entity, 0);
        self.vacant.push(entity.slot());
        Some(record)
    }

    /// The bytes of each slot, and then the vacant slots in order.
    pub fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.encoded.len());
        out.put(self.encoded.as_flattened());
        self.vacant.encode(out);
    }

    /// Becomes what was encoded, and touches only the slots that differ. `None` if that is impossible.
    pub fn take_up(&mut self, slots: &[SlotBytes], vacant: &[[u8; 4]]) -> Option<()> {
        let vacant = vacant.iter().map(|&bytes| u32::from_le_bytes(bytes));
        let still_vacant = self.vacant.iter().zip(vacant.clone()).take_while(|(a, b)| *a == b);
        let still_vacant = still_vacant.count();

        // Every other slot is filled first, since a word of 0 does not show that one is vacant.
        while self.vacant.len() > still_vacant {
            let entity = self.vacant.pop().and_then(|slot| self.entity_in(slot))?;
            self.admit(entity, Record::from_word(0)?);
        }
        self.take_up_slots(slots)?;
        for slot in vacant.skip(still_vacant) {
            self.remove(self.entity_in(slot)?).filter(|record| record.word() == 0)?;
        }
        Some(())
    }

    fn take_up_slots(&mut self, slots: &[SlotBytes]) -> Option<()> {
        let count = Some(slots.len() as u32).filter(|&count| count <= Entity::SLOT_MAX)?;
        let read = |index: usize| {
            let (version, word) = parts(slots[index]);
            let record = Record::from_word(word).filter(|record| record.home <= count)?;
            Some((Entity::from_parts(index as u32 + 1, version)?, record))
        };
        while self.encoded.len() > slots.len() {
            self.forget(self.entity_in(self.encoded.len() as u32)?);
            self.encoded.pop();
        }
        let mut index = 0;
        loop {
            index += equal_slots(&self.encoded[index..], &slots[index..]);
            if index == self.encoded.len() {
                break;
            }
            let (entity, record) = read(index)?;
            if self.forget(self.entity_in(entity.slot())?).is_some() {
                self.admit(entity, record);
            }
            self.encoded[index] = slots[index];
            index += 1;
        }
        for (index, &bytes) in slots.iter().enumerate().skip(self.encoded.len()) {
            let (entity, record) = read(index)?;
            self.admit(entity, record);
            self.encoded.push(bytes);
        }
        Some(())
    }

    #[inline]
    fn admit(&mut self, entity: Entity, record: Record) {
        let home = record.home as usize;
        if home >= self.members.len() {
            self.members.resize(home + 1, 0);
        }
        self.members[home] += 1;
        self.alive.insert(entity.0, record);
    }

    #[inline]
    fn forget(&mut self, entity: Entity) -> Option<Record> {
        let record = self.alive.remove(entity.0)?;
        self.members[record.home as usize] -= 1;
        Some(record)
    }

    #[inline]
    fn write(&mut self, entity: Entity, word: u64) {
        let (version, rest) = self.encoded[entity.slot() as usize - 1].split_at_mut(4);
        version.copy_from_slice(&entity.version().to_le_bytes());
        rest.copy_from_slice(&word.to_le_bytes());
    }
}

/// How many slots at the start of two lists are the same.
fn equal_slots(a: &[SlotBytes], b: &[SlotBytes]) -> usize {
    let (a, b) = (a.as_flattened().as_chunks().0, b.as_flattened().as_chunks().0);
    let differ = |a: &[u8; 4], b: &[u8; 4]| u32::from_ne_bytes(*a) ^ u32::from_ne_bytes(*b);
    common_prefix(a, b, differ) / (size_of::<SlotBytes>() / size_of::<u32>())
}

/// A slot's version and word.
#[inline]
fn parts([a, b, c, d, word @ ..]: SlotBytes) -> (u32, u64) {
    (u32::from_le_bytes([a, b, c, d]), u64::from_le_bytes(word))
}
