//! The ground, the ledges and the fences.

use dacapo_sim::collision::Shape;
use dacapo_sim::stock::{Layers, Terrain};
use dacapo_sim::{Body, Fx, Rect, State, Vec2, fx, vec2};

pub const WIDTH: i32 = 1100;
pub const HEIGHT: i32 = 680;
pub const GROUND: i32 = 580;
pub const MAP: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

/// The ground comes first. Each is thicker than a drop moves in a tick.
pub const LEDGES: [Rect; 5] = [
    Rect::new(-200, GROUND, WIDTH + 400, 300),
    Rect::new(110, 470, 190, 26),
    Rect::new(20, 350, 130, 26),
    Rect::new(660, 465, 170, 26),
    Rect::new(880, 365, 190, 26),
];
/// These keep walkers in, but not drops.
const FENCES: [Rect; 2] = [Rect::new(-100, -9000, 100, 9900), Rect::new(WIDTH, -9000, 100, 9900)];
pub const WALKER_HALF_SIZE: Vec2 = vec2(11, 22);

pub const CREATURES: Layers = Layers::only(1);
pub const FOUNTAINS: Layers = Layers::only(2);
pub const FLAMES: Layers = Layers::only(3);

/// The terrain.
#[derive(State, Clone, Debug)]
pub struct Garden;

impl Terrain for Garden {
    fn shapes_near(&self, area: Rect, each: &mut dyn FnMut(Shape)) {
        let near = LEDGES.iter().chain(&FENCES).filter(|rect| rect.touches(area));
        near.for_each(|&rect| each(Shape::Box(rect)));
    }
}

/// Whether a point is between the fences, and in no ledge.
#[inline]
pub fn is_open(point: Vec2) -> bool {
    (MAP.min.x..=MAP.max.x).contains(&point.x)
        && point.y < fx(GROUND)
        && !LEDGES[1..].iter().any(|ledge| ledge.contains(point))
}

/// A high enough jump clears the fences. They cannot be made higher, since flames meet them too and
/// old replays would change, so a walker who has left the map is dropped just inside.
pub fn keep_within_fences(walker: &mut Body) {
    if !(MAP.min.x..=MAP.max.x).contains(&walker.position.x) {
        let margin = WALKER_HALF_SIZE.x + Fx::ONE;
        walker.position.x = walker.position.x.clamp(MAP.min.x + margin, MAP.max.x - margin);
        walker.position.y = walker.position.y.max(FENCES[0].min.y);
        walker.velocity = Vec2::ZERO;
    }
}
