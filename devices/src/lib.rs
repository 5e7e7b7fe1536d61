//! What a desktop frontend needs besides its window: a clock, a speaker and gamepads.

mod pads;
#[cfg(feature = "audio")]
mod speaker;

use std::time::{Duration, Instant};

use dacapo_media::{Event, FrontendError, Mixer, PadId, Rumble};
use pads::Pads;

/// The devices of this machine. Each method does what that of
/// [`Frontend`](dacapo_media::Frontend) of the same name is to do.
pub struct Devices {
    opened: Instant,
    pads: Pads,
    #[cfg(feature = "audio")]
    speaker: Option<speaker::Speaker>,
}

impl Devices {
    /// Starts the clock, and begins to look for gamepads.
    pub fn open() -> Self {
        Self {
            opened: Instant::now(),
            pads: Pads::open(),
            #[cfg(feature = "audio")]
            speaker: None,
        }
    }

    /// The time since they were opened.
    pub fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    /// Adds what the gamepads and the speaker have to tell.
    pub fn poll(&mut self, events: &mut Vec<Event>) {
        self.pads.poll(events);
        #[cfg(feature = "audio")]
        if self.speaker.as_ref().is_some_and(speaker::Speaker::take_loss) {
            events.push(Event::SpeakerLost);
        }
    }

    /// Plays `mixer` on the default sound device, now or whenever there is one.
    #[cfg(feature = "audio")]
    pub fn open_speaker(&mut self, mixer: Mixer) -> Result<(), FrontendError> {
        self.speaker = None;
        let (speaker, first_try) = speaker::Speaker::open(mixer, self.opened);
        self.speaker = Some(speaker);
        first_try
    }

    /// This build has no sound.
    #[cfg(not(feature = "audio"))]
    pub fn open_speaker(&mut self, _: Mixer) -> Result<(), FrontendError> {
        Ok(())
    }

    /// Makes a gamepad shake for a quarter of a second, if it can.
    pub fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        let strengths =
            [rumble.heavy, rumble.light].map(|it| (it * 65_535).round().clamp(0, 65_535) as u16);
        self.pads.rumble(pad, strengths);
    }
}
