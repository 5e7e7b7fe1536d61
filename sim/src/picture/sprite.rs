//! Sprites, and effects that work pixel by pixel.

use alloc::vec::Vec;

use super::Color;
use crate::content::{Asset, BuiltIn};
use crate::state::State;
use crate::time::Tick;

/// A part of a PNG, JPEG or Aseprite sheet. List each in [`Game::sprites`](crate::Game::sprites), and the host
/// packs them all into an atlas once.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The file.
    pub sheet: Asset,
    /// The part.
    pub crop: Crop,
}

/// A rectangle of a sheet's pixels.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crop {
    /// From the left.
    pub x: u16,
    /// From the top.
    pub y: u16,
    /// Across.
    pub width: u16,
    /// Down.
    pub height: u16,
}

/// Which sprite an item of a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpriteId(pub(super) u64, pub(super) Crop);

/// Sprites that follow one another evenly. An [`Aseprite`](super::Aseprite) file has a time for each.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Flipbook {
    /// In order.
    pub frames: Vec<Sprite>,
    /// How long each is shown.
    pub frame_ticks: u16,
}

/// Works out one pixel, in whole numbers, in place of a shader. `None` leaves the pixel as it is.
///
/// ```
/// use dacapo_sim::Color;
/// use dacapo_sim::picture::Texel;
///
/// fn lens(texel: &Texel<'_>) -> Option<Color> {
///     Some((texel.under)(texel.x / 2, texel.y / 2))
/// }
/// ```
pub type Effect = fn(&Texel<'_>) -> Option<Color>;

/// What an [`Effect`] knows of a pixel in its circle.
pub struct Texel<'a> {
    /// To the right of the middle, where [`RADIUS`](Self::RADIUS) is the rim.
    pub x: i32,
    /// Down from the middle.
    pub y: i32,
    /// The time that the game gave.
    pub tick: Tick,
    /// The colour that was at a place before the effect, up to a little beyond the circle.
    pub under: &'a dyn Fn(i32, i32) -> Color,
}

/// An [`Effect`] in a display list. All count as equal, since functions cannot be compared.
#[derive(Clone, Copy, Debug)]
pub struct Shading(pub Effect);

impl Texel<'_> {
    /// The circle's radius, in the units of `x` and `y`.
    pub const RADIUS: i32 = 1024;
}

impl Sprite {
    /// The whole of a built-in sheet, which has this size. The sheet must be among the game's
    /// [assets](crate::About::assets).
    pub fn whole(file: &BuiltIn, width: u16, height: u16) -> Self {
        Self { sheet: Asset::new(file.name, file.bytes), crop: Crop { x: 0, y: 0, width, height } }
    }

    /// What a picture calls it.
    pub fn id(&self) -> SpriteId {
        SpriteId(self.sheet.hash(), self.crop)
    }
}

impl Flipbook {
    /// The frame after this many ticks, going round and round.
    pub fn looped(&self, ticks: u32) -> Option<&Sprite> {
        self.frames.get(self.index(ticks).checked_rem(self.frames.len())?)
    }

    /// The frame after this many ticks, or `None` once all have been shown.
    pub fn once(&self, ticks: u32) -> Option<&Sprite> {
        self.frames.get(self.index(ticks))
    }

    fn index(&self, ticks: u32) -> usize {
        (ticks / u32::from(self.frame_ticks.max(1))) as usize
    }
}

impl PartialEq for Shading {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Shading {}
