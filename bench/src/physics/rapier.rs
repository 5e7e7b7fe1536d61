//! The scenes in rapier2d. A snapshot is its `PhysicsWorld` through serde and bincode, as its guide
//! advises, and is hashed with the same XXH3 as ours.

use bincode::config::legacy;
use rapier2d::prelude::*;
use twox_hash::XxHash3_64;

use super::scenes::{FRICTION, GRAVITY, Kind, Scene, Shape};
use super::{Engine, Rollback};

pub struct Rapier {
    world: PhysicsWorld,
    handles: Vec<RigidBodyHandle>,
    snapshot: Vec<u8>,
}

fn collider(shape: &Shape) -> ColliderBuilder {
    let collider = match *shape {
        Shape::Box { center, half_size: [x, y] } => {
            ColliderBuilder::cuboid(x, y).translation(center.into())
        }
        Shape::Bead { radius } => {
            ColliderBuilder::ball(radius).collision_groups(InteractionGroups::none())
        }
    };
    collider.friction(FRICTION)
}

impl Engine for Rapier {
    fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, GRAVITY);
        // Without this its hinges open far wider than the others', and it costs next to nothing.
        world.integration_parameters.warmstart_joints = true;
        let mut handles = Vec::new();
        for body in &scene.bodies {
            let builder = match body.kind {
                Kind::Static => RigidBodyBuilder::fixed(),
                Kind::Turning(rate) => RigidBodyBuilder::kinematic_velocity_based().angvel(rate),
                Kind::Dynamic => RigidBodyBuilder::dynamic(),
            };
            let handle =
                world.insert_body(builder.translation(body.position.into()).can_sleep(false));
            for shape in &body.shapes {
                world.insert_collider(collider(shape), Some(handle));
            }
            handles.push(handle);
        }
        for &(ends, pivot) in &scene.hinges {
            let [first, second] =
                ends.map(|end| Vector::from(pivot) - Vector::from(scene.bodies[end].position));
            let hinge = RevoluteJointBuilder::new().local_anchor1(first).local_anchor2(second);
            world.insert_impulse_joint(handles[ends[0]], handles[ends[1]], hinge);
        }
        Self { world, handles, snapshot: Vec::new() }
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn poses(&mut self) -> Vec<[f32; 3]> {
        let bodies = self.handles.iter().map(|&handle| &self.world.bodies[handle]);
        bodies
            .map(|body| [body.translation().x, body.translation().y, body.rotation().angle()])
            .collect()
    }
}

impl Rollback for Rapier {
    fn save(&mut self) -> (&[u8], u64) {
        self.snapshot.clear();
        bincode::serde::encode_into_std_write(&self.world, &mut self.snapshot, legacy()).unwrap();
        (&self.snapshot, XxHash3_64::oneshot(&self.snapshot))
    }

    fn restore(&mut self, bytes: &[u8]) {
        let (mut world, _): (PhysicsWorld, _) =
            bincode::serde::decode_from_slice(bytes, legacy()).unwrap();
        // Its working memory is not in a snapshot, and need not be allocated again.
        std::mem::swap(&mut world.physics_pipeline, &mut self.world.physics_pipeline);
        self.world = world;
    }
}
