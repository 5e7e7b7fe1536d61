//! Paints the game's art into `assets/`, with the engine's own shapes.

mod creatures;
mod planets;

use std::error::Error;
use std::path::{Path, PathBuf};

use dacapo_media::{Canvas, Renderer};
use dacapo_sim::picture::{Size, Viewport};
use dacapo_sim::{Color, Fx, Picture, Rect, vec2};

type Saved = Result<(), Box<dyn Error>>;
/// Draws one frame, by its number, round (0, 0) and within 100 of it.
type Painter = fn(&mut Picture, i32);

fn main() -> Saved {
    let sheets: [(&str, u16, u16, Painter); 13] = [
        ("player.png", 64, 1, creatures::player),
        ("portal.png", 256, 1, creatures::portal),
        ("animations/Star.png", 32, 8, creatures::star),
        ("animations/bug.png", 64, 4, creatures::bug),
        ("animations/explosion.png", 128, 10, creatures::explosion),
        ("animations/flag.png", 128, 8, creatures::flag),
        ("planets/moon.png", 1000, 1, planets::moon),
        ("planets/meadow.png", 600, 1, planets::meadow),
        ("planets/dunes.png", 600, 1, planets::dunes),
        ("planets/ice.png", 600, 1, planets::ice),
        ("planets/lava.png", 600, 1, planets::lava),
        ("planets/gas.png", 600, 1, planets::gas),
        ("planets/comet.png", 96, 1, planets::comet),
    ];
    sheets
        .into_iter()
        .try_for_each(|(name, side, frames, paint)| save_sheet(name, side, frames, paint))?;

    let mut sky = Picture::new(Size::new(1100, 700));
    planets::nebula(&mut sky);
    let encoder = jpeg_encoder::Encoder::new_file(path("sky.jpg"), 88)?;
    Ok(encoder.encode(&render(&sky), 1100, 700, jpeg_encoder::ColorType::Rgb)?)
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(name)
}

fn render(picture: &Picture) -> Vec<u8> {
    let mut canvas = Canvas::new(picture.size().width, picture.size().height);
    Renderer::new().render(picture, &mut canvas);
    canvas.to_rgb()
}

/// A canvas has no alpha, so each sheet is painted on black and on white: the difference is what shows
/// through.
fn save_sheet(name: &str, side: u16, frames: u16, paint: Painter) -> Saved {
    let size = Size::new(side * frames, side);
    let side = i32::from(side);
    let [on_black, on_white] = [Color::BLACK, Color::WHITE].map(|background| {
        let mut picture = Picture::new(size);
        picture.set_background(background);
        for frame in 0..frames.into() {
            let area = Rect::new(frame * side, 0, side, side);
            picture.enter_viewport(Viewport::looking_at(
                area,
                vec2(0, 0),
                Fx::ratio(side.into(), 200),
            ));
            paint(&mut picture, frame);
            if name.starts_with("planets/") {
                picture.ring(vec2(0, 0), Fx::lit("149.5"), Fx::lit("100"), background);
            }
        }
        render(&picture)
    });
    let pixel = |(black, white): (&[u8], &[u8])| {
        let alpha = 255 - u32::from(white[1].saturating_sub(black[1]));
        let straight = |at: usize| (u32::from(black[at]) * 255 / alpha.max(1)).min(255) as u8;
        [straight(0), straight(1), straight(2), alpha as u8]
    };
    let pixels: Vec<u8> = on_black.chunks(3).zip(on_white.chunks(3)).flat_map(pixel).collect();
    let mut encoder = png::Encoder::new(
        std::fs::File::create(path(name))?,
        size.width.into(),
        size.height.into(),
    );
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    Ok(encoder.write_header()?.write_image_data(&pixels)?)
}
