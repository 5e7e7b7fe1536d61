//! Where the houses and the lasers stand. The hashes of both rules versions depend on it.

use dacapo_sim::space::{Cuboid, Sphere, Vec3, vec3};
use dacapo_sim::{Fx, Rng, fx};

use crate::base_tuning::Tuning;
use crate::dots::DISC_RADIUS;

/// Where the lasers stand, and the room that each takes.
pub const LASER_SITES: [Sphere; 3] = [site(-345, 195), site(345, 195), site(0, -400)];
/// The least gap between two things.
const STREET: Vec3 = vec3(22, 0, 22);
/// Then there is taken to be no room for the house.
const TRIES_MAX: u32 = 100;

const fn site(x: i32, z: i32) -> Sphere {
    Sphere::new(vec3(x, 0, z), fx(60))
}

/// Up to `tuning.houses` boxes on the disc, which touch neither each other nor a laser's site.
pub fn plan_houses(tuning: &Tuning, rng: &mut Rng) -> Vec<Cuboid> {
    let mut houses: Vec<Cuboid> = Vec::new();
    for _ in 0..tuning.houses {
        let found = (0..TRIES_MAX).find_map(|_| {
            let [width, depth] =
                [(); 2].map(|()| rng.int(tuning.house_width_min..=tuning.house_width_max));
            let half_size =
                vec3(width, rng.int(tuning.house_height_min..=tuning.house_height_max), depth) / 2;
            let room = DISC_RADIUS - STREET.x * 2 - half_size.at_height(Fx::ZERO).length();
            let center = scatter(room, rng).at_height(half_size.y);
            let plot = Cuboid::around(center, half_size + STREET);
            let is_taken = houses.iter().any(|it| it.touches(plot))
                || LASER_SITES.iter().any(|it| it.contact(plot).is_some());
            (!is_taken).then(|| Cuboid::around(center, half_size))
        });
        houses.extend(found);
    }
    houses
}

/// Any point on the ground within `radius` of the middle, each as likely.
pub fn scatter(radius: Fx, rng: &mut Rng) -> Vec3 {
    let way = rng.angle().direction() * radius * rng.unit().sqrt();
    Vec3::new(way.x, Fx::ZERO, way.y)
}
