//! The marker: a dot is chosen, and a button raises the marker over it until it is let go.

use dacapo_sim::space::Vec3;
use dacapo_sim::{Button, Fx, Step, Vec2, fx};

use crate::dots::{DISC_RADIUS, Dot, SPACING, on_ground};
use crate::state::Airspace2;

/// A marker that is let go below this fires nothing, so that a tap only chooses a dot.
pub const HEIGHT_MIN: Fx = fx(56);
pub const HEIGHT_MAX: Fx = fx(480);
/// A direction steps one dot at once, and glides on when it has been held for this long.
const GLIDE_TICKS: u16 = 9;

/// The dot stays under the pointer even while the camera turns, but not once the marker has left the ground.
pub fn point(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let pointer = step.input(0).pointer;
    let has_moved = std::mem::replace(&mut game.marker.pointer, pointer) != pointer;
    let is_used = has_moved || step.pressed(0, Button::Click);
    game.marker.follows_pointer |= is_used;
    let is_free = game.marker.height.is_none() && game.marker.arrow.is_none();
    if game.marker.follows_pointer && is_free && (is_used || game.spin != 0) {
        let picked = Dot::pick_through(game.camera(), pointer.position());
        game.marker.dot = picked.unwrap_or(game.marker.dot);
    }
}

/// Directions are as the camera sees them.
pub fn steer(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let marker = &mut game.marker;
    let push = step.input(0).direction();
    if push == Vec2::ZERO {
        marker.held_ticks = 0;
        return;
    }
    let way = on_ground(push.rotated(game.heading));
    marker.follows_pointer = false;
    marker.held_ticks = marker.held_ticks.saturating_add(1);
    if marker.held_ticks == 1 {
        marker.spot = marker.dot.position() + way.with_length(fx(SPACING));
    } else if marker.held_ticks > GLIDE_TICKS {
        marker.spot += way * step.content.added.marker_speed / 60;
    }
    let reach = DISC_RADIUS - fx(SPACING / 2);
    if !marker.spot.is_within(reach, Vec3::ZERO) {
        marker.spot = marker.spot.with_length(reach);
    }
    marker.dot = Dot::nearest(marker.spot);
}

/// The marker rises to the top and sinks again. Once it is back on the ground, the shot is called off.
pub fn raise(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let can_aim = game.can_aim();
    let marker = &mut game.marker;
    let input = step.input(0);
    let is_held = input.holds(Button::A) || (input.holds(Button::Click) && marker.arrow.is_none());
    marker.shot = None;
    if is_held && can_aim {
        marker.travel += fx(step.content.base.rise_speed) / 60;
        let height = HEIGHT_MAX - (marker.travel - HEIGHT_MAX).abs();
        marker.height = (height > Fx::ZERO).then_some(height);
    } else {
        marker.travel = Fx::ZERO;
        let height = marker.height.take().filter(|&height| can_aim && height >= HEIGHT_MIN);
        marker.shot = height.map(|height| marker.dot.position().at_height(height));
    }
}
