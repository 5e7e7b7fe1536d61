//! What the bot shoots at.

use dacapo_sim::{Fx, TICKS_PER_SECOND, Vec2, fx};

use crate::enemy::Kind;
use crate::state::Tanks2;
use crate::tank::Tank2;
use crate::tuning::Tuning2;

/// All of this is in the picture.
const SIGHT: Fx = fx(355);
/// It stops to shoot at a base from this near.
const SIEGE: Fx = fx(290);
/// It turns from a base to an enemy that is this near.
const TOO_CLOSE: Fx = fx(150);
/// A little more than half of a shot's width.
const CLEARANCE: Fx = fx(6);

#[derive(Clone, Copy)]
pub struct Target {
    /// Where to shoot, to hit it.
    pub place: Vec2,
    pub is_worth_a_halt: bool,
}

/// A base, or else the nearest enemy, that can be reached by a shot that is fired in `delay_ticks`.
pub fn target(tank: &Tank2, delay_ticks: i32, game: &Tanks2, tuning: &Tuning2) -> Option<Target> {
    let place = tank.body.position;
    let near = game.enemies.values().iter().filter(|it| it.body.position.is_within(SIGHT, place));
    let ahead = near.map(|enemy| {
        let flight_s = enemy.body.position.distance(place) / tuning.shot_speed
            + fx(delay_ticks) / TICKS_PER_SECOND as i32;
        let place = enemy.body.position + enemy.body.velocity * flight_s;
        Target { place, is_worth_a_halt: enemy.kind != Kind::Scout }
    });
    let reachable = ahead.filter(|it| lanes(place, it.place).all(|(a, b)| game.has_sight(a, b)));
    let enemy = reachable.min_by_key(|it| it.place.distance(place));

    let base = game.bases.values().iter().find(|base| {
        base.position().is_within(SIEGE, place)
            && lanes(place, base.position()).all(|(a, b)| game.maze.has_sight(a, b))
    });
    let base = base.map(|base| Target { place: base.position(), is_worth_a_halt: true });
    let is_pressing = |enemy: &Target| enemy.place.is_within(TOO_CLOSE, place);
    enemy.filter(is_pressing).or(base).or(enemy)
}

/// The two edges of a shot's path.
fn lanes(from: Vec2, to: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    let side = (to - from).perpendicular().with_length(CLEARANCE);
    [side, -side].into_iter().map(move |side| (from + side, to + side))
}
