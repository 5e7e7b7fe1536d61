//! What must not change a picture's pixels: the threads, the processor, and where the bands begin.

use dacapo_sim::picture::{self, Crop, Size, Texel, TextStyle};
use dacapo_sim::space::{Perspective, Pose, Sphere, Vec3};
use dacapo_sim::{Angle, Asset, Circle, Color, Rng, Tick, Vec2, fx};
use fearless_simd::Simd;

use super::*;

const SIZE: Size = Size::new(300, 200);

fn upside_down(texel: &Texel<'_>) -> Option<Color> {
    Some((texel.under)(texel.x, -texel.y).alpha(200))
}

/// A sprite of random colours, some of them clear.
fn noise() -> (picture::Sprite, Atlas) {
    let mut rng = Rng::new(7);
    let texels: Vec<_> = (0..40 * 24).flat_map(|_| rng.next_u32().to_le_bytes()).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 40, 24);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&texels).unwrap();
    let crop = Crop { x: 0, y: 0, width: 40, height: 24 };
    let sprite = picture::Sprite { sheet: Asset::new("noise.png", &file), crop };
    let atlas = Atlas::pack([(&sprite, &Image::decode(&file).unwrap())]);
    (sprite, atlas)
}

/// Every kind of item, at many sizes, of which some reach past the edges.
fn jumble(seed: u64, sprite: &picture::Sprite) -> Picture {
    let mut rng = Rng::new(seed);
    let mut picture = Picture::new(SIZE);
    for kind in (0..13).cycle().take(65) {
        let mut point = || Vec2::new(rng.unit() * 340 - fx(20), rng.unit() * 240 - fx(20));
        let [at, to, corner] = [point(), point(), point()];
        let size = rng.unit() * rng.unit() * 70;
        let width = rng.unit() * rng.unit() * 30;
        let angle = Angle::from_turns(rng.unit());
        let color = Color::hex(rng.next_u32()).alpha([255, 120][rng.below(2) as usize]);
        let reach = Vec2::new(size, width);
        picture.set_filter([Filter::Smooth, Filter::Nearest][rng.below(2) as usize]);
        let item = match kind {
            0 => picture.disc(at, size, color),
            1 => picture.glow(at, size, color),
            2 => picture.ring(at, size, width, color),
            3 => picture.arc(Circle::new(at, size), width, angle, rng.unit(), color),
            4 => picture.line(at, to, width, color),
            5 => picture.rect(dacapo_sim::Rect::around(at, reach), color),
            6 => picture.rounded_rect(dacapo_sim::Rect::around(at, reach), size / 4, color),
            7 => picture.polygon(&[at, to, corner, at + reach], color),
            8 => picture.sprite(sprite, at, reach, angle),
            9 => picture.sprite(sprite, at, reach, Angle::ZERO),
            10 => picture.sprite(sprite, at, -reach, Angle::QUARTER),
            11 => picture.text(at, TextStyle::center(size.floor()), color, "Sphinx"),
            _ => picture.effect(Circle::new(at, size), upside_down, Tick::ZERO),
        };
        if rng.below(4) == 0 {
            item.additive();
        }
    }
    let mut point = || Vec3::new(rng.unit() * 8 - fx(4), rng.unit() * 6 - fx(3), rng.unit() * 4);
    let eye = Vec3::new(fx(3), fx(4), fx(-9));
    let mut space = picture.space(Perspective::new(eye, Vec3::ZERO, SIZE.rect().center(), fx(200)));
    space.cuboid(Pose::at(point()), Vec3::new(fx(2), fx(1), fx(1)), Color::hex(0xcc8844));
    space.sphere(Sphere::new(point(), fx(2)), Color::hex(0x4488cc));
    space.line(point(), point(), fx(3), Color::WHITE);
    picture
}

fn painted(
    picture: &Picture,
    atlas: &Atlas,
    threads: usize,
    level: Level,
    size: (u16, u16),
) -> Canvas {
    let painters = Painters::new(threads.try_into().unwrap(), level);
    let mut renderer = Renderer { painters, atlas: atlas.clone(), ..Renderer::new() };
    let mut canvas = Canvas::new(size.0, size.1);
    renderer.render(picture, &mut canvas);
    canvas
}

#[test]
fn any_number_of_threads_paints_the_same_pixels() {
    let (sprite, atlas) = noise();
    for seed in 0..4 {
        let picture = jumble(seed, &sprite);
        let alone = painted(&picture, &atlas, 1, Level::new(), (1300, 800));
        for threads in [2, 3, 8] {
            let shared = painted(&picture, &atlas, threads, Level::new(), (1300, 800));
            assert!(shared == alone, "seed {seed}, on {threads} threads");
        }
    }
}

#[test]
fn vectors_of_every_width_paint_the_same_pixels() {
    let mut levels = vec![Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Simd::level));
    let (sprite, atlas) = noise();
    for seed in 0..40 {
        let picture = jumble(seed, &sprite);
        let narrowest = painted(&picture, &atlas, 1, Level::baseline(), (451, 307));
        for &level in &levels {
            let wider = painted(&picture, &atlas, 1, level, (451, 307));
            assert!(wider == narrowest, "seed {seed}, with {level:?}");
        }
    }
}

#[test]
fn no_seam_shows_between_bands() {
    // A taller canvas has a bar above the picture, which is then cut into bands at other rows.
    const BAR: usize = 11;
    let (sprite, atlas) = noise();
    for seed in 0..40 {
        let picture = jumble(seed, &sprite);
        let plain = painted(&picture, &atlas, 1, Level::new(), (300, 200)).to_rgb();
        let lowered = painted(&picture, &atlas, 1, Level::new(), (300, 222)).to_rgb();
        let channels = plain.iter().zip(&lowered[3 * 300 * BAR..]);
        // Lower down, floats round differently, and so a few pixels take another texel.
        let unlike = channels.filter(|&(&a, &b)| a.abs_diff(b) > 3).count();
        assert!(unlike < 30, "seed {seed}: {unlike} channels differ");
    }
}
