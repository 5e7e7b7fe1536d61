//! `run`: plays with no window.

#[cfg(feature = "online")]
mod online;
#[cfg(feature = "online")]
mod party;
#[cfg(feature = "online")]
mod players;

use std::io::{BufRead, Cursor, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use dacapo_replay::limits::TICKS_MAX;
use dacapo_replay::{
    Driver, Fault, FullTurn, Header, Idle, InputLog, RandomInput, Rerun, Summary, Turn, is_replay,
};
use dacapo_shell::internal::{Error, InFile, Loaded, ReplayFile, Result, brief, shown};
use dacapo_sim::text::Printable;
use dacapo_sim::{ContentError, Run, Source, TICKS_PER_SECOND, Tick};

use super::flags::{BotDelay, RunFlags};
use super::json;
use crate::disk::{self, Output};
use crate::terminal::{progress, say, warn};
use crate::{Program, interrupt};

pub const HOUR: Tick = Tick(3600 * TICKS_PER_SECOND);
/// A text log of 100 hours with a row for every tick is smaller.
const LOG_BYTES_MAX: u64 = 1 << 30;
#[cfg(feature = "online")]
const NOT_ONLINE: &str = "a game that is not online; there, use --input-delay";

#[derive(Args)]
pub struct Headless {
    #[command(flatten)]
    run_flags: RunFlags,
    /// Plays an input log, or a replay's setup, content and inputs; `-` is standard input
    #[arg(long, value_name = "LOG", group = "source")]
    inputs: Option<PathBuf>,
    /// Lets the game's bot play
    #[arg(long, group = "source")]
    bot: bool,
    /// Plays random input, drawn from the seed
    #[arg(long, group = "source")]
    random: bool,
    #[command(flatten)]
    bot_delay: BotDelay,
    /// Stops at this tick [default: the end of the log, else an hour]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=TICKS_MAX.into()))]
    ticks: Option<u32>,
    /// Records the run as a replay
    #[arg(long, value_name = "PATH")]
    record: Option<PathBuf>,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
    /// Prints a JSON object
    #[arg(long)]
    json: bool,
    #[cfg(feature = "online")]
    #[command(flatten)]
    network: super::network::Network,
}

/// A replay's turns, with its name on its faults.
struct Replayed<R> {
    turns: Rerun<R>,
    path: PathBuf,
}

/// Once its log has run out, players go on holding what they held.
struct LogThenHold {
    log: Box<dyn Driver>,
    last: FullTurn,
}

impl Headless {
    #[cfg_attr(not(feature = "online"), expect(unused_mut))]
    pub fn run(mut self, program: &Program) -> Result<u8> {
        self.bot_delay.need(self.bot, "--bot")?;
        #[cfg(feature = "online")]
        if let Some(addresses) = self.network.addresses(&mut self.run_flags, 0)? {
            self.bot_delay.need(false, NOT_ONLINE)?;
            return self.run_online(addresses, program);
        } else if let Some(meeting) = self.network.meeting(program)? {
            self.bot_delay.need(false, NOT_ONLINE)?;
            return self.run_in_party(meeting, program);
        }
        let (loaded, mut driver) = self.start(program)?;
        let output = self.output(&loaded)?;
        let Loaded { mut run, paths } = loaded;

        interrupt::listen();
        let file = output.map(|output| output.create_replay()).transpose()?;
        let mut replay_file = file.map(|file| ReplayFile::new(file, &*run, &program.platform()));
        if replay_file.is_some() {
            paths.remember(&*run);
        }
        drive(&mut *run, &mut *driver, self.last_tick(), replay_file.as_mut())?;
        self.report(&*run, replay_file.is_none_or(ReplayFile::finish))
    }

    fn output(&self, loaded: &Loaded) -> Result<Option<Output>> {
        let log: Vec<_> = self.inputs.iter().map(Path::new).collect();
        self.record.as_ref().map(|path| Output::for_run(loaded, path, self.force, &log)).transpose()
    }

    fn last_tick(&self) -> Tick {
        self.ticks.map_or(if self.inputs.is_some() { Tick(TICKS_MAX) } else { HOUR }, Tick)
    }

    /// Prints how the run stands, and returns the exit code.
    fn report(&self, run: &dyn Run, is_recorded: bool) -> Result<u8> {
        let (header, summary) = (Header::of(run), Summary::of(run));
        if self.json {
            json::print([json::run(Some(&header), Some(&summary))])?;
        } else {
            say(brief(&header, &summary))?;
        }
        // The game went on, but a script must not take the file for whole.
        Ok(if is_recorded { interrupt::exit_code() } else { 2 })
    }

    fn start(&self, program: &Program) -> Result<(Loaded, Box<dyn Driver>)> {
        if let Some(path) = &self.inputs {
            let (loaded, log) = self.start_log(path, program)?;
            let then_hold = |log| Box::new(LogThenHold { log, last: FullTurn::default() });
            return Ok((loaded, if self.ticks.is_some() { then_hold(log) } else { log }));
        }
        let loaded = self.run_flags.load(program)?;
        self.driver(&*loaded.run).map(|driver| (loaded, driver))
    }

    /// What plays when there is no log.
    fn driver(&self, run: &dyn Run) -> Result<Box<dyn Driver>> {
        Ok(match (self.bot, self.random) {
            (true, _) => Box::new(self.bot_delay.bots(run)?),
            (_, true) => Box::new(RandomInput::new(run.setup().seed())),
            _ => Box::new(Idle),
        })
    }

    fn start_log(&self, path: &Path, program: &Program) -> Result<(Loaded, Box<dyn Driver>)> {
        let mut file = disk::open(path)?;
        let mut bytes = Vec::new();
        file.by_ref().take(16).read_to_end(&mut bytes).in_file(path)?;
        if is_replay(&bytes) {
            return self.start_replay(Cursor::new(bytes).chain(file), path, program);
        }
        if file.take(LOG_BYTES_MAX).read_to_end(&mut bytes).in_file(path)? as u64 == LOG_BYTES_MAX {
            return Err(Error::of_file(path, "it is larger than the limit of 1 GiB"));
        }
        let mut game = *self.run_flags.game(program).about();
        let named_by_file = self.run_flags.file.as_deref().and_then(named_rules);
        game.rules_unnamed = self.run_flags.rules.or(named_by_file).or(game.rules_unnamed);
        let parsed = InputLog::parse(&bytes, &game, self.run_flags.players);
        let (log, setup) =
            parsed.map_err(|errors| Error::new(ContentError::Text(errors).in_file(shown(path))))?;
        if log.end() == Tick::ZERO {
            warn(format!("{}: it has no ticks", shown(path)));
        }
        let loaded = self.run_flags.load_over(setup, program)?;
        try_edits(&log, &*loaded.run).in_file(path)?;
        Ok((loaded, Box::new(log.into_iter())))
    }

    /// A file or a flag on the command line takes the place of the replay's own.
    fn start_replay(
        &self,
        file: impl BufRead + 'static,
        path: &Path,
        program: &Program,
    ) -> Result<(Loaded, Box<dyn Driver>)> {
        let turns = Rerun::open(file).in_file(path)?;
        let game = self.run_flags.game(program);
        let Header { game: named, setup, .. } = turns.header();
        if named != game.about().name {
            let cause =
                format!("it is a replay of {}, not {}", Printable(named), game.about().name);
            return Err(Error::of_file(path, cause));
        }
        let loaded = if self.run_flags.file.is_some() {
            self.run_flags.load_over(setup.clone(), program)?
        } else {
            let own = turns.start(&[game]).in_file(path)?;
            let asked = self.run_flags.setup(game.about(), setup.clone())?;
            if game.under(asked.rules()).about() != game.under(setup.rules()).about() {
                let (own, asked) = (setup.rules(), asked.rules());
                let cause = format!("its content is of rules {own}; give a FILE for rules {asked}");
                return Err(Error::of_file(path, cause));
            }
            let run = own.restart(asked);
            let paths = self.run_flags.assets.near(Some(path), program);
            Loaded { run: run.map_err(Error::new)?, paths }
        };
        Ok((loaded, Box::new(Replayed { turns, path: path.into() })))
    }
}

/// The rules that a content file names in its first row. If it cannot be read, loading it will say so.
fn named_rules(file: &Path) -> Option<u16> {
    let mut head = Vec::new();
    // A pipe can be read only once.
    let file = file.is_file().then(|| std::fs::File::open(file).ok())??;
    file.take(Source::HEAD_BYTES as u64).read_to_end(&mut head).ok()?;
    Source::new("", &head).named_rules()
}

/// Whether a `set` row is valid shows only at its tick, so a copy plays that far before anything is
/// recorded.
fn try_edits(log: &InputLog, model: &dyn Run) -> Result<()> {
    let Some(last) = log.last_edit() else { return Ok(()) };
    let mut copy = model.restart(model.setup().clone()).map_err(Error::new)?;
    let mut turns = log.full_turns().take(last.0 as usize + 1);
    match turns.try_for_each(|turn| turn.apply(&mut *copy)) {
        Err(fault @ Fault::BadEdit { .. }) => Err(Error::new(fault)),
        _ => Ok(()),
    }
}

/// Plays until the run is over, the driver has no more, `end` is reached, or Ctrl-C is pressed.
pub fn drive(
    run: &mut dyn Run,
    driver: &mut dyn Driver,
    end: Tick,
    mut replay_file: Option<&mut ReplayFile>,
) -> Result<()> {
    let bar = progress("playing", None).with_message("ticks");
    while run.tick() < end && !run.outcome().is_over() && !interrupt::is_requested() {
        let Some(turn) = driver.full_turn(run)? else { break };
        match &mut replay_file {
            Some(replay_file) => replay_file.step(run, &turn)?,
            None => turn.apply(run)?,
        }
        if run.tick().0.is_multiple_of(256) {
            bar.set_position(run.tick().0.into());
        }
    }
    Ok(())
}

impl<R: Read> Driver for Replayed<R> {
    fn turn(&mut self, run: &dyn Run) -> Result<Option<Turn>, Fault> {
        Ok(self.full_turn(run)?.map(FullTurn::without_actions))
    }

    fn full_turn(&mut self, _: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        let was_whole = self.turns.truncation().is_none();
        let turn = self.turns.next_full_turn().map_err(|fault| match fault {
            Fault::Corrupt { offset, cause } => {
                Fault::Corrupt { offset, cause: format!("{cause}, in {}", self.path.display()) }
            }
            other => other,
        })?;
        if let Some(cut) = self.turns.truncation().filter(|_| was_whole) {
            warn(format!("{}: {cut}", shown(&self.path)));
        }
        Ok(turn)
    }
}

impl Driver for LogThenHold {
    fn turn(&mut self, run: &dyn Run) -> Result<Option<Turn>, Fault> {
        Ok(self.full_turn(run)?.map(FullTurn::without_actions))
    }

    fn full_turn(&mut self, run: &dyn Run) -> Result<Option<FullTurn>, Fault> {
        let turn = self.log.full_turn(run)?.unwrap_or_else(|| self.last.clone());
        self.last = turn.inputs.into();
        Ok(Some(turn))
    }
}
