//! `Pose`: how the player's limbs are, in a form that a ghost can keep.

use dacapo_sim::{Angle, Fx, Vec2};

use crate::hero::{Footing, Hero};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Stand,
    Run,
    Fly,
    Tuck,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub stance: Stance,
    pub faces_left: bool,
    pub stride: Angle,
}

/// The stride keeps its top byte, and the rest goes in the lowest bits.
const STRIDE_BITS: u32 = 0xff00_0000;

impl Pose {
    pub fn of(hero: &Hero) -> Self {
        let stance = match hero.footing {
            Footing::Ground(_) if hero.speed == Fx::ZERO => Stance::Stand,
            Footing::Ground(_) => Stance::Run,
            Footing::Air if hero.body.velocity == Vec2::ZERO => Stance::Stand,
            Footing::Air => Stance::Fly,
            Footing::Dive(_) | Footing::Flower(_) => Stance::Tuck,
        };
        Self { stance, faces_left: hero.faces_left, stride: hero.stride }
    }

    pub fn to_bits(self) -> u32 {
        self.stride.to_bits() & STRIDE_BITS | u32::from(self.faces_left) << 2 | self.stance as u32
    }

    pub fn from_bits(bits: u32) -> Self {
        Self {
            stance: [Stance::Stand, Stance::Run, Stance::Fly, Stance::Tuck][bits as usize % 4],
            faces_left: bits & 4 != 0,
            stride: Angle::from_bits(bits & STRIDE_BITS),
        }
    }
}
