//! Random shapes and scenes.

use dacapo_physics::{Collider, Joint, Physics, RigidBody, Shape};
use dacapo_sim::{Angle, Entity, Fx, Rng, Vec2, vec2};

use crate::scene::*;

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * f64::from(rng.next_u32()) / f64::from(u32::MAX)
}

pub fn angle(rng: &mut Rng) -> Angle {
    Angle::from_bits(rng.next_u32())
}

/// A convex shape that reaches no further than `size`.
pub fn shape(rng: &mut Rng, size: f64) -> Shape {
    let mut length = || between(rng, 0.25, 0.5) * size;
    let (one, other) = (length(), length());
    let corners = rng.int(3..=8);
    let corner = |index| Angle::ratio(i64::from(index), corners.into()).direction();
    let corners: Vec<Vec2> =
        (0..corners).map(corner).map(|it| xy(float(it.x) * one, float(it.y) * other)).collect();
    match rng.below(5) {
        0 => ball(one),
        1 => block(one * 2.0, other * 2.0),
        2 => Shape::capsule(xy(-one, 0.0), xy(one, 0.0), number(other / 2.0)),
        3 => Shape::polygon(&corners).unwrap(),
        _ => Shape::polygon(&corners).unwrap().rounded(number(other / 2.0)),
    }
}

/// How hard a heap is on the solver.
#[derive(Clone, Copy, Debug)]
pub struct Heap {
    /// Densities differ by up to this many powers of ten.
    pub decades: f64,
    pub speed: f64,
    pub restitution: f64,
    pub has_joints: bool,
}

impl Heap {
    pub const USUAL: Self = Self { decades: 1.0, speed: 10.0, restitution: 1.0, has_joints: true };

    /// Twenty bodies, none touching, in a closed room with a crooked floor below zero.
    pub fn scene(self, rng: &mut Rng) -> (Scene, Vec<Entity>) {
        let mut scene = Scene::of(Physics::new(xy(0.0, GRAVITY), Fx::ONE), ORIGINS[1]);
        let mut room = vec![vec2(7, -14), vec2(-7, -14)];
        room.extend((-7..=7).map(|x| xy(f64::from(x), between(rng, -1.0, 0.0))));
        scene.fixed(0.0, 0.0, Shape::closed_chain(&room).unwrap());

        let mut bodies: Vec<Entity> = Vec::new();
        for place in 0..20 {
            let position =
                scene.at(f64::from(place % 5) * 2.2 - 4.4, f64::from(place / 5) * -2.2 - 3.0);
            let collider = Collider::new(shape(rng, 1.3))
                .with_density(number(10_f64.powf(between(rng, -0.5, 0.5) * self.decades)))
                .with_friction(number(between(rng, 0.0, 1.0)))
                .with_restitution(number(
                    between(rng, -1.0, 1.5).clamp(0.0, 1.0) * self.restitution,
                ));
            let body = RigidBody::dynamic(position).with(collider).with_angle(angle(rng));
            let velocity = angle(rng).direction() * number(between(rng, 0.0, self.speed));
            let entity =
                scene.add(body.with_velocity(velocity).with_spin(number(between(rng, -1.0, 1.0))));
            if let Some(&last) =
                bodies.last().filter(|_| self.has_joints && place % 5 > 0 && rng.below(3) == 0)
            {
                let joint = joint(rng, last, entity, scene.physics[last].position(), position);
                scene.join(joint);
            }
            bodies.push(entity);
        }
        (scene, bodies)
    }
}

fn joint(rng: &mut Rng, first: Entity, second: Entity, from: Vec2, to: Vec2) -> Joint {
    let middle = from.lerp(to, Fx::HALF);
    match rng.below(7) {
        0 => Joint::distance(first, second, from, to),
        1 => Joint::distance(first, second, from, to).with_limits(Fx::ZERO, number(3.0)),
        2 => Joint::revolute(first, second, middle),
        3 => Joint::revolute(first, second, middle).with_limits(number(-0.1), number(0.2)),
        4 => Joint::weld(first, second, middle),
        5 => Joint::prismatic(first, second, to, angle(rng)).with_limits(-Fx::HALF, Fx::HALF),
        _ => Joint::wheel(first, second, to, angle(rng)).with_limits(-Fx::HALF, Fx::HALF),
    }
}
