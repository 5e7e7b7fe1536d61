//! The numbers by which a file names the tiles of its tilesets.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dacapo_sim::ContentError;

use super::xml::Element;

/// The bits of a tile's number that flip it,
const FLIPS: u32 = 0xe000_0000;
/// and those that say which it is. The one between turns a hexagon, and Tiled may leave it set.
const TILE: u32 = 0x0fff_ffff;

/// Which numbers belong to a tileset of a file.
#[derive(Clone, Copy)]
pub struct Numbering {
    lowest: u32,
}

impl Numbering {
    pub const NO_TILES: Self = Self { lowest: u32::MAX };

    /// That of a file, once it is clear that the `tiled` crate will find the right tileset for each number.
    pub fn of(root: &Element) -> Result<Self, ContentError> {
        let mut firsts = Vec::new();
        for tileset in root.children.iter().filter(|child| child.name == "tileset") {
            tileset.require(&["firstgid"])?;
            // The schema will name a value that is no number.
            let first = tileset.get("firstgid").and_then(|first| first.trim().parse().ok());
            let Some(first) = first else { continue };
            if firsts.last().is_some_and(|before| *before > first) {
                return Err(tileset
                    .place
                    .error("tilesets must be in the order of their `firstgid`"));
            }
            if root.name == "template" && first != 1 {
                return Err(tileset
                    .place
                    .error("the `firstgid` of a template's tileset must be 1"));
            }
            firsts.push(first);
        }
        Ok(firsts.first().map_or(Self::NO_TILES, |&lowest| Self { lowest }))
    }

    /// A number as the crate can take it. It would take one that is below all tilesets for an empty cell.
    pub fn clean(self, number: u32) -> Result<u32, String> {
        match number & TILE {
            tile if (1..self.lowest).contains(&tile) => {
                Err(format!("no tileset here has the tile number {tile}"))
            }
            tile => Ok(tile | number & FLIPS),
        }
    }
}
