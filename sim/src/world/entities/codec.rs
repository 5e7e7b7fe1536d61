//! The registry as `State`.
//!
//! Its bytes are the cap, the budget and the three counters; for each slot the version of its present
//! or last entity, and a word; the vacant slots in order; the slots that have a quota, with it; and
//! the swarms. From the top, a word has 40 bits of birth, 21 of the owner's slot and 3 of importance.
//! That of a vacant slot is 0.

use alloc::string::ToString;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer};

use super::{Entities, Importance, Record, Registry, slots};
use crate::state::{
    Command, DecodeError, Decoder, EditError, Entity, Key, Order, Room, Sink, State, Tree,
    inspect_whole,
};
use crate::world::Store;
use crate::world::swarm::Swarm;

/// Then no more can be spawned. That takes 50,000 a tick for as long as a replay can be.
pub const BIRTHS_MAX: u64 = (1 << 40) - 1;

impl State for Entities {
    fn encode(&self, out: &mut impl Sink) {
        ((self.main.cap, self.budget), (self.births, self.refusals, self.evictions)).encode(out);
        out.put_count(self.encoded.len());
        out.put(self.encoded.as_flattened());
        out.put_count(self.freed.len());
        self.freed.iter().for_each(|entity| entity.slot().encode(out));
        self.owners.encode(out);
        let quotas =
            self.records().filter(|(_, record)| record.own.cap > 0).take(self.owners as usize);
        quotas.for_each(|(entity, record)| (entity.slot(), record.own.cap).encode(out));
        self.swarms.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let ((cap, budget), (births, refusals, evictions)) = State::decode(from)?;
        let (slots, vacant, quotas): (Vec<_>, Vec<_>, Vec<_>) = State::decode(from)?;
        let main = Registry { cap, members: 0 };
        let swarms = Store::decode(from)?;
        let mut this = Self { main, budget, births, refusals, evictions, swarms, ..Self::new() };
        let rebuilt = this.rebuild(&slots, &vacant, &quotas).filter(|()| this.is_within_limits());
        rebuilt.map(|()| this).ok_or_else(|| from.invalid("an impossible registry of entities"))
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        let alive = room.keyed(self.records(), |(entity, record), _| {
            let fields = [
                ("importance", record.importance.inspect()),
                ("birth", record.birth.inspect()),
                ("owner", State::inspect(&record.owner)),
                ("quota", record.own.cap.inspect()),
            ];
            (Key::Entity(entity.to_string()), Tree::record("", fields))
        });
        let fields = [
            ("cap", self.main.cap.inspect()),
            ("budget", self.budget.inspect()),
            ("births", self.births.inspect()),
            ("refusals", self.refusals.inspect()),
            ("evictions", self.evictions.inspect()),
            ("alive", alive),
            ("freed", self.freed.inspect_within(room)),
            ("swarms", self.swarms.inspect_within(room)),
        ];
        Tree::record("", fields)
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        if let Order::CountRegistries(count) = order {
            count.update(|count| count + 1);
        }
        let Order::Settle(commands) = order else { return };
        let mut commands = commands.borrow_mut();
        for command in commands.iter() {
            if let Command::Despawn { entity } = *command {
                self.remove(entity);
            }
        }
        commands.extend(self.departed.drain(..).map(|entity| Command::Despawn { entity }));
    }
}

impl Record {
    pub(super) fn word(&self) -> u64 {
        let owner = u64::from(self.owner.map_or(0, Entity::slot));
        self.birth << 24 | owner << 3 | self.importance as u64
    }
}

impl Entities {
    pub(super) fn encode_slot(&mut self, entity: Entity, word: u64) {
        let slot = entity.slot() as usize;
        self.encoded.resize(self.encoded.len().max(slot), [0; 12]);
        let (version, rest) = self.encoded[slot - 1].split_at_mut(4);
        version.copy_from_slice(&entity.version().to_le_bytes());
        rest.copy_from_slice(&word.to_le_bytes());
    }

    /// Occupies every slot, frees the vacant ones in their first order, and then fills in the rest.
    fn rebuild(
        &mut self,
        slots: &[(u32, u64)],
        vacant: &[u32],
        quotas: &[(u32, u32)],
    ) -> Option<()> {
        let in_slot =
            |slot: u32| Entity::from_parts(slot, slots.get(slot.checked_sub(1)? as usize)?.0);
        let word_of = |entity: Entity| slots[entity.slot() as usize - 1].1;
        let is_valid = slots.len() <= Self::CAP_MAX as usize
            && self.births <= BIRTHS_MAX
            && quotas.is_sorted_by(|a, b| a.0 < b.0);
        let versions: Vec<u32> = slots.iter().map(|slot| slot.0).collect();
        self.alive = slots::occupied(&versions).filter(|_| is_valid)?;
        for &slot in vacant {
            let entity = in_slot(slot).filter(|&entity| word_of(entity) == 0)?;
            self.alive.remove(entity.0)?;
            self.freed.push(entity);
        }
        for entity in (1..=slots.len() as u32).filter_map(in_slot) {
            self.encode_slot(entity, word_of(entity));
            let Some(record) = self.alive.get_mut(entity.0) else { continue };
            let word = word_of(entity);
            record.birth = Some(word >> 24).filter(|&birth| birth < self.births)?;
            record.importance = *Importance::ALL.get(word as usize & 7)?;
            // An owner is older than what it owns, so there is no ring of owners.
            let is_older = |owner: &Entity| word_of(*owner) >> 24 < word >> 24;
            let owner = match (word >> 3) as u32 & 0x1f_ffff {
                0 => None,
                slot => Some(in_slot(slot).filter(is_older)?),
            };
            record.owner = owner;
            self.registry(owner).ok()?.members += 1;
        }
        for &(slot, quota) in quotas {
            self.registry(Some(in_slot(slot)?)).ok().filter(|_| quota > 0)?.cap = quota;
        }
        let add = |sum: u32, (owner, swarm): (Entity, &Swarm)| {
            let is_valid = self.contains(owner) && swarm.cap() == Self::CAP_MAX;
            Some(sum + swarm.len()).filter(|&sum| is_valid && sum <= Self::CAP_MAX)
        };
        let rows = self.swarms().try_fold(0, add)?;
        self.rows = rows;
        self.owners = quotas.len() as u32;
        Some(())
    }
}

/// A blank one, for [`slots::occupied`].
impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(unit: D) -> Result<Self, D::Error> {
        <()>::deserialize(unit).map(|()| Self::default())
    }
}
