//! Replays as files of pictures and sound, with no display and no sound device.

mod pictures;
mod sound;
mod video;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use dacapo_replay::Playback;
use dacapo_shell::internal::{Error, InFile, Result};
use dacapo_sim::{Run, Tick};
pub use pictures::{FrameRenderer, gif, png};
pub use sound::{SoundRenderer, wav};
pub use video::mp4;

use crate::interrupt;
use crate::terminal::progress;

/// A stretch of a replay: the time from one tick to a later one.
pub struct Clip<'a> {
    pub playback: &'a mut Playback<BufReader<File>>,
    pub replay: &'a Path,
    pub from: Tick,
    pub to: Tick,
    /// How long it then stays on the closing screen.
    pub linger_ticks: u32,
}

impl Clip<'_> {
    fn ticks(&self) -> u32 {
        self.to.since(self.from) + self.linger_ticks
    }

    /// Shows `take` the run at every `stride`th tick, with the ticks since the clip began and those
    /// since it reached its last.
    fn play(
        &mut self,
        doing: &'static str,
        stride: u32,
        mut take: impl FnMut(&dyn Run, u32, u32) -> Result<()>,
    ) -> Result<()> {
        let bar = progress(doing, Some(self.ticks().into()));
        for ticks in (0..self.ticks()).step_by(stride as usize) {
            check_interrupt()?;
            let played = ticks.min(self.to.since(self.from));
            self.playback.seek(self.from + played).in_file(self.replay)?;
            take(self.playback.run(), ticks, ticks - played)?;
            bar.set_position(ticks.into());
        }
        Ok(())
    }
}

fn check_interrupt() -> Result<()> {
    if interrupt::is_requested() {
        let message = "interrupted; nothing was written";
        return Err(Error::with_code(message, interrupt::EXIT_CODE));
    }
    Ok(())
}
