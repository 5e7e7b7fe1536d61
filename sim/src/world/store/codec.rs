//! A store as `State`.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::Store;
use super::places::Places;
use crate::state::{
    Command, DecodeError, Decoder, EditError, Entity, Key, Order, Room, Sink, State, Tree,
    decode_list_in_place, encode_slice, inspect_whole,
};
use crate::world::prefix::common_prefix;

/// The owners in order, then their components.
impl<T: State> State for Store<T> {
    fn encode(&self, out: &mut impl Sink) {
        self.owners.encode(out);
        encode_slice(&self.values, out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let owners = Vec::<Entity>::decode(from)?;
        let slot_max = owners.iter().map(|owner| owner.slot()).max().unwrap_or(0);
        // A place has 8 bytes, but to count more than 4 would refuse some states that have been stored.
        from.reserve(4 * u64::from(slot_max) + owners.len() as u64 * size_of::<T>() as u64)?;
        let mut places = Places::with_slots(slot_max);
        for (row, &owner) in owners.iter().enumerate() {
            if places.occupant(owner.slot()).is_some() {
                return Err(from.invalid("two components in one entity's slot"));
            }
            places.set(owner, row);
        }
        let values = from.nested(|from| owners.iter().map(|_| T::decode(from)).collect())?;
        Ok(Self { owners, values, places })
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        let owners = from.list_bytes::<Entity>()?.as_chunks().0;
        self.take_up_owners(owners).ok_or_else(|| from.invalid("an impossible entity"))?;
        decode_list_in_place(&mut self.values, owners.len(), from)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.keyed(self.iter(), |(owner, value), room| {
            (Key::Entity(owner.to_string()), value.inspect_within(room))
        })
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        let component = path.first().and_then(|name| self.get_mut(name.parse().ok()?));
        component.ok_or_else(|| EditError::at(path, value))?.edit(&path[1..], value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        match order {
            Order::ApplyToOwner(_) | Order::Settle(_) | Order::CountRegistries(_) => return,
            Order::BeginStep | Order::EndStep => {}
            Order::Apply(commands) => {
                for command in commands {
                    if let Command::Despawn { entity } = *command {
                        self.remove(entity);
                    } else if let Some(value) = self.get_mut(command.entity()) {
                        value.obey(Order::ApplyToOwner(command));
                    }
                }
            }
        }
        // A component may hold stores or events of its own. Where none does, this compiles away.
        self.values.obey(order);
    }
}

impl<T> Store<T> {
    /// Makes these the owners, and touches only the rows that differ. `None` if one is impossible.
    fn take_up_owners(&mut self, owners: &[[u8; 8]]) -> Option<()> {
        let read = |row: usize| Entity::from_id(u64::from_le_bytes(owners[row]));
        let gone = self.owners.drain(owners.len().min(self.owners.len())..);
        gone.for_each(|owner| self.places.clear(owner));
        let differ = |owner: &Entity, bytes: &[u8; 8]| owner.id() ^ u64::from_le_bytes(*bytes);
        let mut row = 0;
        loop {
            row += common_prefix(&self.owners[row..], &owners[row..], differ);
            let Some(old) = self.owners.get_mut(row) else { break };
            // An earlier row may have taken its slot already.
            if self.places.row_of(*old) == Some(row) {
                self.places.clear(*old);
            }
            *old = read(row)?;
            self.places.set(*old, row);
            row += 1;
        }
        for row in row..owners.len() {
            self.owners.push(read(row)?);
            self.places.set(self.owners[row], row);
        }
        Some(())
    }
}
