//! `Tween`: what can be shown part of the way from one tick to the next.

use alloc::vec::Vec;

use super::Camera;
use crate::math::{Angle, Fx, Vec2};
use crate::space::{Transform, Vec3};
use crate::time::{Beat, Seconds};
use crate::world::swarm::{Particle, Swarm};
use crate::world::{Body, Store};

/// A value that moves, for [`Game::tween`](crate::Game::tween).
pub trait Tween {
    /// Takes the value that it had a `fraction` of the way from the tick `before` to this one.
    fn tween(&mut self, before: &Self, fraction: Fx);
}

impl Tween for Fx {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        *self = before.lerp(*self, fraction);
    }
}

impl Tween for Vec2 {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        *self = before.lerp(*self, fraction);
    }
}

impl Tween for Vec3 {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        *self = before.lerp(*self, fraction);
    }
}

/// It turns the shorter way.
impl Tween for Angle {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        *self = *before + Self::from_turns((*self - *before).signed_turns() * fraction);
    }
}

impl Tween for Seconds {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.0.tween(&before.0, fraction);
    }
}

impl Tween for Beat {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.0.tween(&before.0, fraction);
    }
}

impl Tween for Body {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.position.tween(&before.position, fraction);
    }
}

impl Tween for Camera {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.focus.tween(&before.focus, fraction);
        self.zoom.tween(&before.zoom, fraction);
    }
}

/// One that has changed its parent stays where it is.
impl Tween for Transform {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        if self.parent == before.parent {
            self.position.tween(&before.position, fraction);
            self.yaw.tween(&before.yaw, fraction);
            self.pitch.tween(&before.pitch, fraction);
            self.roll.tween(&before.roll, fraction);
        }
    }
}

/// Items are matched by their places. If the length has changed, they stay as they are.
impl<T: Tween> Tween for [T] {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        if self.len() == before.len() {
            self.iter_mut().zip(before).for_each(|(item, before)| item.tween(before, fraction));
        }
    }
}

/// An entity that is new stays as it is.
impl<T: Tween> Tween for Store<T> {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        for (_, value, before) in self.join_mut(before) {
            value.tween(before, fraction);
        }
    }
}

/// Particles have no handles to match them by, so each is moved back along its velocity.
impl Tween for Swarm {
    fn tween(&mut self, _: &Self, fraction: Fx) {
        let particles: Vec<_> = self.iter().collect();
        self.retain(|_| false);
        for particle in particles {
            let position = particle.position_at(fraction);
            // One that was out of bounds at that moment is not shown.
            let _ = self.spawn(Particle { position, ..particle });
        }
    }
}
