//! Turns the `tiled` crate's layers into ours.

use alloc::vec::Vec;

use dacapo_sim::picture::Crop;
use dacapo_sim::{Color, ContentError, Rect, Vec2, state};
use tiled::{ChunkData, DrawOrder, LayerTile, LayerType, TileLayer};

use super::objects::{self, ObjectTile};
use super::tiles::Tiles;
use super::values;
use crate::tiles::cells::{Cells, PlacedTile};
use crate::tiles::layer::{Kind, Layer, Style};
use crate::tiles::object::Object;
use crate::tiles::object_index::ObjectIndex;
use crate::tiles::validate::at_most;

/// Each tile object gets a copy of its tile's properties. These are the most bytes of such copies.
const INHERITED_BYTES_MAX: usize = 16 << 20;

pub struct Layers<'t, 'map, 'a, 'b> {
    tiles: &'t mut Tiles<'map, 'a, 'b>,
    inherited_bytes: usize,
}

impl<'t, 'map, 'a, 'b> Layers<'t, 'map, 'a, 'b> {
    pub fn new(tiles: &'t mut Tiles<'map, 'a, 'b>) -> Self {
        Self { tiles, inherited_bytes: 0 }
    }

    pub fn convert(mut self, map: &'map tiled::Map) -> Result<Vec<Layer>, ContentError> {
        map.layers().map(|layer| self.layer(layer, Style::PLAIN, true)).collect()
    }

    fn layer(
        &mut self,
        layer: tiled::Layer<'map>,
        group: Style,
        may_collide: bool,
    ) -> Result<Layer, ContentError> {
        let style = style_of(&layer, group);
        let properties = values::properties(&layer.properties);
        let may_collide = may_collide && properties.bool("collides") != Some(false);
        let kind = match layer.layer_type() {
            LayerType::Tiles(tiles) => self.tile_layer(&tiles, &layer.name)?,
            LayerType::Objects(objects) => self.object_layer(objects, style.offset)?,
            LayerType::Image(image) => self.image_layer(&image)?,
            LayerType::Group(group) => {
                let layers = group.layers().map(|layer| self.layer(layer, style, may_collide));
                Kind::Group(layers.collect::<Result<_, _>>()?)
            }
        };
        Ok(Layer {
            name: layer.name.clone(),
            class: layer.user_type.clone(),
            properties,
            style,
            collides: may_collide && style.parallax == Style::PLAIN.parallax,
            kind,
        })
    }

    fn tile_layer(&mut self, layer: &TileLayer<'map>, name: &str) -> Result<Kind, ContentError> {
        let mut cells = Cells::default();
        let mut reach: Option<Rect> = None;
        for_each_tile(layer, |column, row, tile| {
            let user = format_args!("the layer `{name}`, column {column}, row {row}");
            let index = self.tiles.index_of(tile.get_tileset(), tile.id(), user)?;
            let placed = PlacedTile::new(index, tile.flip_h, tile.flip_v, tile.flip_d);
            let rect = self.tiles.list[usize::from(index)].rect_in_cell(placed);
            reach = Some(reach.map_or(rect, |reach| reach.union(rect)));
            cells.push(column as i16, row as i16, placed);
            Ok(())
        })?;
        Ok(Kind::Tiles { cells, reach: reach.unwrap_or_default() })
    }

    fn object_layer(
        &mut self,
        layer: tiled::ObjectLayer<'map>,
        offset: Vec2,
    ) -> Result<Kind, ContentError> {
        let objects = layer.objects().map(|object| self.object(object, offset));
        let objects: Vec<_> = objects.collect::<Result<_, _>>()?;
        let mut drawn: Vec<_> = (0..).zip(&objects).filter(|(_, it)| it.is_visible).collect();
        if layer.draw_order == DrawOrder::TopDown {
            drawn.sort_by_key(|(_, object)| object.position.y);
        }
        let bounded = drawn.into_iter().filter_map(|(place, object)| {
            let tile = &self.tiles.list[usize::from(object.tile()?.index)];
            Some((place, object.bounds().moved(tile.offset_in(object))))
        });
        let index = ObjectIndex::new(bounded);
        Ok(Kind::Objects { objects, index })
    }

    fn object(
        &mut self,
        object: tiled::Object<'map>,
        offset: Vec2,
    ) -> Result<Object, ContentError> {
        let Some(own) = object.get_tile() else {
            return Ok(objects::convert(&object, offset, None));
        };
        let tileset = own.get_tileset();
        let id = object.id();
        let index = self.tiles.index_of(tileset, own.id(), format_args!("object {id}"))?;
        let tile = &self.tiles.list[usize::from(index)];
        self.inherited_bytes += state::encode(&tile.properties, 0).len();
        let things = "bytes of properties that objects take from their tiles";
        at_most(self.inherited_bytes, INHERITED_BYTES_MAX, things)?;
        let placed = PlacedTile::new(index, own.flip_h, own.flip_v, own.flip_d);
        let tile = ObjectTile { placed, tile, alignment: tileset.object_alignment };
        Ok(objects::convert(&object, offset, Some(tile)))
    }

    fn image_layer(&mut self, layer: &tiled::ImageLayerData) -> Result<Kind, ContentError> {
        let art = layer.image.as_ref().map(|image| {
            let images = &mut self.tiles.images;
            images.cut(image, |size| {
                Some(Crop { x: 0, y: 0, width: size.width, height: size.height })
            })
        });
        Ok(Kind::Image {
            art: art.transpose()?.flatten(),
            repeats_across: layer.repeat_x,
            repeats_down: layer.repeat_y,
        })
    }
}

/// Offsets add to those of a layer's group, and all else multiplies.
fn style_of(layer: &tiled::LayerData, group: Style) -> Style {
    let parallax = values::point(layer.parallax_x, layer.parallax_y);
    let own = layer.tint_color.map_or(Color::WHITE, values::color);
    let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    let tint = Color {
        r: times(own.r, group.tint.r),
        g: times(own.g, group.tint.g),
        b: times(own.b, group.tint.b),
        a: times(own.a, group.tint.a),
    };
    Style {
        is_visible: group.is_visible && layer.visible,
        offset: group.offset + values::point(layer.offset_x, layer.offset_y),
        parallax: Vec2::new(group.parallax.x * parallax.x, group.parallax.y * parallax.y),
        tint: tint.faded(values::number(layer.opacity)),
    }
}

/// Visits a layer's tiles row by row, with their columns and rows.
fn for_each_tile<'map>(
    layer: &TileLayer<'map>,
    mut visit: impl FnMut(i32, i32, LayerTile<'map>) -> Result<(), ContentError>,
) -> Result<(), ContentError> {
    // A finite layer is taken as one chunk.
    let (mut chunks, width, height) = match layer {
        TileLayer::Finite(layer) => (Vec::from([(0, 0)]), layer.width(), layer.height()),
        TileLayer::Infinite(layer) => {
            let chunks = layer.chunks().map(|((across, down), _)| (down, across));
            (chunks.collect(), ChunkData::WIDTH, ChunkData::HEIGHT)
        }
    };
    // The crate keeps them in a hash map, whose order is random.
    chunks.sort_unstable();
    let span = |chunk: i32, side: u32| chunk * side as i32..(chunk + 1) * side as i32;
    for band in chunks.chunk_by(|a, b| a.0 == b.0) {
        for row in span(band[0].0, height) {
            for column in band.iter().flat_map(|&(_, across)| span(across, width)) {
                if let Some(tile) = layer.get_tile(column, row) {
                    visit(column, row, tile)?;
                }
            }
        }
    }
    Ok(())
}
