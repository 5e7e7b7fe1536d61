//! `Palette`: how a song looks.

use dacapo_sim::{Angle, Color, State};

use super::setting::{Keyword, Setting, Settings};

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// The hue of the floor and all round it.
    pub sky: Angle,
    /// The two colours of whatever hurts.
    pub first: Color,
    pub second: Color,
    pub backdrop: Backdrop,
}

/// The pattern on the floor.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    Circles,
    Rays,
    Grid,
    Tunnel,
    Dots,
    Stripes,
}

impl Keyword for Backdrop {
    const EXPECTED: &str = "a backdrop";
    const WORDS: &[(&str, Self)] = &[
        ("circles", Self::Circles),
        ("rays", Self::Rays),
        ("grid", Self::Grid),
        ("tunnel", Self::Tunnel),
        ("dots", Self::Dots),
        ("stripes", Self::Stripes),
    ];
}

impl Palette {
    pub const USUAL: Self = Self {
        sky: Angle::degrees(222),
        first: Color::hex(0xff2d48),
        second: Color::hex(0xff9a3c),
        backdrop: Backdrop::Circles,
    };

    pub fn settings(&mut self) -> Settings<'_> {
        vec![
            ("sky", Setting::Angle(&mut self.sky)),
            ("first", Setting::Color(&mut self.first)),
            ("second", Setting::Color(&mut self.second)),
            ("backdrop", Setting::Word(&mut self.backdrop)),
        ]
    }

    pub fn color(&self, tone: u8) -> Color {
        if tone == 1 { self.first } else { self.second }
    }
}
