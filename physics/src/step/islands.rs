//! Sleep. An island is a set of dynamic bodies that contacts and joints connect. It sleeps when all
//! of it has been still for a while, and wakes as a whole.
//!
//! Islands are found afresh when they are needed, so all that is saved is which bodies sleep.

use alloc::vec::Vec;

use dacapo_sim::{Fx, Vec2};

use super::meeting::meetings;
use super::scene::Scene;
use crate::body::Kind;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::solver::contacts::Encounter;
use crate::world::World;

/// Half a second.
const STILL_TICKS_TO_SLEEP: u8 = 30;

/// Disjoint sets of rows.
#[derive(Debug, Default)]
pub struct Islands {
    parents: Vec<u32>,
    /// For a root, whether something keeps its island awake.
    is_stirred: Vec<bool>,
}

impl Islands {
    /// Wakes each island that something awake is about to touch, or that has lost a support.
    /// Returns whether there was any.
    pub fn wake(&mut self, world: &mut World, scene: &Scene, pairs: &[(u32, u32)]) -> bool {
        let is_sleeper = |row: usize| scene.bodies[row].is_sleeper();
        if !(0..scene.bodies.len()).any(is_sleeper) {
            return false;
        }
        self.reset(scene.bodies.len());
        let touches = world.contacts.iter().filter(|touch| touch.is_solid());
        let touched =
            touches.map(|touch| [touch.first, touch.second].map(|id| scene.row(id.entity)));
        let jointed = scene.joint_rows.iter().map(|rows| rows.map(|row| Some(row as usize)));
        for rows in touched.chain(jointed) {
            let stirs = |row: Option<usize>| row.is_none_or(|row| scene.bodies[row].is_awake);
            match rows.map(|row| row.filter(|&row| is_sleeper(row))) {
                [Some(first), Some(second)] => self.join(first, second),
                [Some(sleeper), None] if stirs(rows[1]) => self.stir(sleeper),
                [None, Some(sleeper)] if stirs(rows[0]) => self.stir(sleeper),
                _ => {}
            }
        }
        for &pair in pairs {
            let proxies = scene.proxies_of(pair);
            let sleeper =
                proxies.iter().map(|proxy| proxy.row as usize).find(|&row| is_sleeper(row));
            if let Some(sleeper) = sleeper.filter(|_| !proxies.iter().any(|proxy| proxy.is_sensor))
            {
                meetings(world, scene, proxies, |_, _| self.stir(sleeper));
            }
        }

        let mut has_woken = false;
        for (row, body) in world.bodies.values_mut().enumerate() {
            if is_sleeper(row) && self.is_stirred(row) {
                body.wake();
                has_woken = true;
            }
        }
        has_woken
    }

    /// Counts how long each body has been still, and puts to sleep the islands that have earned it.
    pub fn sleep(&mut self, world: &mut World, scene: &Scene, encounters: &[Encounter]) {
        let sleep_speed = world.settings.sleep_speed();
        let mut is_any_drowsy = false;
        for (body, placed) in world.bodies.values_mut().zip(&scene.bodies) {
            match body.kind {
                Kind::Static | Kind::Kinematic => {
                    body.is_awake = body.velocity() != Vec2::ZERO || body.spin != Fx::ZERO;
                }
                Kind::Dynamic if placed.is_awake && world.settings.allows_sleep => {
                    let rim_speed =
                        Real::of(body.spin.abs()) * Real::TAU * Real::of(body.mass.reach);
                    let speed = Vector::of(body.velocity()).rough_length() + rim_speed;
                    // A body that is being pushed out of an overlap moves without any velocity.
                    let moved = Vector::of(body.position()) - placed.pose.origin;
                    let is_still = speed.max(moved.rough_length() * 30) < sleep_speed;
                    body.still_ticks =
                        if is_still { body.still_ticks.saturating_add(1) } else { 0 };
                    is_any_drowsy |= body.still_ticks >= STILL_TICKS_TO_SLEEP;
                }
                Kind::Dynamic | Kind::Character => {}
            }
        }
        if !is_any_drowsy {
            return;
        }

        self.reset(scene.bodies.len());
        let bodies = world.bodies.values();
        let touched = encounters.iter().map(|encounter| encounter.pair.rows);
        for rows in touched.chain(scene.joint_rows.iter().copied()) {
            let [first, second] = rows.map(|row| row as usize);
            if bodies[first].is_awake && bodies[second].is_awake {
                self.join(first, second);
            }
        }
        for (row, body) in bodies.iter().enumerate() {
            if body.kind != Kind::Dynamic || body.still_ticks < STILL_TICKS_TO_SLEEP {
                self.stir(row);
            }
        }
        for (row, body) in world.bodies.values_mut().enumerate() {
            if !self.is_stirred(row) {
                body.is_awake = false;
                (body.motion.velocity, body.spin) = (Vec2::ZERO, Fx::ZERO);
            }
        }
    }

    fn reset(&mut self, rows: usize) {
        self.parents.clear();
        self.parents.extend(0..rows as u32);
        self.is_stirred.clear();
        self.is_stirred.resize(rows, false);
    }

    fn root(&mut self, mut row: usize) -> usize {
        while self.parents[row] as usize != row {
            self.parents[row] = self.parents[self.parents[row] as usize];
            row = self.parents[row] as usize;
        }
        row
    }

    fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        let (kept, joined) = (first.min(second), first.max(second));
        self.parents[joined] = kept as u32;
        self.is_stirred[kept] |= self.is_stirred[joined];
    }

    fn stir(&mut self, row: usize) {
        let root = self.root(row);
        self.is_stirred[root] = true;
    }

    fn is_stirred(&mut self, row: usize) -> bool {
        let root = self.root(row);
        self.is_stirred[root]
    }
}
