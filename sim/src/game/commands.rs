//! The commands that the running system has given.

use alloc::vec::Vec;

use crate::state::{self, Command, Entity, State};

/// Among the first so many commands, a despawn is found by looking at each.
const FEW: usize = 32;

#[derive(Default)]
pub struct Commands {
    list: Vec<Command>,
    /// For each slot, the place in the list of its last despawn after the first few. It is never
    /// cleared, so what it points to must be checked.
    despawns: Vec<u32>,
}

impl Commands {
    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
    }

    #[inline]
    pub fn push(&mut self, command: Command) {
        if let (Command::Despawn { entity }, FEW..) = (command, self.list.len()) {
            let slot = entity.slot() as usize;
            if slot >= self.despawns.len() {
                self.despawns.resize(slot + 1, 0);
            }
            self.despawns[slot] = self.list.len() as u32;
        }
        self.list.push(command);
    }

    pub fn has_despawned(&self, entity: Entity) -> bool {
        let wanted = Command::Despawn { entity };
        let place = self.despawns.get(entity.slot() as usize);
        match place.and_then(|&place| self.list.get(place as usize)) {
            Some(&last) if last == wanted => true,
            // Two entities of one slot are seldom despawned by one system.
            Some(Command::Despawn { entity: other }) if other.slot() == entity.slot() => {
                self.list.contains(&wanted)
            }
            _ => self.list.iter().take(FEW).any(|&command| command == wanted),
        }
    }

    /// Carries them out, and empties the list.
    #[inline]
    pub fn apply_to(&mut self, state: &mut impl State) {
        state::apply(state, &mut self.list);
    }
}

#[test]
fn a_despawn_is_found_among_many_commands_and_forgotten_with_them() {
    let entity = |slot: u32, version| Entity::from_parts(slot, version).unwrap();
    let mut commands = Commands::default();
    for step in [2, 3] {
        commands.clear();
        let given: Vec<_> =
            (1..200).step_by(step).map(|it| entity(1 + it % 150, 1 + it / 150 * 2)).collect();
        given.iter().for_each(|&entity| commands.push(Command::Despawn { entity }));
        for asked in (1..200).flat_map(|slot| [entity(slot, 1), entity(slot, 3)]) {
            assert_eq!(commands.has_despawned(asked), given.contains(&asked), "{asked}");
        }
    }
}
