//! Moves bodies, and finds what they touch on the way: bounds first, shapes second.

use alloc::vec::Vec;
use core::mem::take;

use super::scratch::Scratch;
use super::{Collider, Contact, Kind, Layers, Terrain, World};
use crate::collision::{SKIN, Shape, first_impact, glide, slide};
use crate::math::{Fx, Rect, Vec2};
use crate::state::Entity;
use crate::time::TICKS_PER_SECOND;

/// A body with a collider, in this step.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    entity: Entity,
    start: Vec2,
    /// What it tries, and once it has moved, what it did.
    motion: Vec2,
    /// Round all that it could touch.
    reach: Rect,
}

/// Which function moves the solid bodies.
#[derive(Clone, Copy, Debug)]
pub(super) enum SolidMove {
    Glide,
    /// Its results must never change.
    Slide,
}

impl<B, T: Terrain> World<B, T> {
    /// Moves every body for one tick, and returns the contacts.
    pub(super) fn move_bodies(&mut self, solid_move: SolidMove) -> Vec<Contact> {
        let mut scratch = take(&mut self.scratch.0);
        self.gather_movers(&mut scratch.movers);
        let Scratch { grid, movers, solid_pairs, obstacles, found, .. } = &mut scratch;
        let side = |mover: &Mover| (mover.entity, &self.colliders[mover.entity]);
        let pairs = grid.boxes(movers, |mover| mover.reach, |a, b| may_meet(side(a), side(b)));
        let is_solid = |&&(a, b): &&(u32, u32)| {
            [a, b].iter().all(|&it| side(&movers[it as usize]).1.kind != Kind::Sensor)
        };
        solid_pairs.clear();
        solid_pairs.extend(pairs.iter().filter(is_solid).flat_map(|&(a, b)| [(a, b), (b, a)]));
        solid_pairs.sort_unstable();

        // Solid bodies move in turn, each against the others as they then stand.
        let mut later_pairs = &solid_pairs[..];
        for index in 0..movers.len() {
            let own = later_pairs.partition_point(|pair| pair.0 as usize == index);
            let neighbours = later_pairs.split_off(..own).unwrap_or_default().iter();
            let Mover { entity, reach, .. } = movers[index];
            obstacles.clear();
            for other in neighbours.map(|pair| movers[pair.1 as usize].entity) {
                let shapes = self.colliders[other].shapes_at(self.bodies[other].position);
                obstacles.extend(shapes.map(|shape| (Some(other), shape)));
            }
            let collider = &self.colliders[entity];
            if collider.kind != Kind::Static && collider.mask.meets(Layers::TERRAIN) {
                self.terrain.shapes_near(reach, &mut |shape| obstacles.push((None, shape)));
            }
            self.advance(&mut movers[index], obstacles, solid_move, found);
        }
        let pairs = pairs.iter().map(|&(a, b)| (movers[a as usize], movers[b as usize]));
        found.extend(pairs.filter_map(|(a, b)| self.sense(a, b)));

        let mut found = take(found);
        self.scratch.0 = scratch;
        self.note_phases(&mut found);
        found
    }

    /// Bodies with no collider simply move.
    fn gather_movers(&mut self, movers: &mut Vec<Mover>) {
        movers.clear();
        for (entity, body) in self.bodies.iter_mut() {
            let Some(collider) = self.colliders.get(entity) else {
                body.advance();
                continue;
            };
            let bounds = collider.bounds().moved(body.position);
            let motion = body.velocity / TICKS_PER_SECOND as i32;
            let (motion, reach) = match collider.kind {
                Kind::Static => (Vec2::ZERO, bounds),
                // It may be turned aside in any direction.
                Kind::Solid => (motion, bounds.grown(motion.x.abs() + motion.y.abs() + SKIN)),
                Kind::Sensor => (motion, bounds.union(bounds.moved(motion))),
            };
            movers.push(Mover { entity, start: body.position, motion, reach });
        }
    }

    fn advance(
        &mut self,
        mover: &mut Mover,
        obstacles: &[(Option<Entity>, Shape)],
        solid_move: SolidMove,
        found: &mut Vec<Contact>,
    ) {
        let (collider, body) = (&self.colliders[mover.entity], &mut self.bodies[mover.entity]);
        let entity = mover.entity;
        let shapes = collider.shapes_at(mover.start);
        match (collider.kind, solid_move) {
            (Kind::Static, _) => {}
            (Kind::Sensor, _) => {
                let first = first_impact(shapes, mover.motion, obstacles.iter().copied());
                found.extend(first.map(|(terrain, impact)| Contact::new(entity, terrain, impact)));
            }
            (Kind::Solid, SolidMove::Glide) => {
                let step = glide(shapes, mover.motion, obstacles, |other, impact| {
                    found.push(Contact::new(entity, other, impact));
                });
                mover.motion = step.moved;
                body.velocity = step.velocity_after(body.velocity);
            }
            (Kind::Solid, SolidMove::Slide) => {
                mover.motion = slide(shapes, mover.motion, obstacles, |other, impact| {
                    body.velocity -= impact.normal * body.velocity.dot(impact.normal).min(Fx::ZERO);
                    found.push(Contact::new(entity, other, impact));
                });
            }
        }
        body.position += mover.motion;
    }

    /// The contact of a sensor with anything, seen from the second one's own motion.
    fn sense(&self, a: Mover, b: Mover) -> Option<Contact> {
        let (ours, theirs) = (&self.colliders[a.entity], &self.colliders[b.entity]);
        if ours.kind != Kind::Sensor && theirs.kind != Kind::Sensor {
            return None;
        }
        let obstacles = theirs.shapes_at(b.start).map(|shape| ((), shape));
        let ((), mut impact) =
            first_impact(ours.shapes_at(a.start), a.motion - b.motion, obstacles)?;
        impact.point += b.motion * impact.part;
        Some(Contact::new(a.entity, Some(b.entity), impact))
    }
}

fn may_meet((a, first): (Entity, &Collider), (b, second): (Entity, &Collider)) -> bool {
    first.mask.meets(second.layers)
        && second.mask.meets(first.layers)
        && (first.kind != Kind::Static || second.kind != Kind::Static)
        && first.ignores != Some(b)
        && second.ignores != Some(a)
}
