//! Where each picture is on its sheet, and the font.

use std::fmt::Display;
use std::sync::LazyLock;

use dacapo_sim::picture::{BitmapFont, Crop, Flipbook, Item, NineSlice, Sprite, Typeface};
use dacapo_sim::prelude::*;

use crate::files;

pub const NAMES: [&str; 4] = ["Fox", "Bunny", "Frog", "Duck"];
pub const COLORS: [Color; 4] =
    [Color::hex(0xff6b62), Color::hex(0x6aa8ff), Color::hex(0x7fdc6a), Color::hex(0xffd53e)];
pub const INK: Color = Color::hex(0x2b1e3b);

/// The columns of a fighter's row.
pub mod frame {
    pub const IDLE: usize = 0;
    pub const RUN: usize = 4;
    pub const JUMP: usize = 10;
    pub const FALL: usize = 11;
    pub const SHOVE: usize = 12;
    pub const TUMBLE: usize = 13;
    pub const CHEER: usize = 14;
    pub const MITT: usize = 15;
}

pub struct Art {
    /// A row of frames for each seat.
    pub fighters: [Vec<Sprite>; 4],
    pub wooden_crate: Sprite,
    pub barrel: Sprite,
    pub ball: Sprite,
    pub plank: Sprite,
    pub link: Sprite,
    pub stand: Sprite,
    pub wrecking_ball: Sprite,
    pub seesaw: Sprite,
    pub lift: Sprite,
    pub star: Sprite,
    pub no_star: Sprite,
    pub arrow: Sprite,
    pub logo: Sprite,
    pub panel: NineSlice,
    pub dust: Flipbook,
    pub spark: Flipbook,
    pub splash: Flipbook,
}

pub static ART: LazyLock<Art> = LazyLock::new(|| {
    let cutter = |name: &str| {
        let sheet = files::asset(name);
        move |x, y, width, height| Sprite {
            sheet: sheet.clone(),
            crop: Crop { x, y, width, height },
        }
    };
    let (fighter, prop) = (cutter("fighters.png"), cutter("props.png"));
    let strip = |y, size, frames: u16| Flipbook {
        frames: (0..frames).map(|frame| prop(frame * size, y, size, size)).collect(),
        frame_ticks: 4,
    };
    Art {
        fighters: [0, 24, 48, 72]
            .map(|y| (0..16).map(|frame| fighter(frame * 24, y, 24, 24)).collect()),
        wooden_crate: prop(0, 0, 16, 16),
        barrel: prop(16, 0, 16, 16),
        ball: prop(32, 0, 16, 16),
        plank: prop(48, 0, 12, 4),
        link: prop(48, 8, 6, 4),
        stand: prop(64, 0, 16, 16),
        wrecking_ball: prop(80, 0, 32, 32),
        seesaw: prop(0, 32, 96, 6),
        lift: prop(0, 40, 48, 8),
        star: prop(64, 40, 8, 8),
        no_star: prop(72, 40, 8, 8),
        arrow: prop(80, 40, 8, 8),
        logo: cutter("logo.png")(0, 0, 208, 52),
        panel: NineSlice::new(prop(48, 40, 12, 12), 4),
        dust: strip(56, 8, 4),
        spark: strip(64, 16, 4),
        splash: strip(80, 24, 5),
    }
});

pub static FONT: LazyLock<Typeface> = LazyLock::new(|| {
    let letters: String = (' '..='~').collect();
    BitmapFont::new(files::asset("font.png"), 8, 10, &letters).proportional(1).into()
});

pub fn sprites() -> Vec<Sprite> {
    let art = &*ART;
    let props = [
        &art.wooden_crate,
        &art.barrel,
        &art.ball,
        &art.plank,
        &art.link,
        &art.stand,
        &art.wrecking_ball,
        &art.seesaw,
        &art.lift,
    ];
    let marks = [&art.star, &art.no_star, &art.arrow, &art.logo];
    let puffs = [&art.dust, &art.spark, &art.splash].into_iter().flat_map(|puff| &puff.frames);
    let all = art.fighters.iter().flatten().chain(props).chain(marks).chain(puffs);
    all.cloned().chain(art.panel.sprites()).collect()
}

/// Draws a sprite at its own size.
pub fn put<'a>(
    picture: &'a mut Picture,
    sprite: &Sprite,
    center: Vec2,
    angle: Angle,
) -> &'a mut Item {
    picture.sprite(
        sprite,
        center,
        vec2(sprite.crop.width.into(), sprite.crop.height.into()) / 2,
        angle,
    )
}

/// Writes a line in the game's font, with an outline. `size` is 10, or a multiple of it.
pub fn write(picture: &mut Picture, at: Vec2, style: TextStyle, color: Color, text: impl Display) {
    let (style, pixel) = (style.typeface(&FONT), style.size / 10);
    for offset in [vec2(-1, 0), vec2(1, 0), vec2(0, -1), vec2(0, 1), vec2(1, 1)] {
        picture.text(at + offset * pixel, style, INK, &text);
    }
    picture.text(at, style, color, text);
}
