//! The colours, and what every part of the picture needs to know.

use dacapo_sim::picture::Viewport;
use dacapo_sim::{
    Angle, Beat, Body, Color, Entity, Fx, Outcome, Picture, Rect, Seconds, Store, TempoMap, Tick,
    Vec2, View, fx, vec2,
};

use crate::chart::tuning::Tuning;
use crate::clock::{Clock, afterglow};
use crate::options::Difficulty;
use crate::ship::Ship;

pub const MIDDLE: Vec2 = vec2(400, 400);
const PLAYERS: [Color; 4] =
    [Color::hex(0x2f9bff), Color::hex(0xffd23c), Color::hex(0x45e08a), Color::hex(0xc79bff)];
pub const PALE: Color = Color::hex(0xdfe9ff);
pub const DIM: Color = Color::hex(0xaeb9d8);

/// What every part of the picture needs to know, under either version of the rules.
pub struct Scene<'a> {
    pub clock: &'a Clock,
    pub ships: &'a Store<Ship>,
    pub bodies: &'a Store<Body>,
    pub outcome: Outcome,
    pub difficulty: Difficulty,
    pub title: &'a str,
    pub tempo: &'a TempoMap,
    pub end: Beat,
    pub tuning: &'a Tuning,
    pub view: &'a View,
    /// How many ticks the song has stood still for, at its end or before a rewind.
    pub ticks_stopped: u32,
    /// 1 on the beat, falling to 0.
    pub throb: Fx,
    pub hue: Angle,
}

/// How far an attack has come.
pub struct Phase {
    pub entity: Entity,
    pub begins: Seconds,
    /// How much of its warning has passed, from 0 to 1.
    pub warned: Fx,
    /// How much of it has yet to fade, from 1 to 0.
    pub left: Fx,
}

/// 1 on the beat and falling to 0, so many `beats` after one at a tempo. However fast the song, that is
/// at most three times a second. When it is `calm`, it hardly moves.
pub fn throb(beats: Fx, bpm: Fx, is_calm: bool) -> Fx {
    let beats_per_throb = 1 + (bpm / 181).floor();
    let fading = Fx::ONE - (beats / beats_per_throb).fract();
    fading * fading * fading / if is_calm { 6 } else { 1 }
}

impl Scene<'_> {
    /// The song's time, running on after it has stopped.
    pub fn now(&self) -> Seconds {
        self.clock.now + Tick(self.ticks_stopped).seconds()
    }

    pub fn phase(&self, entity: Entity, begins: Seconds, leaves: Seconds) -> Phase {
        let now = self.clock.now.0;
        let warned = now.progress((begins - self.tuning.warning).0, begins.0);
        let left = now.progress(leaves.0, leaves.0 - Fx::lit("0.25"));
        Phase { entity, begins, warned, left }
    }

    /// The music's colour, at a saturation and a value in percent.
    pub fn tint(&self, saturation: i32, value: i32) -> Color {
        Color::hsv(self.hue, fx(saturation) / 100, fx(value) / 100)
    }

    /// 1 at a moment, falling to 0 over `millis`; and 0 before it.
    pub fn afterglow(&self, moment: Seconds, millis: i32) -> Fx {
        afterglow((self.now() - moment).0, millis)
    }

    /// Puts the following items in the arena's own coordinates, which a hit shakes.
    pub fn enter_arena(&self, picture: &mut Picture) {
        picture.set_hint_area(Rect::new(110, 0, 580, 796));
        let area = picture.size().rect();
        picture.enter_viewport(Viewport { area, origin: MIDDLE + self.shake(), zoom: Fx::ONE });
    }

    fn shake(&self) -> Vec2 {
        let is_here = |ship: &&Ship| self.view.player.is_none_or(|player| player == ship.player);
        let ships = self.ships.values().iter().filter(is_here);
        let hits = ships.map(|ship| self.afterglow(ship.hit_at, 350));
        let force = hits.max().filter(|_| !self.view.reduce_flashing).unwrap_or_default();
        Angle::from_turns(self.now().0 * 23).direction() * force * force * 9
    }
}

impl Ship {
    pub fn color(&self) -> Color {
        PLAYERS[usize::from(self.player) % PLAYERS.len()]
    }
}
