//! The colours, and what every part of the picture needs to know.

use dacapo_sim::{Angle, Color, Fx, Game, Seconds, Tick, Vec2, View, fx, vec2};

use crate::chart::Chart;
use crate::clock::afterglow;
use crate::state::{Look, Pulse, Ship};

pub const MIDDLE: Vec2 = vec2(400, 400);
const PLAYERS: [Color; 4] =
    [Color::hex(0x2f9bff), Color::hex(0xffd23c), Color::hex(0x45e08a), Color::hex(0xc79bff)];
pub const PALE: Color = Color::hex(0xdfe9ff);
pub const DIM: Color = Color::hex(0x8e9cc4);
pub const RED: Color = Color::hex(0xff2d48);

/// What every part of the picture needs to know.
pub struct Scene<'a> {
    pub(super) game: &'a Pulse,
    pub(super) chart: &'a Chart,
    pub(super) view: &'a View,
    /// The song's time, running on after the end.
    pub(super) now: Seconds,
    /// 1 on the beat, falling to 0. With less flashing it hardly moves.
    pub(super) throb: Fx,
    pub(super) hue: Angle,
}

impl<'a> Scene<'a> {
    pub(super) fn new(game: &'a Pulse, chart: &'a Chart, view: &'a View) -> Self {
        let now = game.clock.now + Tick(view.ticks_since_end).seconds();
        // However fast the song, the picture throbs at most three times a second.
        let bpm = chart.tempo.tempo_at(game.clock.beat).bpm() * game.clock.rate;
        let beats_per_throb = 1 + (bpm / 181).floor();
        let fading = Fx::ONE - (chart.tempo.beat_at(now).0 / beats_per_throb).fract();
        let calm = view.reduce_flashing || game.outcome().is_over();
        let throb = fading * fading * fading / if calm { 6 } else { 1 };
        // Every sixteen beats it moves on to another colour between teal and violet.
        let section = game.clock.beat.0 / 16;
        let hue_of = |section: i32| fx(175 + (section % 110 * 47 + 60).rem_euclid(110));
        let arrived = section.fract().progress(Fx::ZERO, Fx::lit("0.15"));
        let degrees =
            hue_of(section.floor().saturating_sub(1)).lerp(hue_of(section.floor()), arrived);
        Self { game, chart, view, now, throb, hue: Angle::from_turns(degrees / 360) }
    }

    /// The music's colour, at a saturation and a value in percent.
    pub(super) fn tint(&self, saturation: i32, value: i32) -> Color {
        Color::hsv(self.hue, fx(saturation) / 100, fx(value) / 100)
    }

    /// 1 at a moment, falling to 0 over `millis`; and 0 before it.
    pub(super) fn afterglow(&self, moment: Seconds, millis: i32) -> Fx {
        afterglow((self.now - moment).0, millis)
    }

    pub(super) fn shake(&self) -> Vec2 {
        let is_here = |ship: &&Ship| self.view.player.is_none_or(|player| player == ship.player);
        let ships = self.game.ships.values().iter().filter(is_here);
        let hits = ships.map(|ship| self.afterglow(ship.hit_at, 350));
        let force = hits.max().filter(|_| !self.view.reduce_flashing).unwrap_or_default();
        Angle::from_turns(self.now.0 * 23).direction() * force * force * 9
    }
}

impl Ship {
    pub(super) fn color(&self) -> Color {
        PLAYERS[usize::from(self.player) % PLAYERS.len()]
    }
}

impl Look {
    pub(super) fn color(self) -> Color {
        match self {
            Self::Aimed => RED,
            Self::Fan => Color::hex(0xff4a2b),
            Self::Spiral => Color::hex(0xff2d78),
            Self::Wave => Color::hex(0xf01838),
            Self::Ship => Color::hex(0x6cc4ff),
            Self::Graze => Color::hex(0xfff2b8),
        }
    }
}
