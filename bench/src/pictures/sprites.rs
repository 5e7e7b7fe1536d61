//! Clear 1920 by 1080, and draw 10,000 blended sprites of 32 by 32, with a smooth filter.

use std::thread;

use dacapo_media::{Atlas, Canvas, Image, Renderer};
use dacapo_sim::picture::{Crop, Shape, Sprite};
use dacapo_sim::{Angle, Asset, Fx, Picture, Rng, Vec2, vec2};
use tiny_skia::{FilterQuality, Pixmap, PixmapMut, PixmapPaint, Transform};

use super::vello::{Vello, radians};
use super::{FULL_HD, assert_alike, threads};
use crate::race::{Race, Side, real};

const COUNT: usize = 10_000;
const SIDE: u16 = 32;
/// How far a turned sprite can reach from its middle.
const REACH: f32 = 23.0;

/// tiny-skia has no threads of its own, so it is called on several, each with a band of the canvas.
/// It takes the nearest texel of a sprite that is neither turned nor scaled, whatever it is asked.
struct Skia {
    sprite: Pixmap,
    pixels: Vec<u8>,
}

pub fn races() -> Vec<Race> {
    let upright = both(["vello_cpu, upright", "tiny-skia, upright"], false);
    let turned = both(["vello_cpu, turned", "tiny-skia, turned"], true);
    upright.into_iter().chain(turned).collect()
}

fn both([vello_name, skia_name]: [&'static str; 2], is_turned: bool) -> [Race; 2] {
    let (sprite, atlas) = ball();
    let picture = &*Box::leak(Box::new(scatter(&sprite, is_turned)));
    let mut vello = Vello::new(FULL_HD, &atlas, threads().get());
    let mut skia = Skia::new(&atlas);
    vello.render(picture);
    skia.render(picture);
    let ours = |theirs: &[u8]| {
        let mut renderer = Renderer::new();
        let mut canvas = Canvas::new(FULL_HD.width, FULL_HD.height);
        renderer.set_atlas(atlas.clone());
        renderer.set_threads(threads());
        renderer.render(picture, &mut canvas);
        assert_alike(&canvas, theirs, 3.5);
        Side::new(2, move || renderer.render(picture, &mut canvas))
    };
    [
        Race {
            peer: vello_name,
            ours: ours(vello.pixmap.data_as_u8_slice()),
            theirs: Side::new(2, move || vello.render(picture)),
        },
        Race {
            peer: skia_name,
            ours: ours(&skia.pixels),
            theirs: Side::new(1, move || skia.render(picture)),
        },
    ]
}

/// A sprite whose colour changes across it, and which grows clearer toward its corners.
fn ball() -> (Sprite, Atlas) {
    let texel = |index: u16| {
        let [x, y] = [index % SIDE, index / SIDE].map(|along| i32::from(2 * along + 1) - 32);
        [128 + 4 * x, 128 + 4 * y, 200, (230 - (x * x + y * y) / 8).max(0)].map(|it| it as u8)
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE.into(), SIDE.into());
    encoder.set_color(png::ColorType::Rgba);
    let texels: Vec<_> = (0..SIDE * SIDE).flat_map(texel).collect();
    encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(&texels))
        .expect("it is in memory");
    let crop = Crop { x: 0, y: 0, width: SIDE, height: SIDE };
    let sprite = Sprite { sheet: Asset::new("ball.png", &file), crop };
    let atlas = Atlas::pack([(&sprite, &Image::decode(&file).expect("it is a PNG"))]);
    (sprite, atlas)
}

fn scatter(sprite: &Sprite, is_turned: bool) -> Picture {
    let mut rng = Rng::new(1);
    let mut picture = Picture::new(FULL_HD);
    let half_size = vec2(SIDE.into(), SIDE.into()) / 2;
    for _ in 0..COUNT {
        let center = Vec2::new(rng.unit() * 1920, rng.unit() * 1080);
        let angle = Angle::from_turns(if is_turned { rng.unit() } else { Fx::ZERO });
        picture.sprite(sprite, center, half_size, angle);
    }
    picture
}

impl Skia {
    const ROW_BYTES: usize = 4 * FULL_HD.width as usize;

    fn new(atlas: &Atlas) -> Self {
        let mut sprite = Pixmap::new(SIDE.into(), SIDE.into()).expect("it has an area");
        atlas.textures().for_each(|(_, _, bytes)| sprite.data_mut().copy_from_slice(&bytes));
        Self { sprite, pixels: vec![0; Self::ROW_BYTES * usize::from(FULL_HD.height)] }
    }

    fn render(&mut self, picture: &Picture) {
        let rows = usize::from(FULL_HD.height).div_ceil(threads().get());
        let sprite = &self.sprite;
        thread::scope(|scope| {
            for (number, band) in self.pixels.chunks_mut(rows * Self::ROW_BYTES).enumerate() {
                scope.spawn(move || Self::draw_band(picture, sprite, band, number * rows));
            }
        });
    }

    fn draw_band(picture: &Picture, sprite: &Pixmap, bytes: &mut [u8], top: usize) {
        let rows = (bytes.len() / Self::ROW_BYTES) as u32;
        let mut band = PixmapMut::from_bytes(bytes, FULL_HD.width.into(), rows).expect("it fits");
        band.fill(tiny_skia::Color::BLACK);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        let in_sight = -REACH..rows as f32 + REACH;
        let corner = -i32::from(SIDE) / 2;
        for item in picture.items() {
            let Shape::Sprite { center, angle, .. } = item.shape else { continue };
            let [x, y] = [real(center.x), real(center.y) - top as f32];
            if in_sight.contains(&y) {
                let turned = Transform::from_rotate(radians(angle).to_degrees() as f32);
                let place = turned.post_translate(x, y);
                band.draw_pixmap(corner, corner, sprite.as_ref(), &paint, place, None);
            }
        }
    }
}
