//! `watch`: plays a replay back in a window.

use std::path::PathBuf;

use clap::Args;
use dacapo_sim::Tick;

use super::flags::{Assets, Comfort};
use super::show;
use crate::Program;
use crate::app::{self, Reel};
use crate::error::Result;
use crate::machine::Output;

#[derive(Args)]
pub struct Watch {
    replay: PathBuf,
    /// Begins at this tick, paused
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: u32,
    /// Where to record a branch [default: among your replays]
    #[arg(long, value_name = "PATH")]
    record: Option<PathBuf>,
    #[command(flatten)]
    comfort: Comfort,
    #[command(flatten)]
    assets: Assets,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
}

impl Watch {
    pub fn run(self, program: &mut Program) -> Result<u8> {
        let output =
            self.record.as_ref().map(|path| Output::new(path, self.force, &[&self.replay]));
        let mut reel = Reel::new(output.transpose()?, &program.folders);
        let watch = app::Watch::open(&self.replay, &program.games, Tick(self.tick))?;
        show::tick_within(Some(self.tick), watch.last_tick(), &self.replay)?;

        let instead = format!("`{} export` writes pictures and films without one", program.name);
        let mut shell = self.comfort.open(program, "watch", app::Watch::SIZE, &instead)?;
        let shelves = self.assets.near(Some(&self.replay), program);
        watch.show(&mut shell, &shelves, &mut reel).map(|()| 0)
    }
}
