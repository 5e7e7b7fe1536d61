//! The night, which has another colour in every second wave, and the hills that pass as the camera turns.

use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use super::frame::Frame;
use crate::scenery::ground;
use crate::state::Phase;

/// What is mixed into the haze, after the first two waves.
const TINTS: [Color; 5] = [
    Color::hex(0x124a86),
    Color::hex(0x0c6658),
    Color::hex(0x8a2a44),
    Color::hex(0x2c2c9a),
    Color::hex(0x94501e),
];
/// How far the stars move in a whole turn. It is a whole number of times the width after which they repeat.
const PANORAMA: i32 = 3003;
/// Below this, the hills hide the sky.
const HORIZON: i32 = 470;

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let game = frame.game;
    let change = match game.phase {
        Phase::Briefing => fx(game.phase_ticks.into()).progress(Fx::ZERO, fx(90)),
        _ => Fx::ONE,
    };
    let haze = haze(frame, game.wave.saturating_sub(1)).mix(haze(frame, game.wave), change);
    // The camera goes round the city, so what is behind it moves against its near side.
    let turns = (-game.heading).signed_turns();
    ground::sky(frame.stage, haze, HORIZON, (turns + Fx::ONE) * PANORAMA, picture);
    moon(Vec2::new(fx(96) + turns * PANORAMA, fx(150)), frame.tuning.base.sky_color, picture);
    let night = frame.tuning.base.sky_color;
    hills(turns, (390, 100), 23, haze.mix(night, Fx::lit("0.62")), picture);
    hills(turns, (480, 210), 17, haze.mix(night, Fx::lit("0.8")), picture);
}

fn haze(frame: Frame<'_>, wave: u16) -> Color {
    let usual = frame.tuning.base.haze_color;
    let night = usize::from(wave.saturating_sub(1) / 2) % (TINTS.len() + 1);
    night.checked_sub(1).map_or(usual, |tint| usual.mix(TINTS[tint], Fx::lit("0.8")))
}

/// It is dim, so that it is not taken for a blast.
fn moon(at: Vec2, night: Color, picture: &mut Picture) {
    let face = night.mix(Color::hex(0xc4ccf0), Fx::lit("0.4"));
    picture.disc(at, fx(26), face);
    for (x, y, radius) in [(-9, -7, 5), (8, 9, 7), (10, -11, 3)] {
        picture.disc(at + vec2(x, y), fx(radius), face.mix(night, Fx::lit("0.2")));
    }
}

/// A ridge round the whole horizon, with about so many peaks, over a band of this depth.
fn hills(turns: Fx, (top, depth): (i32, i32), peaks: i32, color: Color, picture: &mut Picture) {
    const STRIDE: i32 = 10;
    let crest = |x: i32| {
        let bearing = fx(x) / PANORAMA - turns;
        let wave = |count: i32| Angle::from_turns(bearing * count).sin();
        let dip = wave(peaks / 2).abs() * 34 + wave(peaks + 3).abs() * 14 + wave(5) * 18;
        Vec2::new(fx(x), fx(top) + dip)
    };
    let foot = top + 70;
    let ridge = (0..=1000 / STRIDE).map(|at| crest(at * STRIDE));
    let outline: Vec<_> = ridge.chain([vec2(1000, foot + 2), vec2(0, foot + 2)]).collect();
    picture.polygon(&outline, color);
    picture.rect(Rect::new(0, foot, 1000, depth), color);
}
