//! What a player's input asks of a hull and a turret. The hashes of rules 1 depend on it.

use dacapo_sim::{Angle, Button, Fx, Input, fx};

use crate::layout::MIDDLE;

/// From -1, to the left, to 1.
pub fn steering(input: Input) -> Fx {
    axis(input, Button::Left, Button::Right, input.stick.x)
}

/// From -1, backward, to 1.
pub fn throttle(input: Input) -> Fx {
    -axis(input, Button::Up, Button::Down, input.stick.y)
}

pub fn is_firing(input: Input) -> bool {
    input.holds(Button::A) || input.holds(Button::Click)
}

/// A click hands the turret to the pointer, and a turret key takes it back.
pub fn follows_pointer(input: Input, did_follow: bool) -> bool {
    let has_key = [Button::L, Button::R, Button::B].into_iter().any(|it| input.holds(it));
    input.holds(Button::Click) || (did_follow && !has_key)
}

/// The turret's angle from the hull a tick later. Keys turn it by `degrees` a second.
pub fn swing(input: Input, hull: Angle, turret: Angle, by_pointer: bool, degrees: i32) -> Angle {
    let pace = fx(degrees) / (360 * 60);
    if by_pointer {
        turret.toward((input.pointer.position() - MIDDLE).angle() - hull, pace * 3)
    } else if input.holds(Button::B) {
        turret.toward(Angle::ZERO, pace * 3)
    } else {
        let way = i32::from(input.holds(Button::R)) - i32::from(input.holds(Button::L));
        turret + Angle::from_turns(pace * way)
    }
}

fn axis(input: Input, less: Button, more: Button, stick: i8) -> Fx {
    let keys = i32::from(input.holds(more)) - i32::from(input.holds(less));
    (fx(keys) + fx(stick.into()) / 127).clamp(-Fx::ONE, Fx::ONE)
}
