//! Contacts, and when they begin and end.

use alloc::vec::Vec;

use super::World;
use super::touching::Pair;
use crate::collision::Impact;
use crate::math::{Fx, Vec2};
use crate::state::{Entity, State};

/// Two things that touched at some moment of this step, or that no longer did.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// Whether they touched in the last step too.
    pub phase: Phase,
    /// One of them. In a hook, the one whose behaviour it is.
    pub entity: Entity,
    /// The other, or `None` for the terrain.
    pub other: Option<Entity>,
    /// How far into the step they met, from 0 to 1.
    pub part: Fx,
    /// Where. At an end, this and the normal are zero.
    pub point: Vec2,
    /// From the other toward `entity`.
    pub normal: Vec2,
}

/// Where in its life a contact is.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// They touched in this step, and not in the last.
    Begin,
    /// They touched in both. Solid bodies touch only while one presses on the other.
    Stay,
    /// They touched in the last step, and not in this. Either may be dead by now.
    End,
}

impl Contact {
    pub(super) fn new(
        entity: Entity,
        other: Option<Entity>,
        Impact { part, point, normal }: Impact,
    ) -> Self {
        let contact = Self { phase: Phase::Begin, entity, other, part, point, normal };
        contact.flipped().filter(|flipped| flipped.entity < entity).unwrap_or(contact)
    }

    /// The same as the other entity has it, if that is one.
    pub fn flipped(&self) -> Option<Self> {
        Some(Self { entity: self.other?, other: Some(self.entity), normal: -self.normal, ..*self })
    }

    fn pair(&self) -> Pair {
        (self.entity, self.other)
    }

    /// It tells any two apart, so that a sort has one result.
    fn order(&self) -> (Fx, Pair, [Fx; 4]) {
        (self.part, self.pair(), [self.normal.y, self.normal.x, self.point.y, self.point.x])
    }
}

impl<B, T> World<B, T> {
    /// Keeps each pair's first contact, gives each its phase, adds the ends, and sorts them by time.
    pub(super) fn note_phases(&mut self, found: &mut Vec<Contact>) {
        found.sort_unstable_by_key(|contact| (contact.pair(), contact.order()));
        found.dedup_by_key(|contact| contact.pair());
        let touching = found.len();
        for (entity, other) in self.touching.iter() {
            match found[..touching].binary_search_by_key(&(entity, other), Contact::pair) {
                Ok(index) => found[index].phase = Phase::Stay,
                Err(_) => {
                    found.push(Contact {
                        phase: Phase::End,
                        entity,
                        other,
                        part: Fx::ZERO,
                        point: Vec2::ZERO,
                        normal: Vec2::ZERO,
                    });
                }
            }
        }
        self.touching.replace(found[..touching].iter().map(Contact::pair));
        found.sort_unstable_by_key(Contact::order);
    }

    /// Takes back a contact that was not told. If it had not begun, it will not end.
    pub(super) fn forget(&mut self, contact: &Contact) {
        if contact.phase == Phase::Begin {
            self.touching.remove(contact.pair());
        }
    }
}
