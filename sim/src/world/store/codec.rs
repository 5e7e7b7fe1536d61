//! A store as `State`.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::mem::needs_drop;

use super::Store;
use super::places::Places;
use crate::state::{
    Command, DecodeError, Decoder, EditError, Entity, Key, Order, Room, Sink, State, Tree,
    encode_slice, inspect_whole,
};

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
        let mut store = Self { owners, values, places, ..Self::new() };
        store.make_room();
        Ok(store)
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        self.restore(from)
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
            Order::BeginStep if const { needs_drop::<T>() } => self.departed.count_step(),
            Order::BeginStep | Order::EndStep => {}
            Order::Apply(commands) => {
                for command in commands {
                    if let Command::Despawn { entity } = *command {
                        self.dismiss(entity);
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
