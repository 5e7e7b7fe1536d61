//! Builds the city: houses where there is room, and lasers of four parts.

use dacapo_sim::space::{Cuboid, Sphere, Transform, Vec3, vec3};
use dacapo_sim::{Color, Entity, Fx, Importance, Rng, fx};

use crate::dots::DISC_RADIUS;
use crate::state::{Airspace, Form, Laser, Task};
use crate::tuning::Tuning;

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

impl Airspace {
    pub(crate) fn build_houses(&mut self, tuning: &Tuning) {
        for Cuboid { min, max } in plan_houses(tuning, &mut self.rng) {
            let Ok(house) = self.entities.spawn_as(Importance::Important) else { return };
            let color = tuning.house_color.mix(tuning.house_color_other, self.rng.unit());
            self.show(
                house,
                Transform::at(min.lerp(max, Fx::HALF)),
                Form::Box { half_size: (max - min) / 2 },
                color,
            );
            self.houses.insert(&self.entities, house, ());
        }
    }

    /// At each site that has none.
    pub(crate) fn build_lasers(&mut self, tuning: &Tuning) {
        for (site, room) in (0..).zip(LASER_SITES) {
            if self.lasers.values().iter().all(|laser| laser.site != site) {
                self.build_laser(site, room.center, tuning);
            }
        }
    }

    /// The base owns the other parts, so they go when it goes.
    fn build_laser(&mut self, site: u8, place: Vec3, tuning: &Tuning) -> Option<Entity> {
        let base = self.entities.spawn_as(Importance::Essential).ok()?;
        self.entities.set_quota(base, 3).ok()?;
        let [body, head, emitter] =
            [(); 3].map(|()| self.entities.spawn_under(base, Importance::Essential).ok());
        let body = body?;
        let head = head?;
        let emitter = emitter?;

        let steel = Color::hex(0x8492b8);
        let light = tuning.laser_color;
        let cylinder = |radius, half_length| Form::Cylinder {
            radius: fx(radius),
            half_length: fx(half_length),
        };
        let over = |parent, height| Transform::at(vec3(0, height, 0)).under(parent);
        self.show(base, Transform::at(place.at_height(fx(9))), cylinder(38, 9), steel);
        self.show(
            body,
            over(base, 24),
            Form::Box { half_size: vec3(19, 15, 15) },
            steel.mix(Color::WHITE, Fx::HALF),
        );
        self.show(head, over(body, 24), Form::Ball { radius: fx(19) }, light);
        self.show(emitter, over(head, 30), cylinder(6, 18), Color::WHITE);
        self.lasers.insert(
            &self.entities,
            base,
            Laser { site, body, head, emitter, task: Task::Idle },
        );
        self.sounds.insert(&self.entities, emitter, tuning.laser_sound);
        Some(base)
    }
}
