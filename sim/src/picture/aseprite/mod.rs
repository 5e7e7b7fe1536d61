//! Animations from Aseprite files, with their tags and frame times.

mod outline;

use alloc::string::String;
use alloc::vec::Vec;

use outline::Reader;
pub use outline::{AsepriteChunk, AsepriteOutline};

use super::Sprite;
use crate::content::{Asset, ContentError};
use crate::state::State;
use crate::time::TICKS_PER_SECOND;

const TAGS_CHUNK: u16 = 0x2018;

/// The frames and the tags of an `.aseprite` file. List its [`sprites`](Self::sprites) in
/// [`Game::sprites`](crate::Game::sprites). Each is a frame's visible layers, flattened.
///
/// Content can hold one, and the rules may then use its times.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Aseprite {
    frames: Vec<Frame>,
    tags: Vec<Tag>,
}

/// Some frames of an [`Aseprite`] file, in the order in which they play.
#[derive(Clone, Copy, Debug)]
pub struct Animation<'a> {
    frames: &'a [Frame],
    is_reversed: bool,
    is_ping_pong: bool,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
struct Frame {
    sprite: Sprite,
    millis: u16,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
struct Tag {
    name: String,
    first: u16,
    last: u16,
    is_reversed: bool,
    is_ping_pong: bool,
}

impl Aseprite {
    /// Reads the file that has this name and these bytes. It may have up to 4096 frames, which must
    /// fit side by side in 4096 by 4096 pixels.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, ContentError> {
        let outline = AsepriteOutline::read(bytes)?;
        let sheet = Asset::new(name, bytes);
        let frame = |(index, &millis)| Frame {
            sprite: Sprite { sheet: sheet.clone(), crop: outline.crop(index) },
            millis,
        };
        let frames: Vec<_> = (0..).zip(&outline.frame_millis).map(frame).collect();
        let mut tags = Vec::new();
        for chunk in outline.chunks.iter().filter(|chunk| chunk.kind == TAGS_CHUNK) {
            let mut body = Reader { bytes: chunk.body, offset: chunk.offset };
            let count = body.word()?;
            body.take(8)?;
            for _ in 0..count {
                tags.push(Tag::read(&mut body, frames.len())?);
            }
        }
        Ok(Self { frames, tags })
    }

    /// Every frame.
    pub fn sprites(&self) -> Vec<Sprite> {
        self.frames.iter().map(|frame| frame.sprite.clone()).collect()
    }

    /// The names of its tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(|tag| tag.name.as_str())
    }

    /// The frames of the first tag that has this name, in the tag's direction.
    pub fn tag(&self, name: &str) -> Option<Animation<'_>> {
        let tag = self.tags.iter().find(|tag| tag.name == name)?;
        let frames = self.frames.get(usize::from(tag.first)..=usize::from(tag.last))?;
        Some(Animation { frames, is_reversed: tag.is_reversed, is_ping_pong: tag.is_ping_pong })
    }

    /// All of the frames, from the first.
    pub fn whole(&self) -> Animation<'_> {
        Animation { frames: &self.frames, is_reversed: false, is_ping_pong: false }
    }
}

impl Tag {
    fn read(body: &mut Reader<'_>, frames: usize) -> Result<Self, ContentError> {
        let start = *body;
        let first = body.word()?;
        let last = body.word()?;
        let direction = body.byte()?;
        // Its count of repeats, its colour, and room that is reserved.
        body.take(12)?;
        let name_length = body.word()?;
        let name = String::from_utf8_lossy(body.take(name_length.into())?.bytes).into();
        if first > last || usize::from(last) >= frames {
            return Err(start.error("a tag has frames that the file does not"));
        } else if direction > 3 {
            return Err(start.error("a tag has a direction that is not known"));
        }
        Ok(Self {
            name,
            first,
            last,
            is_reversed: direction % 2 == 1,
            is_ping_pong: direction >= 2,
        })
    }
}

impl<'a> Animation<'a> {
    /// The frame after this many ticks, going round and round.
    pub fn looped(&self, ticks: u32) -> Option<&'a Sprite> {
        self.frame_at(millis_in(ticks).checked_rem(self.millis())?)
    }

    /// The frame after this many ticks, or `None` once all have been shown.
    pub fn once(&self, ticks: u32) -> Option<&'a Sprite> {
        self.frame_at(millis_in(ticks))
    }

    /// The first tick at which [`once`](Self::once) has no frame.
    pub fn length_ticks(&self) -> u32 {
        let ticks = (self.millis() * u64::from(TICKS_PER_SECOND)).div_ceil(1000);
        ticks.try_into().unwrap_or(u32::MAX)
    }

    fn millis(&self) -> u64 {
        self.in_order().map(|frame| u64::from(frame.millis)).sum()
    }

    fn frame_at(&self, millis: u64) -> Option<&'a Sprite> {
        let mut end = 0;
        let has_not_ended = |frame: &&Frame| {
            end += u64::from(frame.millis);
            millis < end
        };
        self.in_order().find(has_not_ended).map(|frame| &frame.sprite)
    }

    /// One time round. A ping-pong does not repeat the frames at which it turns.
    fn in_order(&self) -> impl Iterator<Item = &'a Frame> {
        let Self { frames, is_reversed, is_ping_pong } = *self;
        let last = frames.len().saturating_sub(1);
        let way_back = if is_ping_pong { 1..last } else { 0..0 };
        let steps = (0..frames.len()).chain(way_back.rev());
        steps.map(move |step| &frames[if is_reversed { last - step } else { step }])
    }
}

fn millis_in(ticks: u32) -> u64 {
    u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND)
}
