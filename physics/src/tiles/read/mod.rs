//! Reads the files of the Tiled editor.
//!
//! The `tiled` crate trusts its input, names no line in its errors, and refuses some older maps that
//! the editor opens. So it never sees a user's file. `xml` parses each one, and `screen` checks it
//! against `schema` and the limits and writes it afresh. The crate reads those copies, and `layers`,
//! `tiles` and `objects` turn its result into a `TileMap`.

mod crossings;
mod data;
mod images;
mod layers;
mod numbering;
mod objects;
mod outlines;
mod place;
mod schema;
mod screen;
mod tiles;
mod values;
mod xml;

use alloc::format;
use alloc::vec::Vec;
use std::io::{self, Cursor};
use std::path::Path;

use dacapo_sim::host::{Heard, Host};
use dacapo_sim::{BuiltIn, ContentError, Invalid, Source};
use tiled::RenderOrder;

use super::layer::{Layer, with_nested};
use super::map::{Grid, Layout, TileMap};
use crate::paths::grid::Cell;
use images::Images;
use layers::Layers;
use screen::Screened;
use tiles::Tiles;

/// Lets a reader find built-in files, and no others.
struct BuiltInHost<'a>(&'a [BuiltIn]);

impl TileMap {
    /// Reads a `.tmx` file. Its tilesets, templates and images come through [`Source::file`], by their
    /// paths from the map's folder. What would be drawn differently from in Tiled is an error or a
    /// [warning](Source::warnings).
    pub fn read(source: &mut Source<'_>) -> Result<Self, ContentError> {
        let Screened { documents, images } = screen::screen(source)?;
        let read = |path: &Path| {
            let text = path.to_str().and_then(|name| documents.get(name));
            text.map(Cursor::new).ok_or_else(|| io::Error::from(io::ErrorKind::NotFound))
        };
        let loaded = tiled::Loader::with_reader(read).load_tmx_map(screen::MAP);
        let loaded = loaded.map_err(|error| Invalid(format!("{error}")))?;

        let mut tiles = Tiles::new(Images::new(images, source));
        let layers = Layers::new(&mut tiles).convert(&loaded)?;
        let order = loaded.render_order;
        let mut map = Self {
            layout: Layout::default(),
            grid: grid_of(&loaded, &layers),
            class: loaded.user_type.clone(),
            properties: values::properties(&loaded.properties),
            background: loaded.background_color.map(values::color),
            parallax_origin: values::point(loaded.parallax_origin_x, loaded.parallax_origin_y),
            is_drawn_leftwards: matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            is_drawn_upwards: matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp),
            tiles: tiles.finish()?,
            layers,
            outlines: Vec::new(),
        };
        warn_of_mistyped_collides(&map.layers, source);
        // Merging rests on the limits, and then adds to what they limit.
        map.validate()?;
        map.outlines = outlines::merge(&map, source)?;
        map.validate()?;
        Ok(map)
    }

    /// Reads the map of this `name` from among a game's built-in `files`, which also have all that it
    /// names. It needs no host, so it suits `Default`. Warnings are dropped.
    pub fn read_built_in(name: &str, files: &[BuiltIn]) -> Result<Self, ContentError> {
        let mut host = BuiltInHost(files);
        let bytes = host.file(name)?;
        Self::read(&mut Source::new(name, &bytes).with_host(&mut host))
    }
}

/// A new property in Tiled is a string, and "false" would be no switch.
fn warn_of_mistyped_collides(layers: &[Layer], source: &mut Source<'_>) {
    for Layer { name, properties, .. } in with_nested(layers) {
        if properties.get("collides").is_some() && properties.bool("collides").is_none() {
            let why = "is not a bool, so it is ignored";
            place::warn(
                source,
                format_args!("the property `collides` of the layer `{name}` {why}"),
            );
        }
    }
}

/// The screening has kept all of these numbers within 16 bits.
fn grid_of(map: &tiled::Map, layers: &[Layer]) -> Grid {
    let stated = Grid {
        first: Cell::new(0, 0),
        columns: map.width as u16,
        rows: map.height as u16,
        cell_width: map.tile_width as u16,
        cell_height: map.tile_height as u16,
    };
    let cells = with_nested(layers).flat_map(Layer::tiles).map(|(cell, _)| (cell, cell));
    let ends = cells.filter(|_| map.infinite()).reduce(|(first, last), (cell, _)| {
        let first = Cell::new(first.column.min(cell.column), first.row.min(cell.row));
        (first, Cell::new(last.column.max(cell.column), last.row.max(cell.row)))
    });
    ends.map_or(stated, |(first, last)| Grid {
        first,
        columns: (last.column - first.column + 1) as u16,
        rows: (last.row - first.row + 1) as u16,
        ..stated
    })
}

impl Host for BuiltInHost<'_> {
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        let file = self.0.iter().find(|file| file.name == name);
        let missing = || Invalid(format!("no built-in file is called `{name}`"));
        file.map(|file| file.bytes.to_vec()).ok_or_else(missing)
    }

    fn listen(&mut self, _: &[u8]) -> Result<Heard, Invalid> {
        Err(Invalid("a map has no sound".into()))
    }
}
