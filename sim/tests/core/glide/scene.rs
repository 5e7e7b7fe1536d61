//! One solid body among walls, which can be moved in each way, in any direction and at any place.

use dacapo_sim::collision::{Segment, Shape, glide, slide};
use dacapo_sim::stock::{self, Behaviour, Collider, Kind, Layers, Stock, Terrain, World};
use dacapo_sim::*;

pub const TILE: i32 = 16;
pub const SPEED: i32 = 120;
/// What gravity adds to a velocity in a tick.
pub const GRAVITY: Vec2 = vec2(0, 10);
/// The deepest that a shape may brush a wall, with a little for rounding.
pub const BRUSH: Fx = Fx::ratio(1, 4000);

/// A box and a circle of a tile's size, round (0, 0).
pub const BOX: Shape = Shape::Box(Rect::new(-8, -8, TILE, TILE));
pub const BALL: Shape = Shape::circle(fx(8));

/// Tiles are counted from the one that `BOX` fills.
pub fn tile(column: i32, row: i32) -> Shape {
    BOX.moved(vec2(column, row) * TILE)
}

/// A row of tiles that reaches further either way than a second's walk.
pub fn row(row: i32) -> Vec<Shape> {
    (-10..=10).map(|column| tile(column, row)).collect()
}

/// Two long walls that meet at `tip`, `degrees` apart, in a corner that points toward `down`.
pub fn corner(tip: Vec2, degrees: i32, down: Angle) -> Vec<Shape> {
    let wall = |side: i64| {
        let way = (-down.direction()).rotated(Angle::ratio(side * i64::from(degrees), 720));
        Shape::Segment(Segment::new(tip, tip + way * 2000))
    };
    vec![wall(-1), wall(1)]
}

/// What moves the body, and what the walls are to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    Glide,
    AmongStatics,
    OnTerrain,
    OldSlide,
    OldCollide,
}

/// How a scene is run: by what, turned how many quarter turns, mirrored or not, and where.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    mover: Mover,
    quarter_turns: u8,
    is_mirrored: bool,
    origin: Vec2,
}

impl Variant {
    pub fn plain(mover: Mover) -> Self {
        Self { mover, quarter_turns: 0, is_mirrored: false, origin: Vec2::ZERO }
    }

    /// Each of the successors, in all eight orientations, at the origin and far from it.
    pub fn all() -> Vec<Self> {
        let far = vec2(900_000_000, -700_000_000) + vec2(1, 2) / 7;
        let mut all = Vec::new();
        for mover in [Mover::Glide, Mover::AmongStatics, Mover::OnTerrain] {
            for origin in [Vec2::ZERO, far] {
                all.extend((0..8).map(|count| Self {
                    mover,
                    quarter_turns: count % 4,
                    is_mirrored: count >= 4,
                    origin,
                }));
            }
        }
        all
    }

    fn turn(self, vector: Vec2) -> Vec2 {
        let vector = if self.is_mirrored { Vec2::new(-vector.x, vector.y) } else { vector };
        (0..self.quarter_turns).fold(vector, |it, _| it.perpendicular())
    }

    fn turn_back(self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.turn(vec2(1, 0))), vector.dot(self.turn(vec2(0, 1))))
    }

    fn turn_shape(self, shape: Shape) -> Shape {
        let point = |at| Rect { min: self.turn(at), max: self.turn(at) };
        match shape {
            Shape::Circle(it) => Shape::Circle(Circle::new(self.turn(it.center), it.radius)),
            Shape::Box(it) => Shape::Box(point(it.min).union(point(it.max))),
            Shape::Segment(it) => {
                Shape::Segment(Segment::new(self.turn(it.from), self.turn(it.to)))
            }
            _ => unreachable!("there are three shapes"),
        }
    }
}

#[derive(State, Clone, Default)]
pub struct Walls(Vec<Shape>);

impl Terrain for Walls {
    fn shapes_near(&self, area: Rect, each: &mut dyn FnMut(Shape)) {
        self.0.iter().copied().filter(|wall| wall.bounds().touches(area)).for_each(each);
    }
}

/// It gives a body a velocity before each move.
#[derive(State, Clone)]
pub struct Drive(pub Vec2);

impl Behaviour<Room> for Drive {
    fn step(&mut self, me: Entity, room: &mut Room, _: &mut Step<Room>) {
        room.world.bodies[me].velocity = self.0;
    }
}

/// A game whose content is its first state.
#[derive(State, Clone)]
pub struct Room {
    pub world: World<Drive, Walls>,
    is_old: bool,
}

impl Default for Room {
    fn default() -> Self {
        Self { world: World::new(Walls::default()), is_old: false }
    }
}

impl Stock for Room {
    type Behaviour = Drive;
    type Terrain = Walls;

    fn world(&mut self) -> &mut World<Drive, Walls> {
        &mut self.world
    }
}

impl Game for Room {
    const ABOUT: About = About::new("room", 100, 100);
    type Content = Self;

    fn start(first: &Self, _: &Setup) -> Self {
        first.clone()
    }

    fn systems(&self) -> &'static [System<Self>] {
        if self.is_old {
            systems![stock::update, stock::collide]
        } else {
            systems![stock::update, stock::move_and_collide]
        }
    }

    fn draw(&self, _: &Self, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

impl Room {
    pub fn add(&mut self, kind: Kind, shape: Shape, position: Vec2, velocity: Vec2) -> Entity {
        let spawned = self.world.spawn(Importance::Important).unwrap().body(Body::at(position));
        let collider = Collider::new(kind, Layers::only(1), [shape]);
        spawned.collider(collider).behaviour(Drive(velocity)).entity()
    }

    pub fn after(self, ticks: u32) -> Self {
        let mut run = Simulation::<Self>::new(self, Setup::new(&Self::ABOUT)).unwrap();
        (0..ticks).for_each(|_| run.step(&[]));
        run.state().clone()
    }
}

/// A body among walls. All that goes in and comes out is as it is in the plain variant.
pub struct Scene {
    variant: Variant,
    shape: Shape,
    walls: Vec<((), Shape)>,
    room: Room,
    hero: Entity,
    pub body: Body,
}

impl Scene {
    pub fn new(variant: Variant, shape: Shape, position: Vec2, walls: &[Shape]) -> Self {
        let shape = variant.turn_shape(shape);
        let walls = walls.iter().map(|&wall| variant.turn_shape(wall).moved(variant.origin));
        let mut room = Room { is_old: variant.mover == Mover::OldCollide, ..Room::default() };
        for wall in walls.clone() {
            if variant.mover == Mover::OnTerrain {
                room.world.terrain.0.push(wall);
            } else {
                room.add(Kind::Static, wall, Vec2::ZERO, Vec2::ZERO);
            }
        }
        let hero = room.add(Kind::Solid, shape, Vec2::ZERO, Vec2::ZERO);
        let walls = walls.map(|wall| ((), wall)).collect();
        Self { variant, shape, walls, room, hero, body: Body::at(position) }
    }

    /// Runs some ticks, each with the velocity that `steer` makes of the last. Returns the move.
    pub fn run(&mut self, ticks: u32, steer: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let start = self.body.position;
        (0..ticks).for_each(|_| self.tick(steer(self.body.velocity)));
        self.body.position - start
    }

    /// Walks right for a second, with `gravity` added in each tick. Returns the move.
    pub fn walk(&mut self, gravity: Vec2) -> Vec2 {
        self.run(60, |last| Vec2::new(fx(SPEED), last.y) + gravity)
    }

    fn tick(&mut self, velocity: Vec2) {
        let variant = self.variant;
        let position = variant.turn(self.body.position) + variant.origin;
        let velocity = variant.turn(velocity);
        let shapes = [self.shape.moved(position)].into_iter();
        let body = match variant.mover {
            Mover::Glide => {
                let step = glide(shapes, velocity / 60, &self.walls, |(), _| {});
                Body { position: position + step.moved, velocity: step.velocity_after(velocity) }
            }
            Mover::OldSlide => {
                let moved = slide(shapes, velocity / 60, &self.walls, |(), _| {});
                Body { position: position + moved, velocity }
            }
            Mover::AmongStatics | Mover::OnTerrain | Mover::OldCollide => {
                self.room.world.bodies[self.hero].position = position;
                self.room.world.behaviours.of_mut(self.hero)[0] = Drive(velocity);
                self.room = std::mem::take(&mut self.room).after(1);
                self.room.world.bodies[self.hero]
            }
        };
        self.body.position = variant.turn_back(body.position - variant.origin);
        self.body.velocity = variant.turn_back(body.velocity);
    }
}
