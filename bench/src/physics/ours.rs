//! The scenes in `dacapo-physics`.

use std::f32::consts::TAU;

use dacapo_physics::{Collider, Joint, Layers, Physics, RigidBody};
use dacapo_sim::{Entities, Fx, Rect, Snapshot, State, Vec2, state};

use super::scenes::{FRICTION, GRAVITY, Kind, Scene, Shape};
use super::{Engine, Rollback};
use crate::race::real;

pub struct Ours {
    game: Game,
    snapshot: Snapshot,
}

#[derive(State)]
struct Game {
    entities: Entities,
    physics: Physics,
}

fn fixed(number: f32) -> Fx {
    Fx::from_bits((f64::from(number) * 2_f64.powi(32)) as i64)
}

fn vector([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(fixed(x), fixed(y))
}

fn collider(shape: &Shape) -> Collider {
    let collider = match *shape {
        Shape::Box { center, half_size } => Collider::new(dacapo_physics::Shape::rect(
            Rect::around(vector(center), vector(half_size)),
        )),
        Shape::Bead { radius } => {
            Collider::new(dacapo_physics::Shape::circle(fixed(radius))).meeting(Layers::NONE)
        }
    };
    collider.with_friction(fixed(FRICTION))
}

impl Engine for Ours {
    fn new(scene: &Scene) -> Self {
        let mut entities = Entities::with_cap(scene.bodies.len() as u32);
        let mut physics = Physics::new(vector([0.0, GRAVITY]), Fx::ONE).without_sleep();
        let mut added = Vec::new();
        for body in &scene.bodies {
            let position = vector(body.position);
            let bare = match body.kind {
                Kind::Static => RigidBody::fixed(position),
                Kind::Turning(rate) => RigidBody::kinematic(position).with_spin(fixed(rate / TAU)),
                Kind::Dynamic => RigidBody::dynamic(position),
            };
            let entity = entities.spawn().unwrap();
            physics
                .add(
                    &entities,
                    entity,
                    body.shapes.iter().map(collider).fold(bare, RigidBody::with),
                )
                .unwrap();
            added.push(entity);
        }
        for &([first, second], pivot) in &scene.hinges {
            physics.add_joint(Joint::revolute(added[first], added[second], vector(pivot))).unwrap();
        }
        Self { game: Game { entities, physics }, snapshot: Snapshot::new() }
    }

    fn step(&mut self) {
        self.game.physics.step();
    }

    fn poses(&mut self) -> Vec<[f32; 3]> {
        let pose = |body: &RigidBody| {
            [
                real(body.position().x),
                real(body.position().y),
                real(body.angle().signed_turns()) * TAU,
            ]
        };
        self.game.physics.bodies().map(|(_, body)| pose(body)).collect()
    }
}

impl Rollback for Ours {
    fn save(&mut self) -> (&[u8], u64) {
        self.snapshot.save(&self.game, 1);
        (self.snapshot.bytes(), self.snapshot.hash())
    }

    fn restore(&mut self, bytes: &[u8]) {
        self.game.decode_in_place(&mut state::Decoder::new(bytes, 1)).unwrap();
    }
}
