//! Houses, ruins and lasers.

use dacapo_sim::picture::Space;
use dacapo_sim::space::{Pose, Sphere};
use dacapo_sim::{Entity, Fx, Picture, Rng, fx};

use crate::rules1::state::{Airspace, Form, Look, Task};
use crate::scenery::buildings::{beam, gauge, house, ruin, shadow};
use crate::scenery::stage::{Layer, Stage};

pub fn draw(game: &Airspace, stage: Stage<'_>, picture: &mut Picture) {
    for (entity, &look) in game.looks.iter() {
        let Some(pose) = game.transforms.pose(entity) else { continue };
        if let (Form::Box { half_size }, Some(_)) = (look.form, game.houses.get(entity)) {
            shadow(pose, half_size, &mut stage.space(Layer::Marks, picture));
        }
        picture.tagged(entity, |picture| {
            thing(game, stage, entity, look, pose, &mut stage.space(Layer::Solids, picture));
        });
    }
    for (base, laser) in game.lasers.iter() {
        let color = stage.tuning.laser_color;
        let foot = game.position(base).at_height(Fx::ZERO);
        let Task::Reloading { goal, since } = laser.task else {
            stage.glow(game.position(laser.head), fx(56), color.alpha(120), picture);
            gauge(foot, Fx::ONE, color, &mut stage.space(Layer::Marks, picture));
            continue;
        };
        let age = stage.ticks_since(since);
        gauge(
            foot,
            age / stage.tuning.reload_ticks,
            color.mix(stage.tuning.ground_color, Fx::HALF),
            &mut stage.space(Layer::Marks, picture),
        );
        let from = game.position(laser.emitter);
        beam(from, goal, age, color, stage.space(Layer::Solids, picture));
    }
}

fn thing(
    game: &Airspace,
    stage: Stage<'_>,
    entity: Entity,
    Look { form, color }: Look,
    pose: Pose,
    space: &mut Space<'_>,
) {
    let mut rng = Rng::new(entity.id());
    match (form, game.ruins.get(entity)) {
        (Form::Box { half_size }, Some(&since)) => {
            ruin(stage.ticks_since(since), pose.position, half_size, color, &mut rng, space);
        }
        (Form::Box { half_size }, None) if game.houses.get(entity).is_some() => {
            house(pose, half_size, color, &mut rng, space);
        }
        (Form::Box { half_size }, None) => space.cuboid(pose, half_size, color),
        (Form::Ball { radius }, _) => space.sphere(Sphere::new(pose.position, radius), color),
        (Form::Cylinder { radius, half_length }, _) => {
            space.cylinder(pose, radius, half_length, color);
        }
    }
}
