//! The marker: a dot is chosen, and a button raises the marker over it until it is let go.

use dacapo_sim::{Button, Fx, Step, Vec2, fx};

use crate::dots::Dot;
use crate::rules1::state::Airspace;

pub const HEIGHT_MAX: Fx = fx(480);
/// A direction that is held steps again after this long, and then this often.
const REPEAT_TICKS: (u16, u16) = (12, 4);

pub fn aim(game: &mut Airspace, step: &mut Step<Airspace>) {
    let marker = &mut game.marker;
    let input = step.input(0);
    let has_moved = std::mem::replace(&mut marker.pointer, input.pointer) != input.pointer;
    if marker.height.is_none() && (has_moved || step.pressed(0, Button::Click)) {
        marker.dot = Dot::pick(input.pointer.position()).unwrap_or(marker.dot);
    }

    let way = input.direction();
    marker.held_ticks = if way == Vec2::ZERO { 0 } else { marker.held_ticks.saturating_add(1) };
    let repeats =
        marker.held_ticks.checked_sub(REPEAT_TICKS.0).is_some_and(|it| it % REPEAT_TICKS.1 == 0);
    if marker.held_ticks == 1 || repeats {
        let next =
            Dot { x: marker.dot.x + way.x.round() as i8, z: marker.dot.z + way.y.round() as i8 };
        marker.dot = if next.is_on_disc() { next } else { marker.dot };
    }

    marker.shot = None;
    if input.holds(Button::Click) || input.holds(Button::A) {
        let risen = marker.height.unwrap_or_default() + fx(step.content.rise_speed) / 60;
        marker.height = Some(risen.min(HEIGHT_MAX));
    } else if let Some(height) = marker.height.take() {
        marker.shot = Some(marker.dot.position().at_height(height));
    }
}
