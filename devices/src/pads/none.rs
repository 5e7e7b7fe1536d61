//! On other systems there are no gamepads.

use dacapo_media::{Event, PadId};

pub struct Pads;

impl Pads {
    pub fn open() -> Self {
        Self
    }

    pub fn poll(&mut self, _: &mut Vec<Event>) {}

    pub fn rumble(&mut self, _: PadId, _: [u16; 2]) {}
}
