//! The first way to move solid shapes along what is in their way. Its results must never change.

use super::{Impact, Shape};
use crate::math::{Fx, Vec2};

/// A [`slide`] stops this far short of an obstacle, so that the next begins clear of it.
pub const SKIN: Fx = Fx::ratio(1, 64);
/// One for a wall, one for a corner, and one to spare.
const LEGS_MAX: usize = 3;

/// How far `shapes` get when they try to move by `motion`. They never enter an obstacle, and can
/// leave one that they are in. `on_impact` is told of each that turns them aside, with its tag.
///
/// It is superseded by [`glide`](super::glide()), and keeps its results for the replays that rest
/// on them. It catches on the seams between tiles, and shakes in a blunt corner.
pub fn slide<T: Copy>(
    shapes: impl Iterator<Item = Shape> + Clone,
    motion: Vec2,
    obstacles: &[(T, Shape)],
    mut on_impact: impl FnMut(T, Impact),
) -> Vec2 {
    let mut moved = Vec2::ZERO;
    let mut rest = motion;
    let mut done = Fx::ZERO;
    for _ in 0..LEGS_MAX {
        let impacts = obstacles.iter().flat_map(|&(tag, obstacle)| {
            shapes.clone().filter_map(move |it| Some((tag, it.moved(moved).sweep(rest, obstacle)?)))
        });
        let blocking = impacts.filter(|(_, impact)| rest.dot(impact.normal) < Fx::ZERO);
        let Some((tag, impact)) = blocking.min_by_key(|(_, impact)| impact.part) else {
            return moved + rest;
        };
        let closing = -rest.dot(impact.normal);
        let part = (impact.part - SKIN / closing).max(Fx::ZERO);
        moved += rest * part;
        done = done.lerp(Fx::ONE, part);
        on_impact(tag, Impact { part: done, ..impact });
        // A hair outward, so that rounding cannot make the same obstacle block the slide.
        rest = (rest + impact.normal * closing) * (Fx::ONE - part) + impact.normal * (SKIN / 1024);
    }
    moved
}
