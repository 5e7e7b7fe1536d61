//! Turns a Tiled map into a world: its tiles into ground, and its objects into furniture.

use dacapo_physics::tiles::{Object, ObjectShape, TileMap};
use dacapo_physics::{Collider, Joint, Physics, RigidBody, Shape};
use dacapo_sim::prelude::*;

use crate::tuning::{GRAVITY, METER};

/// The classes of object that mean something.
pub const CLASSES: [&str; 8] =
    ["start", "crate", "barrel", "ball", "seesaw", "bridge", "wrecking-ball", "lift"];
const PLANK_LENGTH: i32 = 12;
const LINE_LENGTH_MAX: Fx = fx(400);

/// A piece of furniture.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
#[non_exhaustive]
pub enum Prop {
    Crate,
    Barrel,
    Ball,
    Seesaw,
    /// Of a bridge.
    Plank,
    /// It hangs from the `hook`, and is kept swinging up to the height of its `start`.
    WreckingBall {
        hook: Vec2,
        start: Vec2,
    },
    /// It goes to and fro.
    Lift {
        from: Vec2,
        to: Vec2,
    },
}

/// A prop that can be picked up.
#[derive(State, Clone, Copy, Debug)]
pub struct Loose {
    /// Where it began.
    pub home: Vec2,
    pub wet_ticks: u16,
}

/// A world with all but the fighters in it.
pub struct Arena {
    pub entities: Entities,
    pub physics: Physics,
    pub props: Store<Prop>,
    pub loose: Store<Loose>,
    ground: Entity,
}

/// Where each fighter's feet begin.
pub fn starts(map: &TileMap) -> impl Iterator<Item = Vec2> {
    map.objects().filter(|object| object.class() == "start").map(Object::center)
}

/// The height of the water when a round begins.
pub fn water_level(map: &TileMap) -> Fx {
    map.properties().number("water").unwrap_or(map.bounds().max.y - fx(28))
}

impl Arena {
    pub fn new(map: &TileMap) -> Result<Self, Invalid> {
        let mut entities = Entities::new();
        let ground = entities.spawn().map_err(|error| Invalid(error.to_string()))?;
        let physics = Physics::new(GRAVITY, METER);
        let mut arena =
            Self { entities, physics, props: Store::new(), loose: Store::new(), ground };

        let mut body = RigidBody::fixed(Vec2::ZERO);
        for outline in map.outlines() {
            let wall = Collider::new(Shape::closed_chain(outline.points())?);
            body = body.with(if outline.class() == "one-way" { wall.one_way() } else { wall });
        }
        arena.physics.add(&arena.entities, ground, body)?;
        for object in map.objects() {
            arena.furnish(object).map_err(|Invalid(cause)| {
                Invalid(format!("object {}, a `{}`: {cause}", object.id(), object.class()))
            })?;
        }
        Ok(arena)
    }

    /// A new entity with this body.
    pub fn spawn(&mut self, body: RigidBody) -> Result<Entity, Invalid> {
        let entity =
            self.entities.spawn().map_err(|_| Invalid("the arena has too many parts".into()))?;
        self.physics.add(&self.entities, entity, body)?;
        Ok(entity)
    }

    fn add(&mut self, prop: Prop, body: RigidBody) -> Result<Entity, Invalid> {
        let entity = self.spawn(body)?;
        self.props.insert(&self.entities, entity, prop);
        Ok(entity)
    }

    fn furnish(&mut self, object: &Object) -> Result<(), Invalid> {
        let place = object.center();
        let round = |bounce: Fx| Collider::new(Shape::circle(fx(8))).with_restitution(bounce);
        match object.class() {
            "crate" => self.add_loose(Prop::Crate, place, board(16, 16).into(), fx(20)),
            "barrel" => self.add_loose(Prop::Barrel, place, round(Fx::lit("0.15")), fx(30)),
            "ball" => self.add_loose(Prop::Ball, place, round(Fx::lit("0.8")), fx(6)),
            "seesaw" => self.add_seesaw(place),
            "bridge" => self.add_bridge(ends(object)?),
            "wrecking-ball" => self.add_wrecking_ball(ends(object)?),
            "lift" => {
                let [from, to] = ends(object)?;
                let deck = Collider::new(board(48, 8)).one_way();
                self.add(Prop::Lift { from, to }, RigidBody::kinematic(from).with(deck)).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn add_loose(
        &mut self,
        prop: Prop,
        home: Vec2,
        collider: Collider,
        kilograms: Fx,
    ) -> Result<(), Invalid> {
        let body = RigidBody::dynamic(home).with(collider).with_mass(kilograms);
        let entity = self.add(prop, body.with_damping(Fx::lit("0.1"), fx(2)))?;
        self.loose.insert(&self.entities, entity, Loose { home, wet_ticks: 0 });
        Ok(())
    }

    fn add_seesaw(&mut self, pivot: Vec2) -> Result<(), Invalid> {
        let plank = RigidBody::dynamic(pivot).with(board(96, 6)).with_mass(fx(25));
        let plank = self.add(Prop::Seesaw, plank.with_damping(Fx::ZERO, Fx::ONE))?;
        let tilt = Fx::ratio(18, 360);
        self.physics
            .add_joint(Joint::revolute(self.ground, plank, pivot).with_limits(-tilt, tilt))?;
        Ok(())
    }

    fn add_bridge(&mut self, [from, to]: [Vec2; 2]) -> Result<(), Invalid> {
        let planks = (from.distance(to) / PLANK_LENGTH).round().max(2);
        // It is built with a sag, since a taut rope cannot bear a load.
        let hinge = |index: i32| {
            let part = Fx::ratio(index.into(), planks.into());
            from.lerp(to, part) + Vec2::new(Fx::ZERO, fx(2) + part * (Fx::ONE - part) * planks * 3)
        };
        let mut last = self.ground;
        for index in 0..planks {
            let (start, end) = (hinge(index), hinge(index + 1));
            let body = RigidBody::dynamic(start.lerp(end, Fx::HALF))
                .with_angle((end - start).angle())
                .with(Shape::capsule(vec2(-5, 0), vec2(5, 0), fx(2)))
                .with_mass(fx(8))
                .with_damping(Fx::ONE, Fx::ONE);
            let plank = self.add(Prop::Plank, body)?;
            self.physics.add_joint(Joint::revolute(last, plank, start))?;
            last = plank;
        }
        self.physics.add_joint(Joint::revolute(last, self.ground, hinge(planks)))?;
        Ok(())
    }

    fn add_wrecking_ball(&mut self, [hook, start]: [Vec2; 2]) -> Result<(), Invalid> {
        let body = RigidBody::dynamic(start).with(Shape::circle(fx(14))).with_mass(fx(2400));
        let ball = self.add(Prop::WreckingBall { hook, start }, body.upright())?;
        let chain = Joint::distance(self.ground, ball, hook, start);
        self.physics.add_joint(chain.with_limits(Fx::ZERO, hook.distance(start)).colliding())?;
        Ok(())
    }
}

fn board(width: i32, height: i32) -> Shape {
    Shape::rect(Rect::around(Vec2::ZERO, vec2(width, height) / 2))
}

fn ends(object: &Object) -> Result<[Vec2; 2], Invalid> {
    match object.shape() {
        ObjectShape::Polyline(points)
            if points.len() == 2
                && (fx(16)..=LINE_LENGTH_MAX).contains(&points[0].distance(points[1])) =>
        {
            Ok([points[0], points[1]])
        }
        _ => Err(Invalid("it must be a polyline of two points, 16 to 400 pixels apart".into())),
    }
}
