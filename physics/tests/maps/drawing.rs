//! What a map draws, and how much. `rasterizer` compares the pixels with Tiled's.

use dacapo_physics::tiles::TileMap;
use dacapo_sim::picture::{Item, Shape, Size};
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Tick, Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::folder::{
    ACROSS, BLOCK, DIAGONAL, DOWN, FLOWER, Folder, SAMPLE, WATER, layer, map, png,
};

const VIEW: Rect = Rect::new(0, 0, 32, 32);

fn drawn(draw: impl FnOnce(&mut Picture)) -> Vec<Item> {
    let mut picture = Picture::new(Size::new(32, 32));
    draw(&mut picture);
    picture.items().to_vec()
}

fn items(map: &TileMap, visible: Rect) -> Vec<Item> {
    drawn(|picture| map.draw(picture, visible, Tick(0)))
}

/// What a sprite covers, if it is upright or turned by quarters.
fn covered(item: &Item) -> Rect {
    let Shape::Sprite { center, half_size, angle, .. } = item.shape else { panic!("no sprite") };
    let Vec2 { x, y } = half_size.rotated(angle);
    Rect::around(center, Vec2::new(x.abs(), y.abs()))
}

fn corners(map: &TileMap, visible: Rect) -> Vec<Vec2> {
    items(map, visible).iter().map(|item| covered(item).min).collect()
}

#[test]
fn a_tile_is_flipped_diagonally_first_and_then_across_and_down() {
    let folder = Folder::new();
    for flips in (0..8).map(|flips| flips << 29) {
        let map = folder.read(map("", &layer("", &[[BLOCK | flips]])));
        let canvas = folder.paint(&map, Rect::new(0, 0, 8, 8), Tick(0), Color::BLACK);
        for (at, pixel) in (0..).zip(canvas.pixels()) {
            let x = if flips & ACROSS != 0 { 7 - at % 8 } else { at % 8 };
            let y = if flips & DOWN != 0 { 7 - at / 8 } else { at / 8 };
            let (x, y) = if flips & DIAGONAL != 0 { (y, x) } else { (x, y) };
            assert_eq!(*pixel, u32::from_be_bytes([0, 8 * x, 16 * y, 200]), "{flips:x}");
        }
    }
}

#[test]
fn an_animation_follows_the_tick_and_all_of_its_frames_are_listed() {
    let folder = Folder::new();
    let map = folder.read(map("", &layer("", &[[WATER]])));
    let red_at = |tick| folder.paint(&map, VIEW, Tick(tick), Color::BLACK).pixels()[0] >> 16;
    assert_eq!([0, 5, 6, 8, 9, u32::MAX].map(red_at), [64, 64, 128, 128, 64, 64]);
}

#[test]
fn a_transparent_colour_is_left_out() {
    let is_clear = |x: u32, y: u32| (x * x + y).is_multiple_of(3);
    let image = png(8, 8, |x, y| if is_clear(x, y) { [255, 0, 255, 255] } else { [255; 4] });
    let folder = Folder::new().with("a.png", image);
    let map =
        folder.read(map("", r#"<imagelayer><image source="a.png" trans="ff00ff"/></imagelayer>"#));
    let canvas = folder.paint(&map, Rect::new(0, 0, 8, 8), Tick(0), Color::BLACK);
    let wanted = (0..64).map(|at| if is_clear(at % 8, at / 8) { 0 } else { 0xffffff });
    assert_eq!(canvas.pixels(), wanted.collect::<Vec<_>>());
}

#[test]
fn a_group_moves_tints_fades_and_hides_its_layers() {
    let read = |group: &str| {
        let inner = layer(r##"offsetx="2" opacity="0.5" tintcolor="#80ff80""##, &[[BLOCK]]);
        items(&Folder::new().read(map("", &format!("<group {group}>{inner}</group>"))), VIEW)
    };
    let item = &read(r##"offsetx="1" offsety="5" opacity="0.5" tintcolor="#ff8080""##)[0];
    assert_eq!((covered(item).min, item.color), (vec2(3, 5), Color::hex(0x808040).alpha(64)));
    assert_eq!(read(r#"visible="0""#), []);
}

#[test]
fn parallax_follows_the_middle_of_the_view_from_the_parallax_origin() {
    let tiles = layer(r#"parallaxx="0.5" parallaxy="0""#, &[[BLOCK]]);
    let objects =
        r#"<objectgroup parallaxx="0.5" parallaxy="0"><object gid="1" y="8"/></objectgroup>"#;
    let body = format!(r#"<group parallaxx="0.5">{tiles}{objects}</group>"#);
    let map = Folder::new().read(map(r#"parallaxoriginx="16" parallaxoriginy="16""#, &body));
    assert_eq!(corners(&map, VIEW), [vec2(0, 0); 2]);
    assert_eq!(corners(&map, VIEW.moved(vec2(16, 900))), [vec2(12, 900); 2]);
}

#[test]
fn a_repeating_image_fills_the_view_however_far_away() {
    let body = r#"<imagelayer offsetx="4" repeatx="1"><image source="tiles.png"/></imagelayer>"#;
    let map = Folder::new().read(map("", body));
    assert_eq!(corners(&map, VIEW.moved(vec2(-64_000, 0))), [vec2(-64_028, 0), vec2(-63_996, 0)]);
    assert_eq!(corners(&map, VIEW.moved(vec2(0, 16))), []);
}

#[test]
fn the_render_order_says_which_tile_is_first() {
    let first_two = |order| {
        let text = map(&format!(r#"renderorder="{order}""#), &layer("", &[[BLOCK, 0, BLOCK]; 2]));
        corners(&Folder::new().read(text), VIEW)[..2].to_vec()
    };
    assert_eq!(first_two("right-down"), [vec2(0, 0), vec2(16, 0)]);
    assert_eq!(first_two("right-up"), [vec2(0, 8), vec2(16, 8)]);
    assert_eq!(first_two("left-down"), [vec2(16, 0), vec2(0, 0)]);
    assert_eq!(first_two("left-up"), [vec2(16, 8), vec2(0, 8)]);
}

#[test]
fn objects_are_drawn_from_the_top_down_unless_their_layer_keeps_its_order() {
    let with = |order| {
        let objects = r#"<object gid="1" y="20"/><object gid="1" y="10"/><object y="15"/>"#;
        let body = format!(r#"<objectgroup draworder="{order}">{objects}</objectgroup>"#);
        corners(&Folder::new().read(map("", &body)), VIEW)
    };
    assert_eq!(with("topdown"), [vec2(0, 2), vec2(0, 12)]);
    assert_eq!(with("index"), [vec2(0, 12), vec2(0, 2)]);
}

#[test]
fn the_layers_one_by_one_are_the_map_and_a_tile_can_be_drawn_as_its_object_is() {
    let map = Folder::new().read(SAMPLE);
    let all = Rect::new(0, 0, 32, 200);
    let layers = drawn(|picture| {
        map.layers().iter().for_each(|layer| map.draw_layer(layer, picture, all, Tick(0)));
    });
    assert_eq!(layers, items(&map, all));

    let object = map.objects().last().unwrap();
    let tile = drawn(|picture| {
        let placed = object.tile().unwrap();
        map.draw_tile(placed, picture, object.center(), object.size() / 2, Angle::ZERO, Tick(0));
    });
    assert_eq!(tile, layers[layers.len() - 1..]);
}

#[test]
fn a_large_map_draws_only_what_is_in_view() {
    let objects = (0..2500)
        .map(|at| format!(r#"<object gid="1" x="{}" y="{}"/>"#, at % 50 * 40, at / 50 * 40));
    let objects = format!("<objectgroup>{}</objectgroup>", objects.collect::<String>());
    let map = Folder::new().read(map("", &(layer("", &[[FLOWER; 256]; 256]) + &objects)));
    let visible = VIEW.moved(vec2(1000, 984));
    assert_eq!(items(&map, visible).len(), 16 + 1);

    // The objects that are looked at are collected first, at eight bytes each.
    let mut picture = Picture::new(Size::new(32, 32));
    let objects = &map.layers()[1];
    let used =
        allocation_counter::measure(|| map.draw_layer(objects, &mut picture, visible, Tick(0)));
    assert!(used.bytes_max < 1000, "{used:?}");
}

#[test]
fn one_call_covers_the_view_only_so_often_and_draws_only_so_many_sprites() {
    let pile = r#"<object gid="1" y="32" width="32" height="32"/>"#.repeat(1000);
    let pile = Folder::new().read(map("", &format!("<objectgroup>{pile}</objectgroup>")));
    assert_eq!(items(&pile, VIEW).len(), 512);

    let body = r#"<imagelayer repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>"#;
    let endless = Folder::new().read(map("", body));
    assert_eq!(items(&endless, Rect::new(0, 0, i32::MAX, i32::MAX)).len(), 500_000);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_view_has_just_those_sprites_of_the_whole_map_that_overlap_it(
        rows in vec(vec((0..12_u32, 0..8_u32).prop_map(|(tile, flips)| tile | flips << 29), 6), 6),
        objects in vec((1..12, -20..70, -20..70, 0..4), 0..20),
        [left, top] in [-30..70, -30..70],
        [width, height] in [1..40, 1..40],
    ) {
        let tall = r#"<tileset firstgid="9" tilewidth="10" tileheight="16">
            <tileoffset x="-13" y="11"/><image source="tiles.png"/></tileset>"#;
        let objects = objects.iter().map(|(tile, x, y, quarters)| {
            format!(r#"<object gid="{tile}" x="{x}" y="{y}" rotation="{}"/>"#, 90 * quarters)
        });
        let objects = format!("<objectgroup>{}</objectgroup>", objects.collect::<String>());
        let tiles = layer(r#"offsetx="2.5" offsety="-3""#, &rows);
        let map = Folder::new().read(map("", &format!("{tall}{tiles}{objects}")));
        let visible = Rect::new(left, top, width, height);
        let mut wanted = items(&map, Rect::new(-500, -500, 1000, 1000));
        wanted.retain(|item| covered(item).touches(visible.grown(-Fx::EPSILON)));
        prop_assert_eq!(items(&map, visible), wanted);
    }
}
