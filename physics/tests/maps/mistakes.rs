//! Files that are wrong, too large or not supported.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::folder::{BLOCK, Folder, SAMPLE, TILESET, layer, map, png};

/// Each case is a map, and how its error begins after the map's name.
#[track_caller]
fn refused<const N: usize>(folder: &Folder, cases: [(impl AsRef<[u8]>, &str); N]) {
    for (map, wanted) in cases {
        let error = folder.try_read(map).expect_err(wanted);
        assert!(error.starts_with(&format!("a.tmx:{wanted}")), "{error}\nis not {wanted}");
    }
}

fn cells(format: &str, cells: &str) -> String {
    map("", &format!("<layer width=\"2\" height=\"1\">\n<data {format}>{cells}</data></layer>"))
}

fn objects(objects: &str) -> String {
    map("", &format!("<objectgroup>\n{objects}</objectgroup>"))
}

fn property(attributes: &str) -> String {
    map("", &format!("<properties>\n<property name=\"p\" {attributes}/></properties>"))
}

#[test]
fn a_file_of_another_kind_is_named() {
    let cases: [(&[u8], _); _] = [
        (b" \n", "1:1: the file is empty"),
        (
            br#"{ "type": "map" }"#,
            "1:1: Tiled's JSON formats are not supported; save a map as .tmx",
        ),
        (b"\x1f\x8b\x08", "1:1: the file is packed with gzip"),
        (b"\x89PNG", "1:1: expected the XML of a file from Tiled"),
        (TILESET.as_bytes(), "2:1: expected a <map>, found a <tileset>"),
        (
            b"<map>\n <layer name=\"caf\xe9\"/>",
            "2:2: some bytes here are not text; save the file as",
        ),
        (b"<map>\n</layer>", "2:1: this is not valid XML"),
        (b"<map/>\n<map/>", "2:1: expected the end of the file"),
        (b"<!DOCTYPE map [<!ENTITY a \"b\">]>\n<map class=\"&a;\"/>", "2:1: this is not valid XML"),
    ];
    refused(&Folder::new(), cases);
}

#[test]
fn a_map_that_is_cut_anywhere_is_refused() {
    let folder = Folder::new();
    // The parser can do without the very last bracket.
    let whole = SAMPLE.trim_end_matches(['>', '\n']).as_bytes();
    assert!((0..whole.len()).all(|end| folder.try_read(&whole[..end]).is_err()));
}

#[test]
fn what_is_not_supported_is_named_in_an_error() {
    let tileset =
        |rest| map("", &format!(r#"<tileset firstgid="9" tilewidth="8" tileheight="8" {rest}"#));
    let cases = [
        (map("", "").replace("orthogonal", "isometric"), r#"1:1: orientation="isometric" is not"#),
        (cells(r#"encoding="base64" compression="zstd""#, ""), "4:1: zstd compression is not"),
        (tileset(r#"tilerendersize="grid"/>"#), r#"3:1: tilerendersize="grid" is not supported"#),
        (tileset(">\n<image><data/></image></tileset>"), "4:1: embedded images are not supported"),
    ];
    refused(&Folder::new(), cases);
}

#[test]
fn what_is_left_out_is_named_in_a_warning() {
    let body = r#"<objectgroup mode="multiply" glow="1">
<object width="9" height="3"><text>Hello</text></object></objectgroup>
<imagelayer><image source="tiles.png" width="16" height="16"/></imagelayer>
<sound/><editorsettings/><imagelayer><image source=""/></imagelayer>"#;
    let (read, warnings) = Folder::new().try_read(map("", body)).unwrap();
    let wanted = [
        "a.tmx:3:1: the attribute `glow` is not known, and is ignored",
        "a.tmx:3:1: the blend mode `multiply` is not supported, and is ignored",
        "a.tmx:4:30: text objects are not supported; this one is a rectangle, and is not drawn",
        "a.tmx:6:1: a <sound> is not known here, and is ignored",
        "a.tmx:5:13: `tiles.png` was 16 by 16 and is now 32 by 16, so its tiles may have moved; open \
         the map in Tiled and save it",
    ];
    assert_eq!(warnings, wanted);
    assert_eq!(read.objects().count(), 1);
    assert_eq!(Folder::new().try_read(map("", &"<sound/>".repeat(99))).unwrap().1.len(), 51);
}

#[test]
fn a_bad_value_is_quoted_with_its_line_and_column() {
    let cases = [
        (
            objects(r#"<object x="1,5"/>"#),
            "4:1: expected a number from -1000000 to 1000000 for `x`, found `1,5`",
        ),
        (objects(r#"<object y="NaN"/>"#), "4:1: expected a number"),
        (objects(r#"<object width="-1"/>"#), "4:1: expected a number from 0 to"),
        (
            objects(r#"<object><polygon points="1,2 3"/></object>"#),
            "4:9: expected a point such as 4,2.5, found `3`",
        ),
        (
            objects("<object><point/><point/></object>"),
            "4:17: a <object> may have only one <point>",
        ),
        (property(r#"type="float" value="1e30""#), "4:1: expected a number from -2147483647 to"),
        (property(r#"type="bool" value="yes""#), "4:1: expected true, false for `p`, found `yes`"),
        (property(r#"type="color" value="red""#), "4:1: expected a colour such as #ff8800 for `p`"),
        (map(r#"infinite="true""#, ""), "1:1: expected 0 or 1 for `infinite`, found `true`"),
        (map("", "<layer/>"), "3:1: this <layer> has no `width`"),
    ];
    refused(&Folder::new(), cases);
}

#[test]
fn cells_that_do_not_fit_their_layer_or_their_tilesets_are_refused() {
    let csv = r#"encoding="csv""#;
    let infinite = cells(csv, "1,1").replace("<map ", r#"<map infinite="1" "#);
    let cases = [
        (cells(csv, "1"), "4:1: expected 2 cells, which is the width times the height, found 1"),
        (
            cells(csv, "1,1,1"),
            "4:1: expected 2 cells, which is the width times the height, found more",
        ),
        (cells(csv, "1;1"), "4:1: expected the number of a tile, found `1;1`"),
        (cells(csv, "<chunk/>"), "4:1: the layer has chunks, but the map is not infinite"),
        (infinite, "4:1: the map is infinite, but these cells are not in chunks"),
        (cells(r#"encoding="base64""#, "!!!!"), "4:1: the cells are not valid Base64"),
        (cells(r#"encoding="base64""#, "AAAAAAAA"), "4:1: the cells end in the middle of a number"),
        (
            cells(r#"encoding="base64" compression="zlib""#, "AAAA"),
            "4:1: the cells cannot be unpacked",
        ),
        (cells(csv, "1,9"), " the layer ``, column 1, row 0: the tileset `ground` has no tile 8"),
        (
            cells(csv, "1,2").replace(r#"gid="1""#, r#"gid="2""#),
            "4:1: no tileset here has the tile number 1",
        ),
        (objects(r#"<object id="7" gid="99"/>"#), " object 7: the tileset `ground` has no tile 98"),
    ];
    refused(&Folder::new(), cases);
}

#[test]
fn a_mistake_in_another_file_names_that_file() {
    let uses = |tile| map("", &layer("", &[[tile]]));
    let with =
        |name, bytes: &[u8], wanted| refused(&Folder::new().with(name, bytes), [(uses(5), wanted)]);
    let tileset =
        |from, to, wanted| with("tiles.tsx", TILESET.replace(from, to).as_bytes(), wanted);
    with("tiles.tsx", b"{}", " tiles.tsx:1:1: Tiled's JSON formats are not supported");
    with(
        "tiles.png",
        b"GIF89a......",
        " tiles.tsx:3:2: `tiles.png` is not a PNG, JPEG or Aseprite image",
    );
    with(
        "tiles.png",
        &png(4097, 1, |_, _| [0; 4]),
        " tiles.tsx:3:2: `tiles.png` is 4097 by 1, and a side",
    );
    tileset("tiles.png", "b.png", " tiles.tsx:3:2: cannot open `b.png`: there is no such file");
    tileset(
        "tiles.png",
        r"C:\b.png",
        " tiles.tsx:3:2: cannot open `C:/b.png`: a path must lead from",
    );
    tileset(
        "tiles.png",
        "../b.png",
        " tiles.tsx:3:2: cannot open `../b.png`: it is outside the map's",
    );
    tileset(
        r#"tilewidth="8""#,
        r#"tilewidth="0""#,
        " tiles.tsx:2:1: the tiles of this tileset have no size",
    );
    tileset(
        r#"tileid="6""#,
        r#"tileid="60""#,
        " the animation of tile 4: the tileset `ground` has no tile 60",
    );
    tileset(
        "columns=",
        r#"margin="99" columns="#,
        " the layer ``, column 0, row 0: the tileset `ground` has no",
    );
    refused(&Folder::default(), [(uses(1), "2:1: cannot open `tiles.tsx`: there is no such file")]);
}

#[test]
fn files_cannot_name_each_other_in_a_circle() {
    let why = "only the objects of a map may have a template";
    let own =
        Folder::new().with("crate.tx", "<template>\n<object template=\"crate.tx\"/></template>");
    refused(&own, [(SAMPLE, &*format!(" crate.tx:2:1: {why}"))]);
    let shapes = TILESET.replace("<object ", r#"<object template="crate.tx" "#);
    refused(
        &Folder::new().with("tiles.tsx", shapes),
        [(SAMPLE, &*format!(" tiles.tsx:4:28: {why}"))],
    );
}

#[test]
fn a_few_bytes_cannot_ask_for_much_memory() {
    let mut bomb = ZlibEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![0; 16 << 20]).unwrap();
    let bomb = STANDARD.encode(bomb.finish().unwrap());
    let huge = r#"<layer width="32000" height="32000"><data encoding="csv">1</data></layer>"#;
    let cases = [
        (cells(r#"encoding="base64" compression="zlib""#, &bomb), "4:1: expected 2 cells"),
        (map("", huge), "3:1: the map has more than 4194304 cells in all layers"),
        (map("", "").replace(r#""4""#, r#""32000""#), " the map has more than 4194304 cells"),
        (map("", &"<group>".repeat(9999)), "3:218: elements are nested more than 32 deep"),
    ];
    let folder =
        Folder::new().with("tiles.tsx", TILESET.replace(r#"count="8""#, r#"count="4000000000""#));
    let used = allocation_counter::measure(|| {
        refused(&folder, cases);
        assert_eq!(folder.read(map("", &layer("", &[[BLOCK]]))).sprites().len(), 1);
    });
    assert!(used.bytes_max < 2 << 20, "{used:?}");
}

#[test]
fn what_is_copied_or_padded_counts_towards_the_limits() {
    let long = "x".repeat(1 << 20);
    let template = format!(r#"<template><object><properties><property name="a" value="{long}"/>"#);
    let folder = Folder::new()
        .with("crate.tx", template + "</properties></object></template>")
        .with("tiles.tsx", TILESET.replace("sweet", &long));
    let specks = "\n<chunk x=\"15\" y=\"15\" width=\"2\" height=\"2\">0,0,0,0</chunk>".repeat(5000);
    let specks = cells(r#"encoding="csv""#, &specks).replace("<map ", r#"<map infinite="1" "#);
    let cases = [
        (
            objects(&"<object template=\"crate.tx\"/>\n".repeat(99)),
            "33:1: the map has more than 33554432 bytes",
        ),
        (
            objects(&r#"<object gid="4"/>"#.repeat(99)),
            " the map has more than 16777216 bytes of properties",
        ),
        (specks, "4101:1: the map has more than 4194304 cells in all layers"),
        (map("", &"<group/>\n".repeat(257)), "259:1: the map has more than 256 layers"),
    ];
    refused(&folder, cases);
}
