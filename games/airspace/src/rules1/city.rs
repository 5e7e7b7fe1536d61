//! Builds the city: houses as planned, and lasers of four parts.

use dacapo_sim::space::{Cuboid, Transform, Vec3, vec3};
use dacapo_sim::{Color, Entity, Fx, Importance, fx};

use super::state::{Airspace, Form, Laser, Task};
use crate::base_tuning::Tuning;
use crate::plan::{LASER_SITES, plan_houses};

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
