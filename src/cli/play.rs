//! `play`: plays in a window.

use std::path::PathBuf;

use clap::Args;
use dacapo_sim::Setup;

use super::flags::{Choice, Comfort};
use crate::Program;
use crate::app::{self, Reel, Workbench};
use crate::error::Result;
use crate::machine::{Loaded, Lookout};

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
    dev: bool,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
}

impl Play {
    pub fn run(self, program: &mut Program) -> Result<u8> {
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
        let play = app::Play::new(run, &mut reel, self.choice.seed.is_some())?;
        let lookout = self
            .choice
            .file
            .as_deref()
            .map(|file| Lookout::new(file, self.choice.assets.near(Some(file), program)));
        let play = play.reloading(lookout);
        if self.dev { Workbench::new(play).show(&mut shell) } else { play.show(&mut shell) }
            .map(|()| 0)
    }
}
