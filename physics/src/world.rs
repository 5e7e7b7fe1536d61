//! `World`: all that the physics saves.

use alloc::vec::Vec;

use dacapo_sim::{Fx, Rect, State, Store, Vec2};

use crate::body::RigidBody;
use crate::collider::Collider;
use crate::contact::{ColliderId, Touch};
use crate::geometry::hull::Piece;
use crate::joint::{JointId, Link};
use crate::settings::Settings;

/// The version of the solver, and of the layout of all that a world holds.
///
/// A replay must verify for ever, so once a version is released, none of its results may change. A
/// better solver is the next version, which a game asks for under new rules of its own.
const ALGORITHM: u16 = 1;

#[derive(State, Clone, Debug)]
#[state(check = Self::check)]
pub struct World {
    algorithm: u16,
    pub settings: Settings,
    pub bodies: Store<RigidBody>,
    /// In the order of their ids. One whose body has gone stays until the next step.
    pub joints: Vec<Link>,
    pub joints_added: u64,
    pub contacts: Vec<Touch>,
}

/// A convex piece that [`World::pieces_near`] found.
pub struct Found<'a> {
    pub id: ColliderId,
    pub body: &'a RigidBody,
    pub collider: &'a Collider,
    pub piece: &'a Piece,
}

impl World {
    pub fn new(settings: Settings) -> Self {
        Self {
            algorithm: ALGORITHM,
            settings,
            bodies: Store::new(),
            joints: Vec::new(),
            joints_added: 0,
            contacts: Vec::new(),
        }
    }

    fn check(&self) -> Result<(), &'static str> {
        if self.algorithm != ALGORITHM {
            return Err("physics from a newer version of the engine");
        }
        let is_ordered = self.joints.is_sorted_by(|a, b| a.id < b.id)
            && self.joints.last().is_none_or(|last| last.id.0 < self.joints_added);
        if is_ordered { Ok(()) } else { Err("joints out of order") }
    }

    /// A joint's two bodies, unless one has gone.
    pub fn bodies_of(&self, link: &Link) -> Option<[&RigidBody; 2]> {
        Some([self.bodies.get(link.joint.first)?, self.bodies.get(link.joint.second)?])
    }

    /// A joint's place in the list, unless it has gone.
    pub fn find_joint(&self, id: JointId) -> Option<usize> {
        let index = self.joints.binary_search_by_key(&id, |link| link.id).ok()?;
        self.bodies_of(&self.joints[index]).map(|_| index)
    }

    /// Removes the joints of bodies that have gone, and wakes what they held.
    pub fn drop_broken_joints(&mut self) {
        self.joints.retain(|link| {
            let ends = link.joint.entities();
            let is_whole = ends.iter().all(|&entity| self.bodies.get(entity).is_some());
            for entity in ends.into_iter().filter(|_| !is_whole) {
                self.bodies.get_mut(entity).into_iter().for_each(RigidBody::wake);
            }
            is_whole
        });
    }

    /// The velocity of what a character stands on, where it stands.
    pub fn floor_velocity(&self, walker: &RigidBody) -> Vec2 {
        let floor = walker.character().and_then(|character| character.floor);
        let velocity = floor.and_then(|it| Some(self.bodies.get(it.entity)?.velocity_at(it.point)));
        velocity.unwrap_or_default()
    }

    /// Calls `each` with every piece, of the colliders that are `wanted`, whose box touches `area`.
    pub fn pieces_near(
        &self,
        area: Rect,
        wanted: impl Fn(ColliderId, &Collider) -> bool,
        mut each: impl FnMut(Found),
    ) {
        for (entity, body) in self.bodies.iter() {
            let center = body.mass.center;
            let reach = body.mass.extent + center.x.abs() + center.y.abs() + Fx::ratio(1, 1024);
            if !Rect::around(body.position(), Vec2::new(reach, reach)).touches(area) {
                continue;
            }
            let pose = body.pose();
            for (index, collider) in (0..=u16::MAX).zip(&body.colliders) {
                let id = ColliderId { entity, index };
                if wanted(id, collider) {
                    let visit = |_, piece: &Piece| each(Found { id, body, collider, piece });
                    collider.shape().pieces_near(pose, area, visit);
                }
            }
        }
    }
}
