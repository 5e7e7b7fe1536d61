//! The pictures and the font.

use std::sync::LazyLock;

use dacapo::BuiltIn;
use dacapo::picture::{Aseprite, BitmapFont, NineSlice, Sprite, Typeface};

pub const ART_FILE: BuiltIn = BuiltIn::new("art.aseprite", include_bytes!("assets/art.aseprite"));
pub const FONT_FILE: BuiltIn = BuiltIn::new("font.png", include_bytes!("assets/font.png"));

pub static ART: LazyLock<Aseprite> =
    LazyLock::new(|| Aseprite::read(ART_FILE.name, ART_FILE.bytes).expect("the art is valid"));

pub static PANEL: LazyLock<NineSlice> =
    LazyLock::new(|| NineSlice::new(frame("panel", 0).clone(), 4));

pub static FONT: LazyLock<Typeface> = LazyLock::new(|| {
    let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?%> ";
    BitmapFont::new(FONT_FILE.asset(), 6, 7, letters).proportional(1).into()
});

/// What a tag shows after so many ticks.
pub fn frame(tag: &str, ticks: u32) -> &'static Sprite {
    ART.tag(tag).and_then(|animation| animation.looped(ticks)).expect("the art has this tag")
}
