//! `demo`: the whole path, with no display.

use std::path::PathBuf;

use clap::Args;
use dacapo_replay::{Bots, Driver, RandomInput, VerifyOptions, verify};
use dacapo_sim::{Setup, TICKS_PER_SECOND, Tick};

use super::run::drive;
use super::show;
use crate::Program;
use crate::error::{Error, InFile, Result};
use crate::export::{self, Camera};
use crate::machine::terminal::say;
use crate::machine::{self, Folders, Loaded, Output, Shelves, Tape, interrupt, numbered};
use crate::words::{brief, shown};

const TICKS_MAX: Tick = Tick(180 * TICKS_PER_SECOND);

#[derive(Args, Default)]
pub struct Demo {
    /// The folder for the replay and the screenshot [default: among your replays]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Demo {
    pub fn run(self, program: &Program) -> Result<u8> {
        let game = program.games.first().ok_or_else(|| Error::new("this program has no game"))?;
        let shelves = Shelves::new(None, None, &program.folders);
        let Loaded { mut run, shelves } =
            machine::load(game, None, Setup::new(game.about()), shelves)?;
        let (mut driver, player): (Box<dyn Driver>, _) = match Bots::new(&*run) {
            Some(bots) => (Box::new(bots), "its bot"),
            None => (Box::new(RandomInput::new(0)), "random input"),
        };

        interrupt::listen();
        let mut tape = Tape::new(&self.replay_output(program)?, &*run)?;
        let replay = tape.path().to_owned();
        say(format!("Playing {} with {player}.", game.about().name))?;
        drive(&mut *run, &mut *driver, TICKS_MAX, Some(&mut tape))?;
        tape.finish();
        say(format!("recorded    {}", shown(&replay)))?;

        let report = verify(machine::open(&replay)?, &program.games, &VerifyOptions::default());
        report.fault.map_or(Ok(()), Err).in_file(&replay)?;
        if let Some((header, summary)) = report.header.zip(report.verified) {
            say(format!("verified    {}", brief(&header, &summary)))?;
        }

        let mut playback = show::open_playback(&replay, program)?;
        playback.seek(Tick(playback.end().0 / 3 * 2))?;
        let screenshot = Output::new(&numbered(&replay.with_extension("png")), false, &[])?;
        export::png(
            Camera::new(game.about().size, &*run, &shelves).shoot(playback.run())?,
            &screenshot,
        )?;
        say(format!("screenshot  {}", shown(screenshot.path())))?;

        let name = program.name;
        let game = if program.names_games { format!(" {}", game.about().name) } else { "".into() };
        say(format!("\nWith a display:\n  {name} play{game}\n  {name} watch {}", shown(&replay)))?;
        Ok(interrupt::exit_code())
    }

    fn replay_output(&self, program: &Program) -> Result<Output> {
        let Some(folder) = &self.output else {
            let elsewhere = |_| Folders::within(tempfile::tempdir()?.keep()).new_replay("demo");
            return program.folders.new_replay("demo").or_else(elsewhere);
        };
        std::fs::create_dir_all(folder).in_file(folder)?;
        Ok(Output::like(&folder.join("demo.replay")))
    }
}
