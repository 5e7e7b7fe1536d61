//! A map as a replay stores it, and as a stranger may have changed it.

use dacapo_physics::tiles::TileMap;
use dacapo_sim::picture::Size;
use dacapo_sim::{Picture, Rect, State, Tick, state, vec2};

use crate::folder::{Folder, SAMPLE};

fn sample() -> TileMap {
    Folder::new().read(SAMPLE)
}

/// A game that reads a map as it starts rests on the reader too. So this hash never changes.
#[test]
fn the_sample_is_stored_as_the_same_bytes_everywhere_under_any_rules() {
    let bytes = state::encode(&sample(), 1);
    assert_eq!(state::hash(&bytes), 10_876_251_544_371_702_438);
    assert_eq!(state::decode(&bytes, 9), Ok(sample()));
}

#[test]
fn a_map_with_a_later_layout_is_refused_by_name() {
    let mut bytes = state::encode(&sample(), 1);
    bytes[0] += 1;
    let error = state::decode::<TileMap>(&bytes, 1).unwrap_err();
    assert_eq!(error.found, "a tile map from a newer release of Dacapo");
}

#[test]
fn validation_takes_the_empty_map_and_names_what_is_wrong_with_a_forged_one() {
    assert_eq!(TileMap::default().validate(), Ok(()));
    let forgeries = [
        ("grid.cell_width", "5000", "more than 4096 pixels along a cell"),
        ("grid.first.row", "2147483647", "more than 32000 cells before its first"),
        ("outlines.0.points.0.x", "-2000000", "an outline is more than 1000000 pixels from"),
        ("outlines.1.points.1.x", "0", "no edge of no length"),
        ("tiles.1.frames.0.tile", "99", "each frame of an animation is a tile"),
        ("tiles.0.art.parts.0.crop.width", "99", "the sprites of a tile or an image are within it"),
        ("tiles.2.shapes.0.size.x", "-1", "no object has a negative size"),
        ("layers.1.style.offset.y", "2000000", "the layer `ground` is more than"),
        ("layers.1.kind.cells.0.0.row", "2", "the cells of a layer are in order"),
        ("layers.1.kind.cells.0.0.tiles.0.index", "99", "each tile that is placed is in the map"),
        ("layers.2.kind.objects.0.center.x", "2000000", "object 1 is more than"),
    ];
    for (field, value, wanted) in forgeries {
        let mut map = sample();
        map.edit(&field.split('.').collect::<Vec<_>>(), value).expect(field);
        let error = map.validate().expect_err(field).0;
        assert!(error.contains(wanted), "{field}: {error}");
    }
}

#[test]
fn no_changed_byte_makes_a_method_panic_or_draw_without_end() {
    let bytes = state::encode(&sample(), 1);
    let mut picture = Picture::new(Size::new(32, 32));
    let mut refused = 0;
    for (at, byte) in (0..bytes.len()).flat_map(|at| [0, 0x7f, 0x80, 0xff].map(|byte| (at, byte))) {
        let mut changed = bytes.clone();
        changed[at] = byte;
        let Ok(map) = state::decode::<TileMap>(&changed, 1) else { continue };
        refused += usize::from(map.validate().is_err());
        picture.reset(Size::new(32, 32));
        map.draw(&mut picture, Rect::new(0, 0, 32, 128), Tick(7));
        assert!(picture.items().len() < 10_000);
        let cell = map.cell_at(map.bounds().center() + vec2(1, 1));
        let _ = (map.sprites(), map.cost_grid(1, |_| Some(2)), map.layers()[1].tile_at(cell));
    }
    assert!(refused > 100);
}
