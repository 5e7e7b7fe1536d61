//! The registry as `State`.
//!
//! Its bytes are the cap, the budget and the three counters; for each slot the version of its present
//! or last entity, and a word; the vacant slots in order; the slots that have a quota, with it; and
//! the swarms. [`Record`] says what is in a word.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::Entities;
use super::rows::Rows;
use super::slots::{MAIN, Record};
use crate::state::{
    Command, DecodeError, Decoder, EditError, Entity, Key, Order, Room, Sink, State, Tree,
    inspect_whole,
};
use crate::world::Store;

/// Then no more can be spawned. That takes 50,000 a tick for as long as a replay can be.
pub const BIRTHS_MAX: u64 = (1 << 40) - 1;
const IMPOSSIBLE: &str = "an impossible registry of entities";

impl State for Entities {
    fn encode(&self, out: &mut impl Sink) {
        ((self.cap(MAIN), self.budget), (self.births, self.refusals, self.evictions)).encode(out);
        self.slots.encode(out);
        let quotas = (0_u32..).zip(self.caps.iter().copied()).skip(1).filter(|&(_, cap)| cap > 0);
        out.put_count(quotas.clone().count());
        quotas.for_each(|slot_and_quota| slot_and_quota.encode(out));
        self.swarms.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let mut this = Self::new();
        this.read(from, |swarms, from| Store::decode(from).map(|read| *swarms = read))?;
        if this.is_possible() { Ok(this) } else { Err(from.invalid(IMPOSSIBLE)) }
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        self.departed.clear();
        self.in_registries.discard();
        self.in_world.discard();
        self.of_swarms.discard();
        self.read(from, Store::decode_in_place)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        let alive = room.keyed(self.slots.iter(), |(entity, record), _| {
            let fields = [
                ("importance", record.importance.inspect()),
                ("birth", record.birth.inspect()),
                ("owner", State::inspect(&self.owner(entity))),
                ("quota", self.cap(entity.slot()).inspect()),
            ];
            (Key::Entity(entity.to_string()), Tree::record("", fields))
        });
        let fields = [
            ("cap", self.cap(MAIN).inspect()),
            ("budget", self.budget.inspect()),
            ("births", self.births.inspect()),
            ("refusals", self.refusals.inspect()),
            ("evictions", self.evictions.inspect()),
            ("alive", alive),
            ("freed", room.list::<Entity>(self.slots.freed())),
            ("swarms", self.swarms.inspect_within(room)),
        ];
        Tree::record("", fields)
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        match order {
            Order::BeginStep => self.swarms.obey(order),
            Order::Settle(commands) => self.settle(&mut commands.borrow_mut()),
            Order::CountRegistries(count) => count.update(|count| count + 1),
            Order::Apply(_) | Order::ApplyToOwner(_) | Order::EndStep => {}
        }
    }
}

impl Entities {
    /// Despawns, and adds a command for each entity that has gone since the last system ended.
    #[inline]
    fn settle(&mut self, commands: &mut Vec<Command>) {
        for command in commands.iter() {
            if let Command::Despawn { entity } = *command {
                self.remove(entity);
            }
        }
        commands.extend(self.departed.drain(..).map(|entity| Command::Despawn { entity }));
    }

    /// Takes up the bytes, and checks only as much as it needs to read them.
    fn read(
        &mut self,
        from: &mut Decoder<'_>,
        read_swarms: fn(&mut Store<Rows>, &mut Decoder<'_>) -> Result<(), DecodeError>,
    ) -> Result<(), DecodeError> {
        let cap;
        ((cap, self.budget), (self.births, self.refusals, self.evictions)) = State::decode(from)?;
        let slots = from.list_bytes::<(u32, u64)>()?.as_chunks().0;
        let vacant = from.list_bytes::<u32>()?.as_chunks().0;
        let quotas = from.list_bytes::<(u32, u32)>()?.as_chunks().0;
        read_swarms(&mut self.swarms, from)?;
        let taken_up = self.slots.take_up(slots, vacant).and_then(|()| self.take_up(cap, quotas));
        taken_up.ok_or_else(|| from.invalid(IMPOSSIBLE))
    }

    /// Takes up the caps, and counts the rows. The slots and the swarms are in place.
    fn take_up(&mut self, cap: u32, quotas: &[[u8; 8]]) -> Option<()> {
        self.caps.clear();
        self.caps.push(cap);
        for &bytes in quotas {
            let both = u64::from_le_bytes(bytes);
            let (slot, quota) = (both as u32, (both >> 32) as u32);
            let is_in_order = slot as usize >= self.caps.len();
            let owner = self.slots.entity_in(slot).filter(|_| is_in_order && quota > 0)?;
            self.put_cap(self.home(Some(owner)).ok()?, quota);
        }
        let rows = self.swarms().try_fold(0_u32, |sum, (_, swarm)| sum.checked_add(swarm.len()));
        self.rows = rows.filter(|&rows| rows <= Self::CAP_MAX)?;
        Some(())
    }

    /// Whether spawns and despawns could have led to this.
    fn is_possible(&self) -> bool {
        // An owner is older than what it owns, so there is no ring of owners.
        let has_older_owner = |record: &Record| {
            let owner = self.slots.entity_in(record.home).and_then(|it| self.slots.get(it));
            owner.is_some_and(|owner| owner.birth < record.birth)
        };
        let is_sound = |record: &Record| {
            record.birth < self.births && (record.home == MAIN || has_older_owner(record))
        };
        self.births <= BIRTHS_MAX
            && self.slots.iter().all(|(_, record)| is_sound(record))
            && self.swarms().all(|(owner, it)| self.contains(owner) && it.cap() == Self::CAP_MAX)
            && self.is_within_limits()
    }
}
