//! Collects the tiles that a map uses, from all of its tilesets.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;

use dacapo_sim::picture::{Crop, Size};
use dacapo_sim::{ContentError, Invalid, Vec2, vec2};
use tiled::Tileset;

use super::images::Images;
use super::{objects, values};
use crate::tiles::limits::TILES_MAX;
use crate::tiles::tile::{Art, Frame, Tile};
use crate::tiles::validate::at_most;

/// The tiles so far, in the order in which they were first used.
pub struct Tiles<'map, 'a, 'b> {
    pub images: Images<'a, 'b>,
    pub list: Vec<Tile>,
    /// Of each tile in the list.
    tilesets: Vec<&'map Tileset>,
    /// By the address of a tile's tileset, and its id. The addresses decide no order.
    indices: BTreeMap<(*const Tileset, u32), u16>,
}

impl<'map, 'a, 'b> Tiles<'map, 'a, 'b> {
    pub fn new(images: Images<'a, 'b>) -> Self {
        Self { images, list: Vec::new(), tilesets: Vec::new(), indices: BTreeMap::new() }
    }

    /// The index of a tile, which is added if it is new. An error names the tile's `user`.
    pub fn index_of(
        &mut self,
        tileset: &'map Tileset,
        id: u32,
        user: impl Display,
    ) -> Result<u16, ContentError> {
        let key = (core::ptr::from_ref(tileset), id);
        if let Some(index) = self.indices.get(&key) {
            return Ok(*index);
        }
        at_most(self.list.len() + 1, TILES_MAX, "different tiles")?;
        let name = &tileset.name;
        let missing = || Invalid(format!("{user}: the tileset `{name}` has no tile {id}"));
        let art = self.art(tileset, id)?.ok_or_else(missing)?;
        let index = self.list.len() as u16;
        self.list.push(convert(tileset, id, art));
        self.tilesets.push(tileset);
        self.indices.insert(key, index);
        Ok(index)
    }

    /// Adds the animations, and with them the tiles that are only frames.
    pub fn finish(mut self) -> Result<Vec<Tile>, ContentError> {
        let mut index = 0;
        while let Some(&tileset) = self.tilesets.get(index) {
            let id = self.list[index].id;
            let data = tileset.get_tile(id);
            let mut end_milliseconds = 0_u32;
            for frame in data.iter().flat_map(|data| data.animation.iter().flatten()) {
                let user = format_args!("the animation of tile {id}");
                let tile = self.index_of(tileset, frame.tile_id, user)?;
                end_milliseconds = end_milliseconds.saturating_add(frame.duration);
                self.list[index].frames.push(Frame { tile, end_milliseconds });
            }
            index += 1;
        }
        Ok(self.list)
    }

    fn art(&mut self, tileset: &Tileset, id: u32) -> Result<Option<Art>, ContentError> {
        if let Some(sheet) = &tileset.image {
            return self.images.cut(sheet, |size| crop_in_sheet(tileset, id, size));
        }
        let data = tileset.get_tile(id);
        let own = data.as_ref().and_then(|data| data.image.as_ref().zip(data.image_rect));
        let Some((image, rect)) = own else { return Ok(None) };
        let side = |stated: i32, whole: u16| if stated == 0 { whole } else { stated as u16 };
        self.images.cut(image, |size| {
            Some(Crop {
                x: rect.x as u16,
                y: rect.y as u16,
                width: side(rect.width, size.width),
                height: side(rect.height, size.height),
            })
        })
    }
}

fn convert(tileset: &Tileset, id: u32, art: Art) -> Tile {
    let data = tileset.get_tile(id);
    let data = data.as_deref();
    let collision = data.and_then(|data| data.collision.as_ref());
    let shapes = collision.into_iter().flat_map(tiled::ObjectLayerData::object_data);
    Tile {
        id,
        tileset: tileset.name.clone(),
        class: data.map(|data| data.user_type.clone()).unwrap_or_default(),
        properties: data.map(|data| values::properties(&data.properties)).unwrap_or_default(),
        shapes: shapes.map(|shape| objects::convert(shape, Vec2::ZERO, None)).collect(),
        art,
        offset: vec2(tileset.offset_x, tileset.offset_y),
        frames: Vec::new(),
    }
}

/// Tiled has a margin only at the top and the left, and leaves out a tile that the image cuts short.
fn crop_in_sheet(tileset: &Tileset, id: u32, sheet: Size) -> Option<Crop> {
    let Tileset { tile_width, tile_height, margin, spacing, .. } = *tileset;
    let columns = (u32::from(sheet.width) + spacing).checked_sub(margin)? / (tile_width + spacing);
    let start = |count: u32, side: u32| {
        u16::try_from(count.checked_mul(side + spacing)?.checked_add(margin)?).ok()
    };
    Some(Crop {
        x: start(id.checked_rem(columns)?, tile_width)?,
        y: start(id / columns, tile_height)?,
        width: tile_width as u16,
        height: tile_height as u16,
    })
}
