//! One tick of a world, from the search for contacts to sleep.

mod characters;
mod meeting;
mod narrow;
mod scene;
mod sensors;
mod sleep;
mod sweep;

use alloc::vec::Vec;

use dacapo_sim::collision::Grid;
use dacapo_sim::{Angle, Fx, TICKS_PER_SECOND, Vec2};

use crate::body::Kind;
use crate::contact::Touch;
use crate::geometry::vector::{Pose, Vector};
use crate::limits;
use crate::mover::obstacle::Obstacle;
use crate::solver::Solver;
use crate::solver::islands::Islands;
use crate::world::World;
use narrow::Narrow;
use scene::{Proxy, Scene};

/// Memory that steps use again. No step reads what another left in it, so it is not saved.
#[derive(Debug, Default)]
pub struct Workspace {
    scene: Scene,
    grid: Grid,
    /// The colliders whose paths come near each other, by their places among the scene's proxies.
    pairs: Vec<(u32, u32)>,
    narrow: Narrow,
    old_contacts: Vec<Touch>,
    islands: Islands,
    solver: Solver,
    obstacles: Vec<Obstacle>,
}

impl Workspace {
    pub fn step(&mut self, world: &mut World) {
        world.drop_broken_joints();
        characters::take_off(world);
        self.find_pairs(world);
        if sleep::wake(&mut self.islands, world, &self.scene, &self.pairs) {
            self.find_pairs(world);
        }

        self.load_bodies_and_joints(world);
        core::mem::swap(&mut self.old_contacts, &mut world.contacts);
        self.narrow.find(world, &self.scene, &self.pairs, &self.old_contacts, &mut self.solver);
        self.solver.contacts.prepare(&self.solver.bodies, &world.settings);
        self.solver.solve(world.settings.substeps);
        self.solver.contacts.report(&self.solver.bodies, &world.settings, &mut world.contacts);
        self.solver.joints.report(&mut world.joints);

        self.move_bodies(world);
        sweep::stop_at_walls(world, &self.scene, &self.pairs);
        characters::walk(
            world,
            &self.scene,
            &self.solver,
            &self.narrow.jostled,
            &mut self.obstacles,
        );
        sensors::sense(world, &self.scene, &self.narrow.sensed);
        sleep::fall_asleep(&mut self.islands, world, &self.scene, &self.solver.contacts.encounters);
    }

    fn find_pairs(&mut self, world: &mut World) {
        self.scene.place(world);
        self.pairs.clear();
        if self.scene.bodies.iter().any(|body| body.is_awake) {
            let pairs = self.grid.boxes(&self.scene.proxies, |proxy| proxy.bounds, Proxy::may_meet);
            self.pairs.extend(pairs.iter().filter(|&&pair| {
                !self.scene.is_kept_apart(self.scene.proxies_of(pair).map(|proxy| proxy.row))
            }));
        }
    }

    fn load_bodies_and_joints(&mut self, world: &World) {
        let Solver { bodies, joints, energy, .. } = &mut self.solver;
        bodies.begin(&world.settings);
        joints.begin();
        for (row, (body, placed)) in
            world.bodies.values().iter().zip(&self.scene.bodies).enumerate()
        {
            if placed.is_moving() {
                bodies.add_moving(body, placed.velocity, placed.joint_reach.unwrap_or_default());
            } else {
                bodies.add_still();
            }
            if placed.joint_reach.is_some() {
                joints.add_body(row, placed.center, placed.pose.rotation);
            }
        }
        energy.begin(bodies);
        let walkers =
            self.scene.bodies.iter().enumerate().filter(|(_, it)| it.kind == Kind::Character);
        walkers.for_each(|(row, _)| energy.exempt(row));
        for ((place, link), &rows) in (0..).zip(&world.joints).zip(&self.scene.joint_rows) {
            if let Some(pair) = bodies.pair(rows) {
                let ends = rows.map(|row| &world.bodies.values()[row as usize]);
                joints.add(place, link, pair, ends, bodies);
                energy.connect(&pair);
                if link.joint.motor.is_some() || link.joint.spring.is_some() {
                    pair.movable_rows().into_iter().flatten().for_each(|row| energy.exempt(row));
                }
            }
        }
        joints.finish(self.scene.bodies.len());
    }

    /// Moves all but the characters, who then walk among the rest.
    fn move_bodies(&self, world: &mut World) {
        let solved = &self.solver.bodies;
        for (row, (body, placed)) in world.bodies.values_mut().zip(&self.scene.bodies).enumerate() {
            if !placed.is_moving() || body.kind == Kind::Character {
                continue;
            }
            let position = if body.kind == Kind::Kinematic {
                body.angle += Angle::from_turns(body.spin / TICKS_PER_SECOND as i32);
                body.position() + placed.drift.vec2()
            } else {
                body.angle += solved.turn(row);
                body.motion.velocity = solved.velocity(row).vec2();
                body.spin = solved.spin(row);
                (body.force, body.torque) = (Vec2::ZERO, Fx::ZERO);
                let center = (placed.center + solved.displacement(row)).vec2();
                if body.mass.center == Vec2::ZERO {
                    center
                } else {
                    Pose::new(center, body.angle).to_world(-Vector::of(body.mass.center)).vec2()
                }
            };
            body.motion.position = limits::within_world(position);
        }
    }
}
