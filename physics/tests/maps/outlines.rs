//! The collision shapes of tiles, merged.

use dacapo_physics::Shape;
use dacapo_physics::tiles::{Outline, TileMap};
use dacapo_sim::{Fx, Vec2, fx, state, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::folder::{
    ACROSS, BLOCK, CORNER, DIAGONAL, DOWN, FLOWER, Folder, PLANK, SLOPE, layer, map,
};

/// Each loop as its class and its corners.
fn described(map: &TileMap) -> Vec<String> {
    let describe = |outline: &Outline| {
        let corners = outline.points().iter().map(|point| format!(" {},{}", point.x, point.y));
        format!("{}:{}", outline.class(), corners.collect::<String>())
    };
    map.outlines().iter().map(describe).collect()
}

fn outlines_of(rows: &[impl AsRef<[u32]>]) -> Vec<String> {
    described(&Folder::new().read(map("", &layer("", rows))))
}

/// A folder whose first tile has this `size` and these `shapes`.
fn with_shapes(size: &str, shapes: &str) -> Folder {
    let tile = format!(r#"<tile id="0"><objectgroup>{shapes}</objectgroup></tile>"#);
    let tileset =
        format!(r#"<tileset name="t" {size}><image source="tiles.png"/>{tile}</tileset>"#);
    Folder::new().with("tiles.tsx", tileset)
}

const SQUARE: &str = r#"tilewidth="8" tileheight="8""#;

fn edges(outline: &Outline) -> impl Iterator<Item = (Vec2, Vec2)> {
    let points = outline.points().iter().copied();
    points.clone().zip(points.cycle().skip(1))
}

/// How many times the outlines of a class go clockwise round a point.
fn winding(map: &TileMap, class: &str, point: Vec2) -> i32 {
    let edges = map.outlines().iter().filter(|outline| outline.class() == class).flat_map(edges);
    let level = edges.filter(|(from, to)| (from.y < point.y) != (to.y < point.y));
    let sides =
        level.map(|(from, to)| ((to - from).cross(point - from).signum(), (to - from).y.signum()));
    sides.filter(|(side, way)| side == way).map(|(_, way)| way).sum()
}

/// The class of a tile, if it is solid at a point of its cell. This knows the shapes by their formulas.
fn class_at(number: u32, Vec2 { x, y }: Vec2) -> Option<&'static str> {
    let x = if number & ACROSS != 0 { fx(8) - x } else { x };
    let y = if number & DOWN != 0 { fx(8) - y } else { y };
    let (x, y) = if number & DIAGONAL != 0 { (y, x) } else { (x, y) };
    match number & 0xff {
        BLOCK => Some(""),
        SLOPE => (x + y > fx(8)).then_some(""),
        CORNER => (x < fx(2) || x < fx(6) && y > fx(4)).then_some(""),
        PLANK => (y < fx(2)).then_some("one-way"),
        _ => None,
    }
}

#[test]
fn a_floor_is_one_clockwise_rectangle_whose_top_runs_to_the_right() {
    assert_eq!(outlines_of(&[[0; 3], [BLOCK; 3], [BLOCK; 3]]), [": 0,8 24,8 24,24 0,24"]);
}

#[test]
fn a_hole_runs_the_other_way() {
    let ring = [[BLOCK; 3], [BLOCK, FLOWER, BLOCK], [BLOCK; 3]];
    assert_eq!(outlines_of(&ring), [": 0,0 24,0 24,24 0,24", ": 8,8 8,16 16,16 16,8"]);
}

#[test]
fn slopes_join_each_other_and_the_ground() {
    let back = SLOPE | ACROSS;
    let hill = [[0, SLOPE, back, 0], [SLOPE, BLOCK, BLOCK, back], [BLOCK; 4]];
    assert_eq!(outlines_of(&hill), [": 16,0 32,16 32,24 0,24 0,16"]);
}

#[test]
fn each_class_has_its_own_loops() {
    let loops = [": 16,0 24,0 24,8 16,8", "one-way: 0,0 16,0 16,2 0,2"];
    assert_eq!(outlines_of(&[[PLANK, PLANK, BLOCK]]), loops);
}

#[test]
fn blocks_that_touch_only_at_a_corner_stay_apart() {
    let loops = [": 0,0 8,0 8,8 0,8", ": 8,8 16,8 16,16 8,16"];
    assert_eq!(outlines_of(&[[BLOCK, 0], [0, BLOCK]]), loops);
}

#[test]
fn hidden_and_moved_layers_count_but_not_those_with_parallax_or_with_collides_off() {
    let off = r#"<properties><property name="collides" type="bool" value="false"/></properties>"#;
    let body = [
        layer(r#"visible="0""#, &[[BLOCK]]),
        layer(r#"offsetx="4.5""#, &[[BLOCK]]),
        layer(r#"parallaxx="0.5""#, &[[BLOCK; 3]]),
        format!("<group>{off}{}</group>", layer("", &[[BLOCK; 4]])),
    ];
    let map = Folder::new().read(map("", &body.concat()));
    assert_eq!(described(&map), [": 0,0 12.5,0 12.5,8 0,8"]);
}

#[test]
fn a_collides_that_is_not_a_bool_is_named_in_a_warning() {
    let body = r#"<group name="far"><properties><property name="collides" value="false"/></properties></group>"#;
    let (_, warnings) = Folder::new().try_read(map("", body)).unwrap();
    assert_eq!(
        warnings,
        ["the property `collides` of the layer `far` is not a bool, so it is ignored"]
    );
}

/// Crossings are rounded by the library that merges, so this pins its version's results.
#[test]
fn slanted_shapes_that_cross_are_merged_in_the_same_way_everywhere() {
    let shapes = r#"<object x="1" y="-2" width="11" height="3.3" rotation="33"><ellipse/></object>
        <object><polygon points="-1,1 9.7,2.1 3.14,7"/></object>"#;
    let rows: Vec<_> =
        (0..8).map(|row| [0, 3, 5, 6].map(|it| 1 | ((it + row) % 8) << 29)).collect();
    let map = with_shapes(SQUARE, shapes).read(map("", &layer("", &rows)));
    assert_eq!(
        state::hash(&state::encode(&map.outlines().to_vec(), 1)),
        18_080_273_609_614_574_388
    );
}

#[test]
fn a_shape_that_misses_its_tiles_edge_by_under_half_a_pixel_leaves_no_seam() {
    let folder = with_shapes(SQUARE, r#"<object x="0.18" y="-0.09" width="7.6" height="4.09"/>"#);
    assert_eq!(described(&folder.read(map("", &layer("", &[[1, 1]])))), [": 0,0 16,0 16,4 0,4"]);
}

#[test]
fn a_big_tiles_shape_stands_on_its_cell_and_turns_with_it() {
    let folder =
        with_shapes(r#"tilewidth="8" tileheight="16""#, r#"<object width="2" height="12"/>"#);
    let of = |number| described(&folder.read(map("", &layer("", &[[number]]))));
    assert_eq!(of(1), [": 0,-8 2,-8 2,4 0,4"]);
    assert_eq!(of(1 | DIAGONAL), [": 0,0 12,0 12,2 0,2"]);
}

#[test]
fn round_shapes_become_polygons_and_a_turned_rectangle_turns_about_its_corner() {
    let of = |shape| with_shapes(SQUARE, shape).read(map("", &layer("", &[[1]])));
    let circle = of(r#"<object x="1" y="1" width="6" height="6"><ellipse/></object>"#);
    let corners = circle.outlines()[0].points();
    assert_eq!(corners.len(), 16);
    assert!(corners.iter().all(|it| (it.distance(vec2(4, 4)) - fx(3)).abs() < Fx::lit("0.01")));

    let capsule = of(r#"<object y="2" width="8" height="4"><capsule/></object>"#);
    assert_eq!(capsule.outlines()[0].points()[..2], [vec2(2, 2), vec2(6, 2)]);
    assert_eq!(capsule.outlines()[0].points().len(), 18);

    let turned = of(r#"<object x="4" y="1" width="5" height="2" rotation="90"/>"#);
    assert_eq!(described(&turned), [": 2,1 4,1 4,6 2,6"]);
}

#[test]
fn a_polyline_on_a_tile_is_named_once_in_a_warning() {
    let folder = with_shapes(SQUARE, r#"<object><polyline points="0,0 8,0"/></object>"#);
    let (map, warnings) = folder.try_read(map("", &layer("", &[[1, 1 | ACROSS]]))).unwrap();
    let why = "has a collision shape with no area, such as a polyline, which is ignored";
    assert_eq!(warnings, [format!("tile 0 of the tileset `t` {why}")]);
    assert_eq!(map.outlines(), []);
}

#[test]
fn shapes_that_cross_a_million_times_are_refused() {
    let strips = (0..200).map(|step| {
        let at = Fx::ratio(step + 25, 36);
        format!(r#"<object x="{at}" width="0.01" height="8"/><object y="{at}" width="8" height="0.01"/>"#)
    });
    let folder = with_shapes(SQUARE, &strips.collect::<String>());
    let error = folder.try_read(map("", &layer("", &[[1; 4]; 4]))).unwrap_err();
    assert_eq!(
        error,
        "a.tmx: the collision shapes of the map's tiles overlap too much to be merged"
    );
}

fn any_rows() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let tile = select(&[0, 0, 0, BLOCK, BLOCK, SLOPE, SLOPE, PLANK, CORNER][..]);
    vec(vec((tile, 0..8_u32).prop_map(|(tile, flips)| tile | flips << 29), 4), 4)
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn outlines_go_once_round_just_what_is_solid_with_no_seam_and_no_needless_corner(
        layers in vec(any_rows(), 1..=2),
    ) {
        let body: String = layers.iter().map(|rows| layer("", rows)).collect();
        let map = Folder::new().read(map("", &body));
        let is_solid = |class, point: Vec2| {
            let cell = map.cell_at(point);
            let within = point - map.cell_rect(cell).min;
            let number = |rows: &Vec<Vec<u32>>| {
                rows.get(cell.row as usize)?.get(cell.column as usize).copied()
            };
            layers.iter().filter_map(number).any(|number| class_at(number, within) == Some(class))
        };
        // These points lie on no edge.
        let nudge = Vec2::new(Fx::ratio(1, 4), Fx::ratio(3, 8));
        for point in (0..34 * 34).map(|at| vec2(at % 34 - 1, at / 34 - 1) + nudge) {
            for class in ["", "one-way"] {
                prop_assert_eq!(winding(&map, class, point), i32::from(is_solid(class, point)));
            }
        }
        for outline in map.outlines() {
            let next = edges(outline).skip(1).chain(edges(outline));
            for ((from, to), (_, after)) in edges(outline).zip(next) {
                prop_assert_ne!((to - from).cross(after - to), Fx::ZERO);
                let point = from.lerp(to, Fx::ratio(37, 101));
                let right = (to - from).perpendicular().with_length(Fx::ratio(1, 1000));
                prop_assert!(is_solid(outline.class(), point + right));
                prop_assert!(!is_solid(outline.class(), point - right));
            }
        }
    }

    #[test]
    fn any_scribble_on_a_tile_gives_loops_that_the_physics_takes(
        points in vec([-300..2400_i64, -300..2400_i64], 3..9),
        flips in vec(vec((0..8_u32).prop_map(|flips| 1 | flips << 29), 3), 3),
    ) {
        let points = points.iter().map(|[x, y]| format!("{},{} ", Fx::ratio(*x, 256), Fx::ratio(*y, 256)));
        let shape = format!(r#"<object><polygon points="{}"/></object>"#, points.collect::<String>());
        let folder = with_shapes(SQUARE, &shape);
        let (map, warnings) = folder.try_read(map("", &layer("", &flips))).unwrap();
        // A scribble with no area gives a warning in place of loops.
        prop_assert_eq!(map.outlines().is_empty(), !warnings.is_empty());
        for outline in map.outlines() {
            prop_assert_eq!(Shape::closed_chain(outline.points()).err(), None, "{:?}", outline);
        }
    }
}
