//! A world to test in, with its numbers as floats.

use std::f64::consts::TAU;

use dacapo_physics::{Character, Collider, Joint, JointId, Physics, RigidBody, Shape};
use dacapo_sim::{Angle, Command, Entities, Entity, Fx, Rect, State, Vec2, fx, state, vec2};

pub const GRAVITY: f64 = 10.0;
/// Closed forms hold at each of these.
pub const ORIGINS: [Vec2; 2] = [Vec2::ZERO, vec2(100_000, -100_000)];

#[derive(State, Clone)]
pub struct Scene {
    pub entities: Entities,
    pub physics: Physics,
    origin: Vec2,
}

pub fn number(float: f64) -> Fx {
    Fx::from_bits((float * 2_f64.powi(32)).round() as i64)
}

pub fn float(number: Fx) -> f64 {
    number.to_bits() as f64 / 2_f64.powi(32)
}

pub fn xy(x: f64, y: f64) -> Vec2 {
    Vec2::new(number(x), number(y))
}

pub fn degrees(degrees: f64) -> Angle {
    Angle::from_turns(number(degrees / 360.0))
}

/// A box round its origin.
pub fn block(width: f64, height: f64) -> Shape {
    Shape::rect(Rect::around(Vec2::ZERO, xy(width / 2.0, height / 2.0)))
}

pub fn ball(radius: f64) -> Shape {
    Shape::circle(number(radius))
}

pub fn slippery(shape: Shape) -> Collider {
    Collider::new(shape).with_friction(Fx::ZERO)
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

impl Scene {
    pub fn of(physics: Physics, origin: Vec2) -> Self {
        Self { entities: Entities::with_cap(10_000), physics, origin }
    }

    /// One in meters, with gravity.
    pub fn earth(origin: Vec2) -> Self {
        Self::of(Physics::new(xy(0.0, GRAVITY), Fx::ONE), origin)
    }

    /// One in meters, with none.
    pub fn space(origin: Vec2) -> Self {
        Self::of(Physics::new(Vec2::ZERO, Fx::ONE), origin)
    }

    /// One in pixels, as a platformer has them.
    pub fn platformer() -> Self {
        Self::of(Physics::new(vec2(0, 900), fx(16)), Vec2::ZERO)
    }

    /// A point, from the scene's origin.
    pub fn at(&self, x: f64, y: f64) -> Vec2 {
        self.origin + xy(x, y)
    }

    pub fn add(&mut self, body: RigidBody) -> Entity {
        let entity = self.entities.spawn().unwrap();
        self.physics.add(&self.entities, entity, body).unwrap();
        entity
    }

    pub fn fixed(&mut self, x: f64, y: f64, collider: impl Into<Collider>) -> Entity {
        self.add(RigidBody::fixed(self.at(x, y)).with(collider))
    }

    pub fn dynamic(&mut self, x: f64, y: f64, collider: impl Into<Collider>) -> Entity {
        self.add(RigidBody::dynamic(self.at(x, y)).with(collider))
    }

    /// A character of one kilogram, who walks up steps of 4 units.
    pub fn walker(&mut self, x: f64, y: f64, shape: Shape) -> Entity {
        let body = RigidBody::walking(self.at(x, y), Character::side_on(fx(4)));
        self.add(body.with(shape).with_mass(Fx::ONE))
    }

    /// A wide floor whose top is at zero.
    pub fn ground(&mut self) -> Entity {
        self.fixed(0.0, 10.0, block(4000.0, 20.0))
    }

    /// A static body with no shape, to fix joints to.
    pub fn anchor(&mut self) -> Entity {
        self.add(RigidBody::fixed(self.origin))
    }

    pub fn join(&mut self, joint: Joint) -> JointId {
        self.physics.add_joint(joint).unwrap()
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.physics.step());
    }

    /// Tells a character, at each tick, to go at this speed across.
    pub fn walk(&mut self, walker: Entity, speed: f64, ticks: u32) {
        for _ in 0..ticks {
            let falling = self.physics[walker].velocity().y;
            self.physics[walker].set_velocity(Vec2::new(number(speed), falling));
            self.physics.step();
        }
    }

    /// What a character stands on.
    pub fn floor(&self, walker: Entity) -> Option<Entity> {
        Some(self.physics[walker].character()?.floor()?.entity)
    }

    pub fn command(&mut self, command: Command) {
        state::apply(self, &mut vec![command]);
    }

    pub fn x(&self, entity: Entity) -> f64 {
        float(self.physics[entity].position().x - self.origin.x)
    }

    pub fn y(&self, entity: Entity) -> f64 {
        float(self.physics[entity].position().y - self.origin.y)
    }

    pub fn speed(&self, entity: Entity) -> f64 {
        float(self.physics[entity].velocity().length())
    }

    pub fn degrees(&self, entity: Entity) -> f64 {
        float(self.physics[entity].angle().signed_turns()) * 360.0
    }

    /// Of motion, of spin, and of height above the scene's origin.
    pub fn energy(&self) -> f64 {
        let of = |body: &RigidBody| {
            let rim = float(body.spin()) * TAU * float(body.radius_of_gyration());
            let height = -float(self.physics.gravity().dot(body.center() - self.origin));
            float(body.mass())
                * ((float(body.velocity().length()).powi(2) + rim * rim) / 2.0 + height)
        };
        self.physics.bodies().map(|(_, body)| of(body)).sum()
    }

    pub fn bytes(&self) -> Vec<u8> {
        state::encode(self, 1)
    }
}
