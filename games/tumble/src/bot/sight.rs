//! What a bot can tell about its place in the arena.

use dacapo_physics::RigidBody;
use dacapo_physics::tiles::TileMap;
use dacapo_sim::prelude::*;

use crate::fighter::{Fighter, HALF_HEIGHT};
use crate::state::Tumble;

/// For each skill, how many ticks a bot takes to seize a chance, on average.
const REACTION_TICKS: [u32; 3] = [40, 16, 5];
/// A bot keeps its mood for this long.
const MOOD_TICKS: u32 = 100;

pub struct Sight<'a> {
    pub game: &'a Tumble,
    pub map: &'a TileMap,
    pub me: &'a Fighter,
    pub body: &'a RigidBody,
    pub feet: Vec2,
    /// Where the middle of the nearest other fighter is.
    pub foe: Vec2,
    /// From 0 to 9.
    pub mood: u32,
    rng: Rng,
    skill: usize,
}

impl<'a> Sight<'a> {
    pub fn new(game: &'a Tumble, map: &'a TileMap, seed: u64, skill: usize, seat: usize) -> Self {
        let me = &game.fighters[seat];
        let body = &game.physics[me.entity];
        let others = game
            .seats_in_play()
            .filter(|&other| other != seat && me.load != Some(game.fighters[other].entity));
        let foe =
            others.map(|other| game.position(other)).min_by_key(|it| it.distance(body.position()));
        let stream = |time: u32| {
            Rng::stream(seed ^ u64::from(game.round) << 40 ^ u64::from(time) << 8, seat as u32)
        };
        Self {
            game,
            map,
            me,
            body,
            feet: body.position() + Vec2::new(Fx::ZERO, HALF_HEIGHT),
            foe: foe.unwrap_or(body.position()),
            mood: stream(!(game.ticks.wrapping_add(seat as u32 * 25) / MOOD_TICKS)).below(10),
            rng: stream(game.ticks),
            skill,
        }
    }

    /// Whether it seizes a chance in this tick.
    pub fn reacts(&mut self) -> bool {
        self.rng.below(REACTION_TICKS[self.skill]) == 0
    }

    pub fn is_standing(&self) -> bool {
        self.body.character().is_some_and(|character| character.floor().is_some())
    }

    /// Whether there is something dry to land on below a point.
    pub fn is_safe(&self, point: Vec2) -> bool {
        let from = point - vec2(0, 12);
        let drop = Vec2::new(Fx::ZERO, self.game.water - fx(4) - from.y);
        let hit = self.game.physics.query().ignoring(self.me.entity).ray(from, drop);
        drop.y > Fx::ZERO
            && hit.is_some_and(|hit| self.game.seat_of(hit.entity).is_none() || self.is_standing())
    }

    /// On each dry stretch of ground, the point that is nearest across to `x`.
    pub fn ledges(&self, x: Fx) -> impl Iterator<Item = Vec2> {
        let sides = self.map.outlines().iter().flat_map(|outline| {
            let points = outline.points();
            points.iter().zip(points.iter().cycle().skip(1))
        });
        let tops =
            sides.filter(|&(start, end)| end.x - start.x >= (end.y - start.y).abs().max(fx(14)));
        let nearest = tops.map(move |(&start, &end)| {
            start.lerp(end, x.clamp(start.x + fx(7), end.x - fx(7)).progress(start.x, end.x))
        });
        nearest.filter(|ledge| ledge.y < self.game.water - fx(4))
    }
}
