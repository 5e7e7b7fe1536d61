//! The camera goes round the city, by two buttons or by two arrows in the picture.

use dacapo_sim::{Angle, Button, Circle, Step, fx, vec2};

use crate::state::Airspace2;

/// Each arrow, and the way that it turns. The near side of the city moves the way that it points.
pub const ARROWS: [(Circle, i8); 2] =
    [(Circle::new(vec2(52, 610), fx(34)), -1), (Circle::new(vec2(948, 610), fx(34)), 1)];
/// The camera takes this many ticks to reach its full speed, and as many to stop.
const SPIN_MAX: i8 = 8;

pub fn turn(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let input = step.input(0);
    if step.pressed(0, Button::Click) {
        let is_under = |it: &Circle| it.center.is_within(it.radius, input.pointer.position());
        game.marker.arrow = ARROWS.iter().find(|(arrow, _)| is_under(arrow)).map(|it| it.1);
    } else if !input.holds(Button::Click) {
        game.marker.arrow = None;
    }
    let by_buttons = i8::from(input.holds(Button::R)) - i8::from(input.holds(Button::L));
    let wanted = game.marker.arrow.unwrap_or(by_buttons).signum() * SPIN_MAX;
    game.spin += wanted.saturating_sub(game.spin).signum();
    let degrees_a_second = i64::from(step.content.added.camera_turn);
    let turned = degrees_a_second * i64::from(game.spin);
    game.heading += Angle::ratio(turned, 360 * 60 * i64::from(SPIN_MAX));
}
