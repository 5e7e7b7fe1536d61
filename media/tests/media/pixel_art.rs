//! Tiles that abut, whole-number scaling, nine-slices and Aseprite files.

use std::collections::BTreeSet;

use dacapo_media::{Atlas, Canvas, Image, Renderer};
use dacapo_sim::picture::{
    Aseprite, AsepriteOutline, Crop, Filter, NineSlice, Scaling, Size, Sprite,
};
use dacapo_sim::{Angle, Asset, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use crate::sprites::png;

const ART: &[u8] = include_bytes!("../../../examples/slimes/assets/art.aseprite");
const RED: Color = Color::hex(0xff0000);

fn painted(
    file: &[u8],
    sprites: &[Sprite],
    picture: &Picture,
    (width, height): (u16, u16),
) -> Canvas {
    let image = Image::decode(file).unwrap();
    let mut renderer = Renderer::new();
    let mut canvas = Canvas::new(width, height);
    renderer.set_atlas(Atlas::pack(sprites.iter().map(|sprite| (sprite, &image))));
    renderer.render(picture, &mut canvas);
    canvas
}

fn square(file: &[u8], x: u16, side: u16) -> Sprite {
    Sprite { sheet: Asset::new("a.png", file), crop: Crop { x, y: 0, width: side, height: side } }
}

/// Two tiles of two colours each, on a red background. The tiles have no red.
fn checkerboard(filter: Filter, offset: Vec2, side: u16) -> BTreeSet<u32> {
    let file = png(16, 8, |x, y| [0, 100 * (x / 8) as u8 + 50, 200 * ((x + y) % 2) as u8]);
    let tiles = [0, 8].map(|x| square(&file, x, 8));
    let mut picture = Picture::new(Size::new(48, 48));
    picture.set_background(RED);
    picture.set_filter(filter);
    for at in 0..64 {
        let (column, row) = (at % 8, at / 8);
        let center = vec2(8 * column - 4, 8 * row - 4) + offset;
        picture.sprite(&tiles[(column + row) as usize % 2], center, vec2(4, 4), Angle::ZERO);
    }
    painted(&file, &tiles, &picture, (side, side)).pixels().iter().copied().collect()
}

#[test]
fn a_checkerboard_at_scales_1_and_2_5_and_7_shows_no_background_and_nearest_no_other_colour() {
    let offsets = [("0", "0"), ("0.5", "0.5"), ("0.3", "-1.2")]
        .map(|(x, y)| Vec2::new(Fx::lit(x), Fx::lit(y)));
    for (side, offset) in
        [48, 120, 336, 31].into_iter().flat_map(|side| offsets.map(|it| (side, it)))
    {
        let smooth = checkerboard(Filter::Smooth, offset, side);
        assert!(smooth.iter().all(|pixel| pixel >> 16 == 0), "{side} {offset:?}");
        if side >= 48 {
            let own = BTreeSet::from([0x3200, 0x32c8, 0x9600, 0x96c8]);
            assert_eq!(checkerboard(Filter::Nearest, offset, side), own, "{side} {offset:?}");
        }
    }
}

#[test]
fn whole_scaling_leaves_a_border_and_gives_each_pixel_the_same_size() {
    let file = png(8, 8, |x, _| [0, 255, 255 * (x % 2) as u8]);
    let stripes = [square(&file, 0, 8)];
    let mut picture = Picture::new(Size::new(8, 8));
    picture.set_scaling(Scaling::Whole);
    picture.set_filter(Filter::Nearest);
    picture.sprite(&stripes[0], vec2(4, 4), vec2(4, 4), Angle::ZERO);
    let canvas = painted(&file, &stripes, &picture, (40, 30));
    let runs: Vec<_> =
        canvas.pixels()[15 * 40..][..40].chunk_by(PartialEq::eq).map(<[u32]>::len).collect();
    assert_eq!(runs, [8, 3, 3, 3, 3, 3, 3, 3, 3, 8]);
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let part = |at: u32| {
        if at < 2 {
            50
        } else if at < 4 {
            100
        } else {
            150
        }
    };
    let file = png(6, 6, |x, y| [0, part(x), part(y)]);
    let panel = NineSlice::new(square(&file, 0, 6), 2);
    let mut picture = Picture::new(Size::new(40, 20));
    picture.set_filter(Filter::Nearest);
    picture.nine_slice(&panel, Rect::new(0, 0, 40, 20), fx(3), Color::WHITE);
    let canvas = painted(&file, &panel.sprites(), &picture, (40, 20));
    let runs = |y: usize| {
        let row = canvas.pixels()[y * 40..][..40].chunk_by(PartialEq::eq);
        row.map(|run| (run[0], run.len())).collect::<Vec<_>>()
    };
    assert_eq!(runs(5), [(0x3232, 6), (0x6432, 28), (0x9632, 6)]);
    assert_eq!(runs(6), [(0x3264, 6), (0x6464, 28), (0x9664, 6)]);
    assert_eq!(runs(14), [(0x3296, 6), (0x6496, 28), (0x9696, 6)]);
}

#[test]
fn an_aseprite_tag_plays_in_its_direction_with_the_time_of_each_frame() {
    let art = Aseprite::read("art.aseprite", ART).unwrap();
    let slime = art.tag("slime").unwrap();
    let frames: Vec<_> = (0..33).map(|tick| slime.looped(tick).unwrap().crop.x / 16).collect();
    let runs: Vec<_> = frames.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
    // They take 220, 80 and 160 ms, and go back and forth.
    assert_eq!(runs, [(8, 14), (9, 4), (10, 10), (9, 5)]);
    assert!(slime.once(slime.length_ticks()).is_none() && art.tag("Slime").is_none());

    let heart = art.tag("heart").unwrap().once(0).unwrap();
    let mut picture = Picture::new(Size::new(16, 16));
    picture.sprite(heart, vec2(8, 8), vec2(8, 8), Angle::ZERO);
    let canvas = painted(ART, &art.sprites(), &picture, (16, 16));
    assert_eq!(
        [(0, 0), (5, 6), (7, 8)].map(|(x, y)| canvas.pixel(x, y).unwrap()),
        [0, 0xf6f1e3, 0xf0566a]
    );
}

#[test]
fn an_aseprite_file_that_is_cut_is_refused_and_no_damaged_byte_panics() {
    const TAGS_CHUNK: u16 = 0x2018;
    let outline = AsepriteOutline::read(ART).unwrap();
    let tags = outline.chunks.iter().find(|chunk| chunk.kind == TAGS_CHUNK).unwrap();
    let in_tags = tags.offset..tags.offset + tags.body.len();
    for at in (0..ART.len()).step_by(7) {
        assert!(Aseprite::read("a", &ART[..at]).is_err() && Image::decode(&ART[..at]).is_err());
        let mut damaged = ART.to_vec();
        damaged[at] ^= 0x81;
        // Only the tags can be wrong in a file whose pixels are whole.
        let has_only_pixels =
            Aseprite::read("a", &damaged).is_err() && Image::decode(&damaged).is_ok();
        assert!(!has_only_pixels || in_tags.contains(&at), "{at}");
    }
}
