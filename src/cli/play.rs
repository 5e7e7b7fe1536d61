//! `play`: plays in a window.

use std::path::PathBuf;

use clap::Args;
use dacapo_sim::Setup;

use super::flags::{Choice, Comfort};
use crate::Program;
use crate::app::{self, Reel, Workbench};
use crate::error::Result;
use crate::machine::{Loaded, Lookout};

/// A thirtieth of a second is hard to feel, and hides the rollbacks of a good line.
#[cfg(feature = "online")]
const INPUT_DELAY_TICKS: u8 = 2;

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    choice: Choice,
    /// Where to record; further runs go to PATH-2, PATH-3, ... [default: among your replays]
    #[arg(long, value_name = "PATH")]
    record: Option<PathBuf>,
    #[command(flatten)]
    comfort: Comfort,
    /// Shows the inspector, with which the run can be frozen, stepped and edited
    #[arg(long)]
    #[cfg_attr(feature = "online", arg(conflicts_with = "listen"))]
    dev: bool,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
    #[cfg(feature = "online")]
    #[command(flatten)]
    network: super::network::Network,
}

impl Play {
    #[cfg_attr(not(feature = "online"), expect(unused_mut))]
    pub fn run(mut self, program: &mut Program) -> Result<u8> {
        #[cfg(feature = "online")]
        let table = self.network.table(&mut self.choice, INPUT_DELAY_TICKS)?;
        let game = *self.choice.game(program).about();
        let setup = Setup::new(&game).with_seed(app::Play::fresh_seed());
        let loaded = self.choice.load_over(setup, program)?;
        let output = self.record.as_ref().map(|path| loaded.output(path, self.force, &[]));
        let mut reel = Reel::new(output.transpose()?, &program.folders);
        let Loaded { run, shelves } = loaded;

        let instead = format!("`{} run` plays without one", program.name);
        let size = if self.dev { Workbench::SIZE } else { game.size };
        let mut shell = self.comfort.open(program, game.name, size, &instead)?;
        shell.stage.dress(&*run, &shelves);
        shelves.remember(&*run);
        #[cfg(feature = "online")]
        if let Some(table) = table {
            let lobby = table.open(run)?;
            return app::play_online(lobby, table.seat.player, &mut reel, &mut shell).map(|()| 0);
        }
        let play = app::Play::new(run, &mut reel, self.choice.seed.is_some())?;
        let lookout = self.choice.file.as_deref().map(|file| Lookout::new(file, shelves));
        let play = play.reloading(lookout);
        if self.dev { Workbench::new(play).show(&mut shell) } else { play.show(&mut shell) }
            .map(|()| 0)
    }
}
