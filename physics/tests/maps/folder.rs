//! A folder in memory, with a small tileset, in which the tests write their maps.

use std::collections::BTreeMap;

use dacapo_media::{Atlas, Canvas, Image, Renderer};
use dacapo_physics::tiles::TileMap;
use dacapo_sim::host::{Heard, Host};
use dacapo_sim::picture::{Filter, Size, Viewport};
use dacapo_sim::{Color, Fx, Invalid, Picture, Rect, Source, Tick};

/// The numbers of the tiles in `TILESET`, as a map has them.
pub const BLOCK: u32 = 1;
/// It rises to the right.
pub const SLOPE: u32 = 2;
/// The top two pixels of its cell, of the class `one-way`.
pub const PLANK: u32 = 3;
/// It has no shape, and has properties.
pub const FLOWER: u32 = 4;
/// It shows the next tile for 100 ms, and the one after for 50.
pub const WATER: u32 = 5;
/// Two rectangles that overlap, in the form of an L.
pub const CORNER: u32 = 8;

pub const ACROSS: u32 = 0x8000_0000;
pub const DOWN: u32 = 0x4000_0000;
pub const DIAGONAL: u32 = 0x2000_0000;

pub const TILESET: &str = include_str!("files/tiles.tsx");
/// It has a little of everything, and needs `crate.tx`.
pub const SAMPLE: &str = include_str!("files/sample.tmx");

#[derive(Clone, Default)]
pub struct Folder(pub BTreeMap<String, Vec<u8>>);

impl Folder {
    /// The pixel (x, y) of its `tiles.png` has the red 8x, the green 16y and the blue 200.
    pub fn new() -> Self {
        Self::default()
            .with("tiles.tsx", TILESET)
            .with("tiles.png", include_bytes!("files/tiles.png"))
            .with("crate.tx", include_bytes!("files/crate.tx"))
    }

    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.into(), bytes.into());
        self
    }

    /// The map and its warnings, or the error as a user sees it.
    pub fn try_read(&self, map: impl AsRef<[u8]>) -> Result<(TileMap, Vec<String>), String> {
        let mut host = self;
        let mut source = Source::new("a.tmx", map.as_ref()).with_host(&mut host);
        let map = TileMap::read(&mut source).map_err(|error| error.in_file("a.tmx").to_string())?;
        Ok((map, source.warnings().to_vec()))
    }

    /// A map that must give no warning.
    #[track_caller]
    pub fn read(&self, map: impl AsRef<[u8]>) -> TileMap {
        let (map, warnings) = self.try_read(map).unwrap();
        assert_eq!(warnings, [""; 0]);
        map
    }

    /// Paints a part of a map, a pixel to a pixel.
    pub fn paint(&self, map: &TileMap, visible: Rect, tick: Tick, background: Color) -> Canvas {
        let size = Size::new(visible.size().x.round() as u16, visible.size().y.round() as u16);
        let mut picture = Picture::new(size);
        picture.set_background(background);
        picture.set_filter(Filter::Nearest);
        let viewport = Viewport::looking_at(size.rect(), visible.center(), Fx::ONE);
        picture.enter_viewport(viewport);
        map.draw(&mut picture, visible, tick);

        let mut images = BTreeMap::new();
        let mut atlas = Atlas::default();
        for sprite in map.sprites() {
            let name = sprite.sheet.name();
            let decode = || Image::decode(&self.0[name]).unwrap();
            atlas.add(&sprite, images.entry(name.to_owned()).or_insert_with(decode));
        }
        let mut renderer = Renderer::new();
        let mut canvas = Canvas::new(size.width, size.height);
        renderer.set_atlas(atlas);
        renderer.render(&picture, &mut canvas);
        canvas
    }
}

impl Host for &Folder {
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        self.0.get(name).cloned().ok_or_else(|| Invalid("there is no such file".into()))
    }

    fn listen(&mut self, _: &[u8]) -> Result<Heard, Invalid> {
        Err(Invalid("this host hears nothing".into()))
    }
}

/// A map of 4 by 4 cells with `tiles.tsx`. Its own `attributes` are on line 1, and its `body` begins line 3.
pub fn map(attributes: &str, body: &str) -> String {
    let size = r#"width="4" height="4" tilewidth="8" tileheight="8""#;
    let tileset = r#"<tileset firstgid="1" source="tiles.tsx"/>"#;
    format!("<map orientation=\"orthogonal\" {size} {attributes}>\n{tileset}\n{body}\n</map>\n")
}

/// A tile layer with these rows.
pub fn layer(attributes: &str, rows: &[impl AsRef<[u32]>]) -> String {
    let size = format!(r#"width="{}" height="{}""#, rows[0].as_ref().len(), rows.len());
    let numbers: Vec<_> = rows.iter().flat_map(AsRef::as_ref).map(u32::to_string).collect();
    format!(
        r#"<layer {size} {attributes}><data encoding="csv">{}</data></layer>"#,
        numbers.join(",")
    )
}

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels: Vec<_> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}
