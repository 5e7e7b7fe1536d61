//! Photos as people own them.

use dacapo_media::{Atlas, Canvas, Image, ImageHeader, Renderer};
use dacapo_sim::picture::{Crop, Size, Sprite};
use dacapo_sim::{Angle, Asset, Picture, vec2};

use crate::signal::sample;

/// Red (`r`), blue (`b`) or black (`.`).
fn letter([red, _, blue]: [u8; 3]) -> char {
    match (red > 128, blue > 128) {
        (true, _) => 'r',
        (_, true) => 'b',
        _ => '.',
    }
}

/// The colours of the two upper quarters, and then of the two lower ones.
fn quarters(image: &Image) -> String {
    let (width, height) = (usize::from(image.size().width), usize::from(image.size().height));
    let middle = |(x, y): (usize, usize)| image.pixels()[y * height / 4 * width + x * width / 4];
    [(1, 1), (3, 1), (1, 3), (3, 3)]
        .map(middle)
        .map(|[r, g, b, _]| letter([r, g, b]))
        .iter()
        .collect()
}

fn with_orientation(code: u8) -> Vec<u8> {
    let file = sample("quarters.jpg");
    let tiff = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [&file[..2], b"\xff\xe1\0\x22Exif\0\0", tiff, &[code, 0, 0, 0, 0, 0, 0], &file[2..]].concat()
}

#[test]
fn a_photo_is_turned_as_its_tag_asks() {
    let expected = ["r..b", "r..b", ".rb.", "b..r", ".br.", "r..b", ".rb.", "b..r", ".br.", "r..b"];
    for (code, expected) in (0..).zip(expected) {
        let file = with_orientation(code);
        let size = if (5..=8).contains(&code) { Size::new(16, 32) } else { Size::new(32, 16) };
        let image = Image::decode(&file).unwrap();
        assert_eq!((quarters(&image), image.size()), (expected.into(), size), "{code}");
        assert_eq!(ImageHeader::read(&file).unwrap().size(), size);
    }
}

#[test]
fn a_crop_that_fits_a_photo_only_on_its_side_is_cut_that_way() {
    let file = with_orientation(6);
    let drawn = |width, height| {
        let sprite =
            Sprite { sheet: Asset::new("a", &file), crop: Crop { x: 0, y: 0, width, height } };
        let mut renderer = Renderer::new();
        let mut picture = Picture::new(Size::new(40, 40));
        renderer.set_atlas(Atlas::pack([(&sprite, &Image::decode(&file).unwrap())]));
        picture.sprite(&sprite, vec2(20, 20), vec2(20, 20), Angle::ZERO);
        let mut canvas = Canvas::new(40, 40);
        renderer.render(&picture, &mut canvas);
        let pixels =
            [(10, 10), (30, 10), (10, 30), (30, 30)].map(|(x, y)| canvas.pixel(x, y).unwrap());
        pixels.map(u32::to_be_bytes).map(|[_, rgb @ ..]| letter(rgb)).iter().collect::<String>()
    };
    assert_eq!([drawn(16, 32), drawn(32, 16)], [".rb.", "r..b"]);
}

#[test]
fn stray_bytes_and_a_missing_end_change_no_pixel() {
    let file = sample("quarters.jpg");
    let clean = Image::decode(&file).unwrap();
    assert!(!clean.is_flawed());
    let tables = file.windows(2).position(|marker| marker == b"\xff\xc4").unwrap();
    let (no_end, end) = file.split_at(file.len() - 2);
    for (name, odd) in [
        ("between markers", [&file[..tables], b"stray bytes", &file[tables..]].concat()),
        ("before the end", [no_end, b"stray", end].concat()),
        ("after the end", [&file[..], b"stray"].concat()),
        ("no end", no_end.into()),
    ] {
        assert!(Image::decode(&odd).unwrap().pixels() == clean.pixels(), "{name}");
    }
    assert!(Image::decode(&file[..file.len() - 12]).unwrap().is_flawed());
}

#[test]
fn an_atlas_has_room_for_three_of_the_largest_sprites() {
    let file = sample("quarters.jpg");
    let mut atlas = Atlas::default();
    let has_room = [0, 1, 2, 3].map(|x| {
        let crop = Crop { x, y: 0, width: 4096, height: 4096 };
        let sprite = Sprite { sheet: Asset::new("a", &file), crop };
        atlas.add(&sprite, &Image::decode(&file).unwrap());
        atlas.has_room(&sprite)
    });
    assert_eq!(has_room, [true, true, true, false]);
}
