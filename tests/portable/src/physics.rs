//! Golden hashes of the physics: a scene with every kind of shape, body and joint, and a Tiled map.

use dacapo_physics::tiles::TileMap;
use dacapo_physics::{Character, Collider, Joint, Motor, Physics, RigidBody, Shape, Spring};
use dacapo_sim::*;

const MAP_FILES: &[BuiltIn] = &[
    BuiltIn::new("sample.tmx", include_bytes!("../../../physics/tests/maps/files/sample.tmx")),
    BuiltIn::new("crate.tx", include_bytes!("../../../physics/tests/maps/files/crate.tx")),
    BuiltIn::new("tiles.tsx", include_bytes!("../../../physics/tests/maps/files/tiles.tsx")),
    BuiltIn::new("tiles.png", include_bytes!("../../../physics/tests/maps/files/tiles.png")),
];

pub fn lines() -> Vec<String> {
    let map = TileMap::read_built_in("sample.tmx", MAP_FILES).expect("the map is valid");
    let mut lines = vec![line("Tiled map", &map)];
    let mut playground = Playground::new();
    for tick in 1..=600 {
        playground.step(tick);
        if [1, 60, 600].contains(&tick) {
            lines.push(line(&format!("physics at {tick}"), &playground));
        }
    }
    lines
}

fn line(name: &str, value: &impl State) -> String {
    format!("{name:<22}{:016x}", state::hash(&state::encode(value, 1)))
}

#[derive(State)]
struct Playground {
    entities: Entities,
    physics: Physics,
    rng: Rng,
    walkers: Vec<Entity>,
    /// Where rays have landed.
    hits: Vec2,
}

impl Playground {
    fn new() -> Self {
        let mut it = Self {
            entities: Entities::new(),
            physics: Physics::new(vec2(0, 400), fx(32)),
            rng: Rng::new(1),
            walkers: Vec::new(),
            hits: Vec2::ZERO,
        };
        let room = [(400, -400), (0, -400), (0, 0), (150, 0), (220, -30), (300, 10), (400, 0)];
        let room = Shape::closed_chain(&room.map(|(x, y)| vec2(x, y))).expect("it has points");
        let shelf = Collider::new(Shape::rect(Rect::new(20, -60, 80, 4))).one_way();
        let zone = Collider::new(Shape::circle(fx(40))).sensor();
        it.add(RigidBody::fixed(Vec2::ZERO).with(room).with(shelf).with(zone));
        let paddle = Shape::rect(Rect::new(-30, -3, 60, 6));
        it.add(RigidBody::kinematic(vec2(330, -50)).with(paddle).with_spin(Fx::HALF));
        for (x, character) in [(50, Character::side_on(fx(4))), (250, Character::top_down())] {
            let figure = Shape::capsule(vec2(0, -4), vec2(0, 4), fx(7));
            let walker = it.add(RigidBody::walking(vec2(x, -90), character).with(figure));
            it.walkers.push(walker);
        }
        (0..20).for_each(|pair| it.add_pair(pair));
        it
    }

    fn add(&mut self, body: RigidBody) -> Entity {
        let entity = self.entities.spawn().expect("there is room");
        self.physics.add(&self.entities, entity, body).expect("the body is in range");
        entity
    }

    /// Two bodies, which a joint may hold together.
    fn add_pair(&mut self, pair: i32) {
        let from = vec2(30 + pair % 5 * 75, -140 - pair / 5 * 50);
        let to = from + vec2(30, 0);
        let [first, second] = [from, to].map(|position| {
            let wedge =
                Shape::polygon(&[vec2(-9, 6), vec2(0, -9), vec2(9, 6)]).expect("it is convex");
            let shapes = [
                Shape::circle(fx(9)),
                Shape::rect(Rect::new(-9, -7, 18, 14)),
                wedge.clone().rounded(fx(2)),
                wedge,
            ];
            let collider = Collider::new(shapes[self.rng.below(4) as usize].clone())
                .with_density(self.rng.between(Fx::HALF, fx(4)))
                .with_friction(self.rng.unit())
                .with_restitution(self.rng.unit() * self.rng.unit());
            let velocity = self.rng.angle().direction() * self.rng.int(0..=3000);
            self.add(RigidBody::dynamic(position).with(collider).with_velocity(velocity))
        });
        let spring = Spring::new(fx(3), Fx::HALF);
        let joint = match pair % 10 {
            0 => Joint::distance(first, second, from, to),
            1 => Joint::revolute(first, second, to).with_limits(-Fx::ratio(1, 8), Fx::ratio(1, 8)),
            2 => Joint::prismatic(first, second, to, Angle::ZERO).with_spring(spring),
            3 => Joint::weld(first, second, to),
            4 => Joint::wheel(first, second, to, Angle::QUARTER)
                .with_spring(spring)
                .with_motor(Motor::new(Fx::ONE, fx(900))),
            _ => return,
        };
        self.physics.add_joint(joint).expect("both have bodies");
    }

    fn step(&mut self, tick: u32) {
        for &walker in self.walkers.iter().filter(|_| tick.is_multiple_of(40)) {
            self.physics[walker].set_velocity(self.rng.angle().direction() * 250);
        }
        self.physics.step();
        let hit = self.physics.query().ray(vec2(200, -380), self.rng.angle().direction() * 600);
        self.hits += hit.expect("the room is closed").point;
    }
}
