use std::fs;
use std::path::PathBuf;

use dacapo_media::{Atlas, Canvas, Image, ImageError, Renderer};
use dacapo_sim::picture::{Crop, Shape, Size, Sprite, Texel};
use dacapo_sim::{Angle, Asset, Circle, Color, Fx, Picture, Rect, Tick, Vec2, fx, vec2};
use sha2::{Digest, Sha256};

pub fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<_> = (0..width * height).flat_map(|at| color(at % width, at / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// Packs each 32 by 32 square of a sheet that is 96 wide, and draws the middle one.
fn drawn(file: &[u8], half_size: Vec2, angle: Angle) -> Canvas {
    let sheet = Asset::new("a.png", file);
    let image = Image::decode(file).unwrap();
    let crop = |at: u16| Crop { x: at % 3 * 32, y: at / 3 * 32, width: 32, height: 32 };
    let sprites: Vec<_> =
        (0..9).map(|at| Sprite { sheet: sheet.clone(), crop: crop(at) }).collect();
    let mut renderer = Renderer::new();
    let mut picture = Picture::new(Size::new(100, 100));
    renderer.set_atlas(Atlas::pack(sprites.iter().map(|sprite| (sprite, &image))));
    picture.sprite(&sprites[4], vec2(50, 50), half_size, angle);
    let mut canvas = Canvas::new(100, 100);
    renderer.render(&picture, &mut canvas);
    canvas
}

#[test]
fn no_neighbour_bleeds_into_a_sprite_at_any_size_or_angle() {
    let file =
        png(96, 96, |x, y| if (x / 32, y / 32) == (1, 1) { [0, 0, 255] } else { [255, 0, 0] });
    for (half, degrees) in ["4.2", "7", "16", "33.7"].into_iter().zip([0, 17, 45, 200]) {
        let half = Fx::lit(half);
        let canvas = drawn(&file, Vec2::new(half, half), Angle::degrees(degrees));
        assert!(canvas.pixels().iter().all(|pixel| pixel >> 8 == 0));
        let area = fx(canvas.pixels().iter().sum::<u32>() as i32) / 255;
        // It covers whole pixels, so that tiles leave no seam.
        assert!((area.sqrt() - half * 2).abs() <= Fx::lit("1.1"), "{half}: {area}");
    }
}

#[test]
fn a_sprite_turns_clockwise_mirrors_and_is_filtered_when_small() {
    let right_half = png(96, 96, |x, _| [0, 0, if x < 48 { 0 } else { 255 }]);
    let lit = |half_size, angle| {
        let canvas = drawn(&right_half, half_size, angle);
        [(70, 40), (30, 60), (30, 40)].map(|(x, y)| canvas.pixel(x, y) == Some(255))
    };
    assert_eq!(lit(vec2(32, 32), Angle::ZERO), [true, false, false]);
    assert_eq!(lit(vec2(32, 32), Angle::QUARTER), [false, true, false]);
    assert_eq!(lit(vec2(-32, 32), Angle::ZERO), [false, true, true]);

    let chequers = png(96, 96, |x, y| [0, 0, 255 * ((x + y) % 2) as u8]);
    assert_eq!(drawn(&chequers, vec2(5, 5), Angle::degrees(9)).pixel(50, 50), Some(128));
}

#[test]
fn an_effect_reads_what_was_under_it_and_keeps_to_its_circle() {
    fn mirror(texel: &Texel<'_>) -> Option<Color> {
        Some((texel.under)(-texel.x, texel.y))
    }
    let mut picture = Picture::new(Size::new(100, 100));
    let mut canvas = Canvas::new(100, 100);
    picture.rect(Rect::new(0, 0, 50, 100), Color::WHITE);
    picture.effect(Circle::new(vec2(50, 50), fx(20)), mirror, Tick::ZERO);
    Renderer::new().render(&picture, &mut canvas);
    let is_white = [25, 35, 65, 75].map(|x| canvas.pixel(x, 50) == Some(0xffffff));
    assert_eq!(is_white, [true, false, true, false]);
}

#[test]
fn what_cannot_be_shown_says_why() {
    let wide = png(4097, 1, |_, _| [0; 3]);
    assert_eq!(Image::decode(&wide[..60]), Err(ImageError::TooLarge(4097, 1)));
    assert_eq!(Image::decode(b"GIF89a"), Err(ImageError::NotAnImage));
    let whole = png(8, 8, |x, y| [x as u8, y as u8, 0]);
    assert!(matches!(Image::decode(&whole[..50]), Err(ImageError::Damaged(_))));
}

#[test]
#[ignore = "needs DACAPO_TEST_DATA"]
fn every_public_image_decodes_to_its_expected_pixels() {
    let folder = PathBuf::from(std::env::var_os("DACAPO_TEST_DATA").unwrap()).join("png");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 100);
    for row in rows {
        let image = Image::decode(&fs::read(folder.join(row[0])).unwrap()).expect(row[0]);
        let hash = format!("{:x}", Sha256::digest(image.pixels().as_flattened()));
        assert_eq!((&*image.size().width.to_string(), &*hash), (row[1], row[6]), "{}", row[0]);
    }
}

#[test]
fn a_host_that_walks_a_picture_finds_each_sprite_in_the_atlas_with_its_own_pixels() {
    let file = png(4, 2, |x, y| [x as u8, y as u8, 200]);
    let image = Image::decode(&file).unwrap();
    let crop = Crop { x: 1, y: 1, width: 2, height: 1 };
    let sprite = Sprite { sheet: Asset::new("a.png", &file), crop };
    let mut picture = Picture::new(Size::new(100, 100));
    picture.set_layer(1);
    picture.sprite(&sprite, vec2(50, 50), vec2(8, 4), Angle::ZERO);
    picture.set_layer(0);
    picture.disc(vec2(50, 50), fx(9), Color::WHITE);

    let shapes: Vec<_> = picture.in_drawing_order().map(|item| &item.shape).collect();
    let [Shape::Disc(_), Shape::Sprite { sprite: id, .. }] = shapes[..] else {
        panic!("the lower layer must come first: {shapes:?}");
    };
    let textures: Vec<_> = Atlas::pack([(&sprite, &image)]).textures().collect();
    assert_eq!(textures, [(*id, Size::new(2, 1), vec![1, 1, 200, 255, 2, 1, 200, 255])]);
}
