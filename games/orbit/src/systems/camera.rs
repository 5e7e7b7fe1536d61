//! The camera frames the player, the planet below, and the one that comes next.

use dacapo_sim::*;

use crate::attempt::Attempt;
use crate::content::Galaxy;
use crate::hero::Footing;
use crate::state::Orbit2;
use crate::things::Surface;

const ZOOM_MIN: Fx = Fx::lit("0.36");
const ZOOM_MAX: Fx = Fx::lit("0.8");
/// What matters is fitted into this much of the picture, and the player never leaves this much.
const FRAME: Vec2 = vec2(1020, 570);
const LEASH: Vec2 = vec2(920, 500);
/// The part of the way that it goes in a tick.
const CATCH_UP: Fx = Fx::lit("0.055");
/// In flight, it looks to where the player will be in this long.
const LOOK_AHEAD_S: Fx = Fx::lit("0.9");
/// A planet is framed with this much of the sky round it.
const SKY: Fx = fx(100);
/// One that is further from the player than this does not matter.
const SIGHT: Fx = fx(2600);

pub fn film(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let goal = framing(&game.attempt, step.content);
    let zoom = game.camera.zoom.lerp(goal.zoom, CATCH_UP * 2 / 3);
    let focus = game.camera.focus.lerp(goal.focus, CATCH_UP);
    game.camera = leashed(focus, zoom, &game.attempt);
}

/// Where the camera comes to rest.
pub fn framing(attempt: &Attempt, galaxy: &Galaxy) -> Camera {
    let around = |it: Circle| Rect::around(it.center, Vec2::new(it.radius, it.radius)).grown(SKY);
    let own = attempt.hero_circle(galaxy.course(attempt.level));
    let subjects = subjects(attempt, galaxy).into_iter().flatten();
    let area = subjects
        .filter(|&it| gap(it, own.center) < SIGHT)
        .map(around)
        .fold(around(own), Rect::union);
    let zoom = (FRAME.x / area.size().x).min(FRAME.y / area.size().y).clamp(ZOOM_MIN, ZOOM_MAX);
    leashed(area.center(), zoom, attempt)
}

/// Where a level's tour begins: at its portal.
pub fn far_end(attempt: &Attempt, galaxy: &Galaxy) -> Camera {
    let portal = galaxy.course(attempt.level).level.portals.first();
    Camera::new(portal.map_or(attempt.hero.body.position, |it| it.position), ZOOM_MIN)
}

fn leashed(focus: Vec2, zoom: Fx, attempt: &Attempt) -> Camera {
    let room = Rect::around(attempt.hero.body.position, LEASH / 2 / zoom.max(ZOOM_MIN));
    Camera::new(room.nearest(focus), zoom)
}

fn gap(circle: Circle, point: Vec2) -> Fx {
    circle.center.distance(point) - circle.radius
}

/// What the player is at, and what they will come to next. Neither is lava, gas or a hole, which are
/// seen when they lie between the two.
fn subjects(attempt: &Attempt, galaxy: &Galaxy) -> [Option<Circle>; 2] {
    let course = galaxy.course(attempt.level);
    let Body { position, velocity } = attempt.hero.body;
    let solid = attempt.planets(course).filter(|it| it.2 == Surface::Solid).map(|it| it.1);
    let places: Vec<_> = solid.chain(course.stops(&galaxy.tuning)).collect();
    let nearest = |point| places.iter().copied().min_by_key(|&it| gap(it, point));
    let here = match attempt.hero.footing {
        Footing::Ground(planet) | Footing::Dive(planet) => Some(attempt.circle_of(planet, course)),
        Footing::Flower(_) | Footing::Air => nearest(position),
    };
    let ahead = nearest(position + velocity * LOOK_AHEAD_S);
    if attempt.hero.footing == Footing::Air && ahead != here {
        return [here, ahead];
    }
    [here, here.zip(attempt.goal(course)).and_then(|(here, goal)| next(here, goal, &places))]
}

/// The nearest of some places that is on the way from `here` to the goal.
fn next(here: Circle, goal: Vec2, places: &[Circle]) -> Option<Circle> {
    let nearer = places.iter().copied().filter(|&it| gap(it, goal) < gap(here, goal));
    nearer.min_by_key(|&it| gap(it, here.center) + gap(it, goal) / 3)
}
