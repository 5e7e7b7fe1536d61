//! The scenes in Box2D 3, through `boxdd`.

use boxdd::{
    BodyBuilder, BodyId, BodyType, Filter, Foundation, Position, ShapeDef, Vec2, World,
    WorldBuilder, shapes,
};

use super::Engine;
use super::scenes::{GRAVITY, Kind, Scene, Shape};

pub struct Box2d {
    world: World,
    ids: Vec<BodyId>,
}

fn build(scene: &Scene) -> boxdd::Result<Box2d> {
    let foundation = Foundation::initialize_default()?;
    let settings = WorldBuilder::from(foundation.world_def()).gravity(Vec2::new(0.0, GRAVITY));
    let mut world = foundation.create_world(settings.enable_sleep(false).build()?)?;
    let mut ids = Vec::new();
    for body in &scene.bodies {
        let builder = BodyBuilder::from(foundation.body_def());
        let builder = match body.kind {
            Kind::Static => builder.body_type(BodyType::Static),
            Kind::Turning(rate) => builder.body_type(BodyType::Kinematic).angular_velocity(rate),
            Kind::Dynamic => builder.body_type(BodyType::Dynamic),
        };
        let [x, y] = body.position;
        let id = world.create_body(builder.position(Position::new(x, y)).build()?)?;
        for shape in &body.shapes {
            // Its friction is the scenes' already.
            let surface = ShapeDef::builder().density(1.0);
            match *shape {
                Shape::Box { center: [x, y], half_size: [width, height] } => {
                    let place = boxdd::Transform::from_pos_angle(Vec2::new(x, y), 0.0)?;
                    let polygon = shapes::offset_box_polygon(width, height, place)?;
                    world.body(id)?.create_polygon(&surface.build()?, &polygon)?
                }
                Shape::Bead { radius } => {
                    let surface = surface.filter(Filter { mask_bits: 0, ..Filter::default() });
                    world.body(id)?.create_centered_circle(&surface.build()?, radius)?
                }
            };
        }
        ids.push(id);
    }
    for &([first, second], [x, y]) in &scene.hinges {
        world.create_revolute_joint_world(ids[first], ids[second], Position::new(x, y))?;
    }
    Ok(Box2d { world, ids })
}

impl Engine for Box2d {
    fn new(scene: &Scene) -> Self {
        build(scene).unwrap()
    }

    fn step(&mut self) {
        _ = self.world.step(1.0 / 60.0, 4).unwrap();
    }

    fn poses(&mut self) -> Vec<[f32; 3]> {
        let pose = |&id: &BodyId| {
            let body = self.world.body(id).unwrap();
            let position = body.position().unwrap();
            [position.x, position.y, body.rotation().unwrap().angle()]
        };
        self.ids.iter().map(pose).collect()
    }
}
