//! `watch`: plays a replay back in a window.

use std::path::PathBuf;

use clap::Args;
use dacapo_shell::internal::{INSPECTOR_SIZE, Result};
use dacapo_sim::Tick;

use super::flags::{Assets, Preferences};
use super::show;
use crate::Program;
use crate::disk::Output;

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
    preferences: Preferences,
    #[command(flatten)]
    assets: Assets,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
}

impl Watch {
    pub fn run(self, program: &mut Program) -> Result<u8> {
        if let Some(path) = &self.record {
            program.runtime.disk.record_to(Output::new(path, self.force, &[&self.replay])?);
        }
        let mut app = self.preferences.app(program)?;
        let paths = self.assets.near(Some(&self.replay), program);
        let must_record = self.record.is_some();
        let last_tick =
            app.watch_from(&self.replay, &program.games, Tick(self.tick), paths, must_record)?;
        show::tick_within(Some(self.tick), last_tick, &self.replay)?;

        let instead = format!("`{} export` writes pictures and films without one", program.name);
        program.need_window(None, INSPECTOR_SIZE, &instead)?.show(app).map(|()| 0)
    }
}
