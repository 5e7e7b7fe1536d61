//! `demo`: the whole path, with no display.

use std::path::PathBuf;

use clap::Args;
use dacapo_media::task;
use dacapo_replay::{Bots, Driver, RandomInput, VerifyOptions, verify};
use dacapo_shell::internal::{
    AssetPaths, Error, InFile, Loaded, ReplayFile, Result, RulesFrom, brief, load, shown,
};
use dacapo_sim::{Setup, TICKS_PER_SECOND, Tick};

use super::run::drive;
use super::show;
use crate::disk::{self, Output, new_replay, numbered};
use crate::export::{self, FrameRenderer};
use crate::terminal::say;
use crate::{Program, interrupt};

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
        let setup = Setup::new(game.about());
        let platform = program.platform();
        let paths = AssetPaths::new(None, None, &platform);
        let Loaded { mut run, paths } = task::finish(async |progress| {
            load(*game, None, setup, RulesFrom::Setup, paths, progress).await
        })?;
        let (mut driver, player): (Box<dyn Driver>, _) = match Bots::new(&*run) {
            Some(bots) => (Box::new(bots), "its bot"),
            None => (Box::new(RandomInput::new(0)), "random input"),
        };

        interrupt::listen();
        let mut replay_file =
            ReplayFile::new(self.replay_output(program)?.create_replay()?, &*run, &platform);
        let replay = replay_file.path().to_owned();
        say(format!("Playing {} with {player}.", game.about().name))?;
        drive(&mut *run, &mut *driver, TICKS_MAX, Some(&mut replay_file))?;
        replay_file.finish();
        say(format!("recorded    {}", shown(&replay)))?;

        let report = verify(disk::open(&replay)?, &program.games, &VerifyOptions::default());
        report.fault.map_or(Ok(()), Err).in_file(&replay)?;
        if let Some((header, summary)) = report.header.zip(report.verified) {
            say(format!("verified    {}", brief(&header, &summary)))?;
        }

        let mut playback = show::open_playback(&replay, program)?;
        playback.seek(Tick(playback.end().0 / 3 * 2))?;
        let screenshot = Output::new(&numbered(&replay.with_extension("png")), false, &[])?;
        export::png(
            FrameRenderer::new(game.about().size, &*run, &paths).render(playback.run())?,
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
            let elsewhere = |_| new_replay(&tempfile::tempdir()?.keep(), "demo");
            return new_replay(&program.runtime.folders.replays(), "demo").or_else(elsewhere);
        };
        std::fs::create_dir_all(folder).in_file(folder)?;
        Ok(Output::like(&folder.join("demo.replay")))
    }
}
