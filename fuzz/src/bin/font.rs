//! Any bytes as a game's font, which is then written with.

#![no_main]

use dacapo_media::{Atlas, Canvas, Renderer};
use dacapo_sim::picture::{Size, TextStyle, Typeface};
use dacapo_sim::{Asset, Color, Picture, fx, vec2};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let typeface = Typeface::Outline(Asset::new("a.ttf", bytes));
    let mut atlas = Atlas::default();
    if atlas.add_typeface(&typeface, bytes).is_ok() {
        let mut renderer = Renderer::new();
        let mut picture = Picture::new(Size::new(200, 100));
        renderer.set_atlas(atlas);
        picture.set_metrics(renderer.metrics());
        let style = TextStyle::left(30).typeface(&typeface);
        picture.paragraph(vec2(0, 20), fx(200), style, Color::WHITE, "AV fi é 1 Ж ★ ☀ ♥");
        renderer.render(&picture, &mut Canvas::new(200, 100));
    }
});
