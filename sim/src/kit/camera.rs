//! A camera that follows a body.

use crate::math::{Fx, Rect, Vec2};
use crate::picture::Viewport;
use crate::state::State;
use crate::world::Body;

/// What the view looks at.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Camera {
    /// The point in the middle of the view.
    pub focus: Vec2,
    /// How long a unit is in the picture.
    pub zoom: Fx,
}

/// How a [`Camera`] follows.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rig {
    /// It does not move for a target that is within this of its focus.
    pub dead_zone: Fx,
    /// Its target is where the body will be in this many seconds.
    pub look_ahead_s: Fx,
    /// The part of the way that it goes in a tick, so that the rest decays.
    pub catch_up: Fx,
}

impl Camera {
    /// A camera at rest.
    pub const fn new(focus: Vec2, zoom: Fx) -> Self {
        Self { focus, zoom }
    }

    /// Follows a body for one tick, and eases toward a zoom.
    pub fn follow(&mut self, body: Body, zoom: Fx, rig: &Rig) {
        let way = body.position + body.velocity * rig.look_ahead_s - self.focus;
        self.focus += (way - way.limited(rig.dead_zone)) * rig.catch_up;
        self.zoom = self.zoom.lerp(zoom, rig.catch_up / 2);
    }

    /// Its view, in an area of the picture.
    pub fn viewport(&self, area: Rect) -> Viewport {
        Viewport::looking_at(area, self.focus, self.zoom)
    }
}
