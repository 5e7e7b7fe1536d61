//! The pictures of pickups and upgrades. Each is about 24 across at a scale of 1.

use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use crate::art::palette::{GREEN, NIGHT, shade};
use crate::layout::HULL;
use crate::pickup::{Pickup, Supply};
use crate::upgrade::Upgrade;

const SHIELD: [Vec2; 6] =
    [vec2(0, -11), vec2(9, -8), vec2(8, 4), vec2(0, 11), vec2(-8, 4), vec2(-9, -8)];

/// Draws in one colour, round one place, at one scale.
struct Pen<'a> {
    at: Vec2,
    scale: Fx,
    color: Color,
    picture: &'a mut Picture,
}

/// It bobs in a pool of light. All but fuel come in a crate.
pub fn pickup(pickup: &Pickup, time: Fx, picture: &mut Picture) {
    let color = pickup.supply.color();
    let at = pickup.position + vec2(0, 2) * Angle::from_turns(time * 2 / 3).sin();
    picture.glow(pickup.position, fx(56), color.alpha(80)).additive();
    if pickup.supply == Supply::Fuel {
        return supply(Supply::Fuel, at, Fx::lit("1.4"), picture);
    }
    picture.rounded_rect(Rect::around(at, vec2(18, 18)), fx(6), color);
    picture.rounded_rect(Rect::around(at, vec2(16, 16)), fx(4), shade(color, 88));
    supply(pickup.supply, at, Fx::ONE, picture);
}

pub fn supply(supply: Supply, at: Vec2, scale: Fx, picture: &mut Picture) {
    let mut pen = Pen { at, scale, color: supply.color(), picture };
    match supply {
        Supply::Fuel => pen.can(),
        Supply::Repair => {
            pen.line((-8, 0), (8, 0), 6);
            pen.line((0, -8), (0, 8), 6);
        }
        Supply::Spread => [-9, 0, 9].into_iter().for_each(|x| pen.line((x / 4, 9), (x, -8), 3)),
        Supply::Heavy => pen.round(0, 6),
        Supply::Shield => pen.fill(SHIELD),
        Supply::Life => {
            pen.color = GREEN;
            pen.fill(HULL.map(|it| it.rotated(-Angle::QUARTER) * 11 / 20));
        }
    }
}

pub fn upgrade(upgrade: Upgrade, at: Vec2, scale: Fx, color: Color, picture: &mut Picture) {
    let mut pen = Pen { at, scale, color, picture };
    match upgrade {
        Upgrade::Armour => pen.fill(SHIELD),
        Upgrade::Reserve => pen.can(),
        Upgrade::Engine => {
            for x in [-10, -3, 4] {
                pen.line((x, -8), (x + 6, 0), 3);
                pen.line((x, 8), (x + 6, 0), 3);
            }
        }
        Upgrade::Loader => [-8, 0, 8].into_iter().for_each(|x| pen.round(x, 3)),
        Upgrade::Ricochet => {
            pen.line((-11, 10), (11, 10), 2);
            pen.line((-10, -8), (0, 6), 2);
            pen.line((0, 6), (7, -4), 2);
            pen.fill([vec2(11, -10), vec2(10, -1), vec2(3, -6)]);
        }
    }
}

impl Pen<'_> {
    fn fill<const N: usize>(&mut self, corners: [Vec2; N]) {
        self.picture.polygon(&corners.map(|it| self.at + it * self.scale), self.color);
    }

    fn line(&mut self, from: (i32, i32), to: (i32, i32), width: i32) {
        let [from, to] = [from, to].map(|(x, y)| self.at + vec2(x, y) * self.scale);
        self.picture.line(from, to, self.scale * width, self.color);
    }

    /// A round of ammunition, upright.
    fn round(&mut self, x: i32, half_width: i32) {
        let outline =
            [(0, -11), (half_width, -3), (half_width, 10), (-half_width, 10), (-half_width, -3)];
        self.fill(outline.map(|(across, y)| vec2(x + across, y)));
    }

    fn can(&mut self) {
        self.fill([vec2(-9, -4), vec2(-4, -9), vec2(9, -9), vec2(9, 12), vec2(-9, 12)]);
        self.line((-6, -7), (-9, -10), 4);
        self.color = NIGHT;
        self.line((0, -6), (6, -6), 2);
        self.line((-4, 0), (4, 8), 2);
        self.line((4, 0), (-4, 8), 2);
    }
}
