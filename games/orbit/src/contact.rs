//! How a body meets a planet. The hashes of rules 1 depend on this.

use dacapo_sim::collision::Segment;
use dacapo_sim::{Body, Circle, Fx, Vec2, vec2};

/// If a body of `radius` has run into a planet on its way from `start`, puts it on the surface, takes
/// away its speed along the contact normal, and returns that normal.
pub fn meet(body: &mut Body, start: Vec2, radius: Fx, planet: Circle) -> Option<Vec2> {
    // A hair less, so that one who is leaving the surface does not meet it.
    let reach = planet.radius + radius - Fx::ratio(1, 256);
    let nearest = Segment::new(start, body.position).nearest(planet.center);
    nearest.is_within(reach, planet.center).then(|| {
        let is_through = (start - planet.center).dot(nearest - planet.center) <= Fx::ONE;
        let outward = if is_through { start } else { nearest } - planet.center;
        let normal = if outward == Vec2::ZERO { vec2(0, -1) } else { outward.normalized() };
        body.position = planet.center + normal * (planet.radius + radius);
        body.velocity -= normal * body.velocity.dot(normal);
        normal
    })
}
