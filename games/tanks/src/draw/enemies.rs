//! The enemies: a yellow dart, a red crab with two guns, and a violet mortar on four legs.

use dacapo_sim::{Angle, Color, Fx, Picture, Rect, View, fx, vec2};

use crate::art::gauges;
use crate::art::palette::{PALE, STEEL, TRACK, shade};
use crate::art::vehicles::Frame;
use crate::enemy::{Duty, Enemy, Kind};
use crate::tuning::Tuning2;

pub fn draw(enemy: &Enemy, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    let frame = Frame { place: enemy.body.position, angle: enemy.heading };
    let is_lit = enemy.flash_ticks > 0 && !view.reduce_flashing;
    let color = if is_lit { PALE } else { enemy.kind.color() };
    let charge = match enemy.duty {
        Duty::Warning => enemy.progress(),
        Duty::Attacking => Fx::ONE,
        _ => Fx::ZERO,
    };
    body(enemy.kind, frame, enemy.aim, charge, color, picture);
    let whole = enemy.kind.hits(tuning);
    if enemy.hits_left < whole {
        let above = frame.place - vec2(0, enemy.kind.radius().floor() + 14);
        let share = Fx::ratio(enemy.hits_left.into(), whole.into());
        gauges::bar(Rect::around(above, vec2(18, 2)), share, enemy.kind.color(), picture);
    }
}

/// `charge` runs from 0 to 1 as an attack nears.
pub fn body(kind: Kind, frame: Frame, aim: Angle, charge: Fx, color: Color, picture: &mut Picture) {
    let phase = (frame.place.x + frame.place.y) / 9;
    picture.glow(frame.place, kind.radius() * 2 + charge * 16, color.alpha(60)).additive();
    match kind {
        Kind::Scout => scout(frame, color, picture),
        Kind::Hunter => hunter(frame, aim, phase.fract(), charge, color, picture),
        Kind::Siege => siege_gun(frame, Angle::from_turns(phase / 3).sin(), charge, color, picture),
    }
}

fn scout(frame: Frame, color: Color, picture: &mut Picture) {
    let wing = [vec2(21, 0), vec2(-15, 15), vec2(-7, 0), vec2(-15, -15)];
    frame.shadow(wing, picture);
    picture.glow(frame.at(vec2(-13, 0)), fx(13), color).additive();
    frame.plate(wing, color, picture);
    frame.plate([vec2(21, 0), vec2(-15, 15), vec2(-7, 0)], shade(color, 30), picture);
    picture.disc(frame.at(vec2(3, 0)), fx(5), TRACK);
    picture.disc(frame.at(vec2(4, 0)), fx(3), PALE);
}

fn hunter(frame: Frame, aim: Angle, phase: Fx, charge: Fx, color: Color, picture: &mut Picture) {
    let shell = [
        vec2(29, -11),
        vec2(8, -11),
        vec2(8, 11),
        vec2(29, 11),
        vec2(6, 21),
        vec2(-21, 17),
        vec2(-12, 0),
        vec2(-21, -17),
        vec2(6, -21),
    ];
    frame.shadow(shell, picture);
    frame.tracks(vec2(16, 8), phase, picture);
    frame.plate(shell, shade(color, 12), picture);
    let turret = Frame { angle: aim, ..frame };
    for side in [-4, 4] {
        let [breech, muzzle] = [0, 23].map(|along| turret.at(vec2(along, side)));
        picture.line(breech, muzzle, fx(6), TRACK);
        picture.line(breech, muzzle, fx(3), STEEL.mix(PALE, charge));
    }
    let dome = [vec2(11, -6), vec2(11, 6), vec2(-3, 11), vec2(-11, 0), vec2(-3, -11)];
    turret.plate(dome.map(|it| it * 6 / 5), TRACK, picture);
    turret.plate(dome, color, picture);
    picture.line(turret.at(vec2(4, -4)), turret.at(vec2(4, 4)), fx(3), TRACK.mix(PALE, charge));
}

/// It plants its legs, and its bore fills with light, before it fires.
fn siege_gun(frame: Frame, stride: Fx, charge: Fx, color: Color, picture: &mut Picture) {
    let place = frame.place;
    picture.disc(place + vec2(3, 4), fx(24), Color::BLACK.alpha(110));
    for leg in 0..4 {
        let swing = Angle::from_turns(stride * (leg % 2 * 2 - 1) / 36);
        let way = (frame.angle + Angle::degrees(45 + 90 * leg) + swing).direction();
        let foot = place + way * (fx(28) + (charge * 3).min(Fx::ONE) * 6);
        picture.line(place, foot, fx(10), TRACK);
        picture.line(place, foot, fx(5), STEEL);
        picture.disc(foot, fx(6), shade(color, 15));
    }
    let octagon = |radius: i32| {
        std::array::from_fn::<_, 8, _>(|it| {
            Angle::ratio(2 * it as i64 + 1, 16).direction() * radius
        })
    };
    frame.plate(octagon(24), color, picture);
    frame.plate(octagon(20), shade(color, 50), picture);
    picture.disc(place, fx(14), color.mix(PALE, Fx::lit("0.35")));
    picture.disc(place, fx(10), TRACK);
    picture.disc(place, charge * 9, PALE);
    picture.glow(place, charge * 34, color).additive();
}
