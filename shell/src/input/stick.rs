//! Dead zones: from how far a gamepad's controls are pressed to what a game is given.

use dacapo_sim::{Fx, Vec2};

/// A stick at rest strays by up to this much, and a worn one falls short of its edge.
const STICK_REST: Fx = Fx::lit("0.2");
const STICK_EDGE: Fx = Fx::lit("0.95");
/// A thumb that pushes along one axis strays across it by up to this share.
const STRAY: Fx = Fx::lit("0.18");
const TRIGGER_REST: Fx = Fx::lit("0.1");

/// From 0 to 1, for a trigger or for one way of a stick.
pub fn amount(level: u8) -> Fx {
    share(level).progress(TRIGGER_REST, STICK_EDGE)
}

/// From -1 to 1, for two opposite ways.
pub fn axis([less, more]: [u8; 2]) -> Fx {
    let raw = share(more) - share(less);
    raw.abs().progress(STICK_REST, STICK_EDGE) * raw.signum()
}

/// No longer than 1. The dead zone is round, so a diagonal is as easy as any other way.
pub fn direction([up, left, down, right]: [u8; 4]) -> Vec2 {
    let raw = Vec2::new(share(right) - share(left), share(down) - share(up));
    let steadied =
        |along: Fx, across: Fx| (along.abs() - across.abs() * STRAY).max(Fx::ZERO) * along.signum();
    let way = Vec2::new(steadied(raw.x, raw.y), steadied(raw.y, raw.x));
    way.with_length(raw.length().progress(STICK_REST, STICK_EDGE))
}

fn share(level: u8) -> Fx {
    Fx::ratio(level.into(), u8::MAX.into())
}
