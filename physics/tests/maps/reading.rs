//! What a map holds once it has been read, however its files were saved.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use dacapo_physics::paths::{Cell, CostGrid};
use dacapo_physics::tiles::{Object, ObjectShape, Property, TileMap};
use dacapo_sim::{Angle, BuiltIn, Color, Fx, Rect, Vec2, fx, vec2};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;

use crate::folder::{
    ACROSS, BLOCK, FLOWER, Folder, PLANK, SAMPLE, TILESET, WATER, layer, map, png,
};

fn sample() -> TileMap {
    Folder::new().read(SAMPLE)
}

fn sheets(map: &TileMap) -> Vec<String> {
    map.sprites().iter().map(|sprite| sprite.sheet.name().into()).collect()
}

#[test]
fn properties_keep_their_types() {
    let map = sample();
    let properties = map.properties();
    assert_eq!((map.class(), map.background()), ("level", Some(Color::hex(0x102030))));
    assert_eq!(properties.bool("dark"), Some(true));
    assert_eq!(properties.color("fog"), Some(Color::hex(0xff0000).alpha(128)));
    assert_eq!(properties.number("gravity"), Some(Fx::lit("0.1")));
    assert_eq!((properties.int("lives"), properties.number("lives")), (Some(-3), Some(fx(-3))));
    assert_eq!((properties.int("gravity"), properties.get("unset")), (None, None));
    assert_eq!(properties.get("music"), Some(&Property::File("theme.ogg".into())));
    assert_eq!(properties.object("start"), Some(1));
    assert_eq!(properties.text("story"), Some("Café & cave\nby night"));
    assert_eq!(properties.get("waves"), Some(&Property::List(vec![Property::Int(2)])));
    let Some(Property::Class(class, wind)) = properties.get("wind") else { panic!("no wind") };
    assert_eq!((&**class, wind.number("speed")), ("Wind", Some(Fx::lit("0.001"))));
}

#[test]
fn objects_are_in_the_maps_coordinates_and_turn_about_their_positions() {
    let map = sample();
    let [hero, door, pond, roof, wire, _] = map.objects().collect::<Vec<_>>()[..] else {
        panic!("there are six objects")
    };
    assert_eq!((hero.name(), hero.class(), hero.shape()), ("hero", "start", &ObjectShape::Point));
    assert_eq!(hero.center(), Vec2::new(Fx::lit("4.25"), fx(106)));
    assert_eq!((door.class(), door.rotation(), door.size()), ("door", Angle::QUARTER, vec2(8, 4)));
    assert_eq!((door.position(), door.bounds()), (vec2(10, 120), Rect::new(6, 120, 4, 8)));
    assert_eq!((pond.shape(), pond.center()), (&ObjectShape::Ellipse, vec2(5, 104)));
    assert!(door.is_visible() && !pond.is_visible());
    assert_eq!(roof.shape(), &ObjectShape::Polygon(vec![vec2(10, 100), vec2(6, 100), vec2(6, 98)]));
    assert_eq!(roof.bounds(), Rect::new(6, 98, 4, 2));
    let end = Vec2::new(fx(-2), Fx::lit("101.5"));
    assert_eq!(wire.shape(), &ObjectShape::Polyline(vec![vec2(1, 101), end]));
}

#[test]
fn an_object_takes_what_it_lacks_from_its_template_and_then_from_its_tile() {
    let map = sample();
    let object = map.objects().last().unwrap();
    assert_eq!((object.name(), object.class()), ("crate", "flower"));
    assert_eq!(object.bounds(), Rect::new(8, 112, 16, 12));
    assert_eq!(object.properties().text("scent"), Some("pine"));
    assert_eq!(object.properties().int("petals"), Some(5));
    assert!(object.tile().unwrap().is_flipped_horizontally());

    let own = Folder::new().read(SAMPLE.replace(" template=", r#" class="own" template="#));
    assert_eq!(own.objects().last().map(Object::class), Some("own"));
}

#[test]
fn a_layer_is_found_in_its_group_and_gives_the_tile_in_a_cell() {
    let map = sample();
    let names: Vec<_> = map.layers().iter().map(|layer| layer.name()).collect();
    assert_eq!(names, ["back", "ground", "things"]);
    let plants = map.layer("plants").unwrap();
    assert_eq!((plants.offset(), plants.tiles().count()), (vec2(1, 0), 3));
    let tile = map.tile(plants.tile_at(map.cell_at(vec2(8, 15))).unwrap()).unwrap();
    assert_eq!((tile.tileset(), tile.id(), tile.class()), ("ground", 3, "flower"));
    for (column, row) in [(0, 1), (2, 1), (-1, 2), (i32::MAX, i32::MIN)] {
        assert_eq!(plants.tile_at(Cell::new(column, row)), None);
    }
}

#[test]
fn an_infinite_map_is_bounded_by_its_tiles() {
    let chunks = r#"<chunk x="40" y="-20" width="2" height="1">0,1</chunk>
        <chunk x="-17" y="3" width="2" height="1">1,1</chunk>"#;
    let body =
        format!(r#"<layer width="4" height="4"><data encoding="csv">{chunks}</data></layer>"#);
    let map = Folder::new().read(map(r#"infinite="1""#, &body));
    let cells: Vec<_> = map.layers()[0].tiles().map(|(cell, _)| (cell.column, cell.row)).collect();
    assert_eq!(cells, [(41, -20), (-17, 3), (-16, 3)]);
    assert_eq!(map.bounds(), Rect::new(-17 * 8, -20 * 8, 59 * 8, 24 * 8));
    assert_eq!(map.cell_at(Vec2::new(-Fx::EPSILON, fx(8))), Cell::new(-1, 1));
    assert_eq!(map.cost_grid(1, |_| Some(9)).cost(Cell::new(-17, 3)), 9);
}

#[test]
fn the_frontmost_tile_with_a_cost_sets_the_cost_of_its_cell() {
    let body = [layer("", &[[WATER, WATER, BLOCK, 0]]), layer("", &[[PLANK, FLOWER, 0, FLOWER]])];
    let grid =
        Folder::new().read(map("", &body.concat())).cost_grid(2, |tile| match tile.class() {
            "water" => Some(9),
            "one-way" => Some(1),
            _ => (!tile.shapes().is_empty()).then_some(CostGrid::WALL),
        });
    assert_eq!([0, 1, 2, 3, 4].map(|column| grid.cost(Cell::new(column, 0))), [1, 9, 0, 2, 0]);
}

#[test]
fn every_format_of_cells_gives_the_same_map() {
    let numbers = [1, 0, 2 | ACROSS, 8];
    let bytes = numbers.map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let mut wrapped = STANDARD.encode(&bytes);
    wrapped.insert_str(8, "\n   ");
    let formats = [
        (r#"encoding="base64""#, wrapped),
        (r#"encoding="base64" compression="gzip""#, STANDARD.encode(gzip.finish().unwrap())),
        (r#"encoding="base64" compression="zlib""#, STANDARD.encode(zlib.finish().unwrap())),
        ("", numbers.map(|number| format!(r#"<tile gid="{number}"/>"#)).concat()),
        // This has a last comma, and the bit that turns a hexagon.
        (r#"encoding="csv""#, "268435457, 0,<!-- row 1 -->\n2147483650,8,\n".into()),
    ];
    let plain = Folder::new().read(map("", &layer("", &[&numbers[..2], &numbers[2..]])));
    for (format, cells) in formats {
        let body = format!(r#"<layer width="2" height="2"><data {format}>{cells}</data></layer>"#);
        assert_eq!(Folder::new().read(map("", &body)), plain, "{format}");
    }
}

#[test]
fn files_read_the_same_however_an_editor_has_saved_them() {
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('"', "'").into(),
        |text| text.replace(r#"tiles.tsx"/>"#, r#".\tiles.tsx"></tileset>"#).into(),
    ];
    for save in ways {
        assert_eq!(Folder::new().with("tiles.tsx", save(TILESET)).read(save(SAMPLE)), sample());
    }
}

#[test]
fn a_path_leads_from_the_file_that_has_it() {
    let image = Folder::new().0["tiles.png"].clone();
    let folder = Folder::default()
        .with("sets/tiles.tsx", TILESET.replace("tiles.png", r"..\art\tiles.png"))
        .with("art/tiles.png", image);
    let text = map("", &layer("", &[[BLOCK]]));
    assert_eq!(
        sheets(&folder.read(text.replace("tiles.tsx", "sets/tiles.tsx"))),
        ["art/tiles.png"]
    );

    let (map, warnings) = folder.try_read(text.replace("tiles.tsx", "../sets/tiles.tsx")).unwrap();
    assert_eq!(sheets(&map), ["art/tiles.png"]);
    let change = "is outside the map's folder, so it is taken from `sets/tiles.tsx`";
    assert_eq!(warnings, [format!("a.tmx:2:1: `../sets/tiles.tsx` {change}")]);
}

#[test]
fn only_the_images_of_a_collection_that_are_used_are_opened() {
    let collection = r#"<tileset firstgid="9" name="props" tilewidth="0" tileheight="0">
        <tile id="0"><image source="missing.png"/></tile>
        <tile id="7"><image source="tree.png"/></tile>
        <tile id="8" x="1" y="2" width="3" height="4"><image source="tree.png"/></tile></tileset>"#;
    let folder = Folder::new().with("tree.png", png(5, 9, |_, _| [0; 4]));
    let map = folder.read(map("", &format!("{}{collection}", layer("", &[[16, 17]]))));
    let crops = map.sprites().into_iter().map(|sprite| sprite.crop);
    let crops: Vec<_> = crops.map(|crop| [crop.x, crop.y, crop.width, crop.height]).collect();
    assert_eq!(crops, [[0, 0, 5, 9], [1, 2, 3, 4]]);
}

#[test]
fn built_in_files_need_no_host() {
    let files = [
        BuiltIn::new("sample.tmx", SAMPLE.as_bytes()),
        BuiltIn::new("tiles.tsx", TILESET.as_bytes()),
        BuiltIn::new("tiles.png", include_bytes!("files/tiles.png")),
        BuiltIn::new("crate.tx", include_bytes!("files/crate.tx")),
    ];
    let map = TileMap::read_built_in("sample.tmx", &files).unwrap();
    assert_eq!(map, sample());
    assert!(map.sprites().iter().all(|sprite| sprite.sheet == files[2].asset()));
    let error = TileMap::read_built_in("sample.tmx", &files[..3]).unwrap_err().to_string();
    assert!(error.ends_with("no built-in file is called `crate.tx`"), "{error}");
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_decimal_of_six_digits_becomes_the_fx_nearest_to_it(digits in -999_999..=999_999_i64, places in 0..6_u32) {
        let body = format!(r#"<objectgroup><object x="{digits}e-{places}"/></objectgroup>"#);
        let x = Folder::new().read(map("", &body)).layers()[0].objects()[0].position().x;
        prop_assert_eq!(x, Fx::ratio(digits, 10_i64.pow(places)));
    }
}
