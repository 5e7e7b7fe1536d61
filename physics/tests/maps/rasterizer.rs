//! Compares our drawing with that of Tiled's `tmxrasterizer`.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use dacapo_media::{Canvas, Image};
use dacapo_physics::tiles::TileMap;
use dacapo_sim::{Color, Rect, Tick, Vec2, text, vec2};

use crate::folder::{ACROSS, DOWN, Folder, TILESET, WATER, layer, map, png};

const EXAMPLES: &str = "/usr/share/doc/tiled/examples";
const BACKGROUND: Color = Color::hex(0x20c0a0);
/// How far a channel may be from Tiled's, since the two round in their own ways as they blend.
const LEVELS_MAX: u8 = 3;

/// A map as both have drawn it.
struct Drawings {
    ours: Canvas,
    theirs: Image,
}

/// The examples, with those unpacked that Debian has packed.
fn examples() -> Folder {
    let mut folder = Folder::default();
    let mut paths = vec![Path::new(EXAMPLES).to_owned()];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = path.strip_prefix(EXAMPLES).unwrap().to_str().unwrap();
        let mut bytes = std::fs::read(&path).unwrap();
        if name.ends_with(".gz") {
            let packed = std::mem::take(&mut bytes);
            flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
        }
        folder.0.insert(name.trim_end_matches(".gz").into(), bytes);
    }
    folder
}

/// The files as one of their maps names them.
fn seen_from(folder: &Folder, map: &str) -> Folder {
    let inner = map.trim_end_matches(|letter| letter != '/');
    let rename = |name: &str| name.strip_prefix(inner).map_or(format!("../{name}"), str::to_owned);
    Folder(folder.0.iter().map(|(name, bytes)| (rename(name), bytes.clone())).collect())
}

/// A tag as `tmxrasterizer` must be given it to draw what a player sees. It would mark the objects that
/// are not tiles, so those are hidden. It loads no templates, so their tiles are written out.
fn for_rasterizer(tag: &str, beside: &Folder) -> String {
    if let Some((_, rest)) = tag.split_once(" template=\"") {
        let name = rest.split('"').next().unwrap();
        let template = text::decode(&beside.0[name]);
        let words = template.split([' ', '/', '>']);
        let wanted = words
            .filter(|word| ["gid=", "width=", "height="].iter().any(|it| word.starts_with(it)));
        return tag.replace(&format!("template=\"{name}\""), &wanted.collect::<Vec<_>>().join(" "));
    }
    let is_marked = !tag.contains(" gid=") && !tag.contains(" visible=");
    if is_marked { tag.replace("<object ", "<object visible=\"0\" ") } else { tag.into() }
}

/// Tiled's picture of a map.
fn rasterize(folder: &Folder, name: &str, milliseconds: u32) -> Image {
    let scratch = tempfile::tempdir().unwrap();
    for (name, bytes) in &folder.0 {
        let path = scratch.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let beside = seen_from(folder, name);
    let map = text::decode(&folder.0[name]);
    let map: String = map.split_inclusive('>').map(|tag| for_rasterizer(tag, &beside)).collect();
    std::fs::write(scratch.path().join(name), map).unwrap();
    let output = Command::new("tmxrasterizer")
        .current_dir(&scratch)
        .env("QT_QPA_PLATFORM", "offscreen")
        .args([
            "--no-smoothing",
            "--advance-animations",
            &milliseconds.to_string(),
            name,
            "out.png",
        ])
        .output()
        .expect("tmxrasterizer is installed");
    assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    Image::decode(&std::fs::read(scratch.path().join("out.png")).unwrap()).unwrap()
}

impl Drawings {
    /// Tiled's picture is as large as the map, and grows to the right and down with offset layers.
    fn new(folder: &Folder, map: &TileMap, theirs: Image, tick: Tick) -> Self {
        let size: Vec2 = vec2(theirs.size().width.into(), theirs.size().height.into());
        let visible = Rect { min: map.bounds().min, max: map.bounds().min + size };
        Self { ours: folder.paint(map, visible, tick, BACKGROUND), theirs }
    }

    /// How many of our pixels are like none of Tiled's within `reach` of the same place.
    fn differences(&self, reach: usize) -> usize {
        let width = usize::from(self.theirs.size().width);
        let height = usize::from(self.theirs.size().height);
        let near = |at: usize, end: usize| at.saturating_sub(reach)..end.min(at + reach + 1);
        let differs = |&(at, ours): &(usize, &u32)| {
            let mut places = near(at / width, height)
                .flat_map(|y| near(at % width, width).map(move |x| y * width + x));
            !places.any(|place| is_alike(*ours, self.theirs.pixels()[place]))
        };
        self.ours.pixels().iter().enumerate().filter(differs).count()
    }

    /// The two round in their own ways where an object stands between pixels, or is stretched or turned.
    /// So one pixel in 500 may have moved by one, and one in 100,000 may be different.
    fn are_alike_but_for_rounding(&self) -> bool {
        let pixels = self.ours.pixels().len();
        self.differences(0) <= pixels / 500 && self.differences(1) <= pixels / 100_000
    }

    /// Writes both, for a person to look at.
    fn save(&self, name: &str) {
        let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.replace('/', "-"));
        let size = self.theirs.size();
        let write = |ending, pixel: &dyn Fn(usize) -> [u8; 4]| {
            let width = u32::from(size.width);
            let file = png(width, size.height.into(), |x, y| pixel((y * width + x) as usize));
            std::fs::write(stem.with_extension(ending), file).unwrap();
        };
        write("ours.png", &|at| (self.ours.pixels()[at] << 8 | 255).to_be_bytes());
        write("tiled.png", &|at| self.theirs.pixels()[at]);
    }
}

fn is_alike(ours: u32, [r, g, b, alpha]: [u8; 4]) -> bool {
    let over = |top: u8, under: u8| {
        let sum = u32::from(top) * u32::from(alpha) + u32::from(under) * u32::from(255 - alpha);
        ((sum + 127) / 255) as u8
    };
    let theirs = [over(r, BACKGROUND.r), over(g, BACKGROUND.g), over(b, BACKGROUND.b)];
    ours.to_be_bytes()[1..].iter().zip(theirs).all(|(a, b)| a.abs_diff(b) <= LEVELS_MAX)
}

#[test]
#[ignore = "needs Debian's tiled"]
fn each_orthogonal_example_is_drawn_as_tiled_draws_it_and_the_others_are_refused() {
    let all = examples();
    let mut compared = 0;
    for (name, bytes) in all.0.iter().filter(|(name, _)| name.ends_with(".tmx")) {
        let folder = seen_from(&all, name);
        if !text::decode(bytes).contains(r#"orientation="orthogonal""#) {
            let error = folder.try_read(bytes).unwrap_err();
            assert!(error.ends_with(r#"is not supported, only "orthogonal""#), "{error}");
            continue;
        }
        let map = folder.read(bytes);
        let drawings = Drawings::new(&folder, &map, rasterize(&all, name, 0), Tick(0));
        let [exact, near] = [0, 1].map(|reach| drawings.differences(reach));
        let pixels = drawings.ours.pixels().len();
        println!("{name}: of {pixels} pixels {exact} differ, and {near} from their neighbours too");
        drawings.save(name);
        let has_tile_objects = map.objects().any(|object| object.tile().is_some());
        assert!(exact == 0 || has_tile_objects && drawings.are_alike_but_for_rounding(), "{name}");
        compared += 1;
    }
    assert!(compared >= 17, "only {compared} maps were found");
}

#[test]
#[ignore = "needs Debian's tiled"]
fn what_the_examples_lack_is_drawn_as_tiled_draws_it() {
    let flips = |tile: u32| [[0, 1, 2, 3], [4, 5, 6, 7]].map(|row| row.map(|it| tile | it << 29));
    let full = layer("", &[[1, 2, 3, 4]; 4]);
    let tall = r#"<tileset firstgid="20" name="tall" tilewidth="6" tileheight="12" margin="1" spacing="2">
        <tileoffset x="3" y="-2"/><image source="tiles.png"/></tileset>"#;
    let keyed = r#"<tileset firstgid="20" name="keyed" tilewidth="8" tileheight="8">
        <image source="keyed.png" trans="ff00ff"/></tileset>"#;
    let crowd = format!("{tall}{}", layer("", &[[20, 21 | 1 << 29, 22, 23 | 1 << 29]; 4]));
    let objects = |attributes: &str| {
        format!(
            r#"<objectgroup {attributes}><object gid="{}" x="6" y="24" width="16" height="16"/>
            <object gid="{}" x="12" y="10" rotation="90"/><object gid="3" x="2" y="12"/>
            <object gid="4" x="20" y="30" visible="0"/></objectgroup>"#,
            1 | ACROSS,
            2 | DOWN
        )
    };
    let chunk = |x: i32, y: i32| {
        let cells: Vec<_> = (0..256).map(|at| (at % 7 + 1).to_string()).collect();
        format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, cells.join(","))
    };
    let chunks = format!(
        r#"<layer width="4" height="4"><data encoding="csv">{}{}</data></layer>"#,
        chunk(-16, -16),
        chunk(16, 0)
    );
    let image = |attributes: &str| {
        format!(
            r#"<imagelayer {attributes}><image source="keyed.png" trans="ff00ff"/></imagelayer>"#
        )
    };
    let tinted = layer(r##"offsetx="2" opacity="0.8" tintcolor="#ff8040""##, &flips(2));
    let group = r##"<group offsetx="1" offsety="5" opacity="0.5" tintcolor="#c0ffc0">"##;
    let cases = [
        ("flips", map("", &layer("", &flips(2)))),
        ("tall-flips", map("", &format!("{tall}{}", layer(r#"offsety="8""#, &flips(21))))),
        ("keyed-flips", map("", &format!("{keyed}{full}{}", layer("", &flips(20))))),
        ("right-down", map("", &crowd)),
        ("right-up", map(r#"renderorder="right-up""#, &crowd)),
        ("left-down", map(r#"renderorder="left-down""#, &crowd)),
        ("left-up", map(r#"renderorder="left-up""#, &crowd)),
        ("group", map("", &format!("{full}{group}{tinted}</group>"))),
        ("objects", map("", &objects(""))),
        ("objects-in-order", map("", &objects(r#"draworder="index" offsetx="3""#))),
        ("centered-objects", map("", &objects("")).replace("tiles.tsx", "centered.tsx")),
        ("image", map("", &format!("{full}{}", image(r#"offsetx="5" offsety="3""#)))),
        ("repeated-image", map("", &image(r#"offsetx="5" offsety="3" repeatx="1""#))),
        ("infinite", map(r#"infinite="1""#, &chunks)),
        ("animation", map("", &layer("", &[[WATER, WATER | ACROSS]]))),
    ];
    let pixel =
        |x, y| if (x * x + y) % 3 == 0 { [255, 0, 255, 255] } else { [30 * x as u8, 0, 9, 255] };
    let centered = TILESET
        .replace("<tileset ", r#"<tileset objectalignment="center" "#)
        .replace("<image ", r#"<tileoffset x="1" y="2"/><image "#);
    let folder = Folder::new().with("keyed.png", png(8, 8, pixel)).with("centered.tsx", centered);
    for (name, text) in cases {
        let theirs = rasterize(&folder.clone().with("a.tmx", &*text), "a.tmx", 116);
        let drawings = Drawings::new(&folder, &folder.read(text), theirs, Tick(7));
        drawings.save(name);
        assert_eq!(drawings.differences(0), 0, "{name}");
    }
}

#[test]
#[ignore = "needs Debian's tiled"]
fn the_comparison_finds_one_tile_that_is_turned_or_moved() {
    let name = "orthogonal-outside.tmx";
    let folder = examples();
    let right = text::decode(&folder.0[name]);
    let start = right.find(" gid=\"").unwrap();
    let (before, rest) = right.split_at(start);
    let faults =
        [rest.replacen(" x=\"", " x=\"1", 1), rest.replacen(" gid=", " rotation=\"180\" gid=", 1)];
    for fault in faults {
        let wrong = folder.read(format!("{before}{fault}"));
        let drawings = Drawings::new(&folder, &wrong, rasterize(&folder, name, 0), Tick(0));
        assert!(!drawings.are_alike_but_for_rounding());
    }
}
