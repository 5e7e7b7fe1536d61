//! The parts that vehicles are made of, and a player's tank.

use dacapo_sim::{Angle, Color, Fx, Picture, Vec2, fx, vec2};

use super::palette::{PALE, STEEL, TRACK, shade};
use crate::layout::HULL;

const AIM_LINE: i32 = 260;
const AIM_DOTS_APART: i32 = 22;
const BARREL: i32 = 30;

/// Where a vehicle is, and which way it faces.
#[derive(Clone, Copy)]
pub struct Frame {
    pub place: Vec2,
    pub angle: Angle,
}

pub struct TankLook {
    pub frame: Frame,
    pub aim: Angle,
    pub color: Color,
    pub odometer: Angle,
    /// How far the barrel has sprung back, from 0 to 6. The flash is as large.
    pub recoil: i32,
    pub shield_ticks: u16,
}

impl Frame {
    /// Where one of the vehicle's own points is.
    pub fn at(self, point: Vec2) -> Vec2 {
        self.place + point.rotated(self.angle)
    }

    pub fn plate<const N: usize>(self, corners: [Vec2; N], color: Color, picture: &mut Picture) {
        picture.polygon(&corners.map(|corner| self.at(corner)), color);
    }

    pub fn shadow<const N: usize>(self, corners: [Vec2; N], picture: &mut Picture) {
        let below = Self { place: self.place + vec2(3, 4), ..self };
        below.plate(corners, Color::BLACK.alpha(110), picture);
    }

    /// Two tracks, whose cleats have moved on by `phase` of the way from one to the next.
    pub fn tracks(self, reach: Vec2, phase: Fx, picture: &mut Picture) {
        for y in [reach.y, -reach.y] {
            let at = |x: Fx, out: i32| self.at(Vec2::new(x, y + fx(out)));
            picture.line(at(-reach.x, 0), at(reach.x - fx(4), 0), fx(7), TRACK);
            for cleat in 0..4 {
                let x = (-reach.x).lerp(reach.x - fx(2), (fx(cleat) + phase) / 4);
                picture.line(at(x, -2), at(x, 2), Fx::lit("1.5"), STEEL);
            }
        }
    }

    pub fn turret(self, barrel: Vec2, radius: Fx, color: Color, picture: &mut Picture) {
        let Self { place, .. } = self;
        picture.line(place, place + barrel, fx(6), TRACK);
        picture.line(place, place + barrel, Fx::lit("3.5"), color.mix(PALE, Fx::HALF));
        picture.disc(place, radius + Fx::ONE, TRACK);
        picture.disc(place, radius, color);
        picture.disc(place - barrel / 12, radius / 3, shade(color, 40));
    }
}

impl TankLook {
    /// `clip` shortens a ray from the tank to the first thing in its way. The barrel, the aim line and
    /// the flash end there.
    pub fn draw(&self, clip: impl Fn(Vec2) -> Vec2, picture: &mut Picture) {
        let Self { frame, color, .. } = *self;
        if self.shield_ticks > 0 {
            let strength = fx(self.shield_ticks.into()) / 60;
            picture.glow(frame.place, fx(62), color.alpha(110).faded(strength)).additive();
            picture.ring(frame.place, fx(35), fx(2), color.faded(strength));
        }
        frame.shadow(HULL, picture);
        frame.plate(HULL, shade(color, 45), picture);
        frame.tracks(vec2(16, 11), self.odometer.signed_turns().fract(), picture);
        let deck =
            [vec2(20, -5), vec2(20, 5), vec2(13, 8), vec2(-16, 8), vec2(-16, -8), vec2(13, -8)];
        frame.plate(deck, shade(color, 20), picture);

        let way = self.aim.direction();
        let room = clip(way * AIM_LINE).length();
        for dot in (2..).take_while(|dot| fx(dot * AIM_DOTS_APART + 2) < room) {
            let color = color.alpha(200 - 14 * dot as u8);
            picture.disc(frame.place + way * (dot * AIM_DOTS_APART), Fx::lit("1.7"), color);
        }
        let barrel = way * fx(BARREL - self.recoil).min(room - fx(3));
        frame.turret(barrel, fx(9), color, picture);
        if self.recoil > 0 {
            self.flash(barrel, clip, picture);
        }
    }

    /// A star of flame at the muzzle, each of whose points stops at what is in its way.
    fn flash(&self, barrel: Vec2, clip: impl Fn(Vec2) -> Vec2, picture: &mut Picture) {
        const STAR: [Vec2; 8] = [
            vec2(0, 0),
            vec2(3, -4),
            vec2(3, -1),
            vec2(6, -2),
            vec2(9, 0),
            vec2(6, 2),
            vec2(3, 1),
            vec2(3, 4),
        ];
        for (percent, color) in [(70, self.color.alpha(150)), (42, PALE)] {
            let ray =
                |point: Vec2| barrel + point.rotated(self.aim) * (self.recoil * percent) / 100;
            picture.polygon(&STAR.map(|it| self.frame.place + clip(ray(it))), color).additive();
        }
    }
}
