//! `run` with peers. It goes as fast as they and the network do.

use std::thread::sleep;
use std::time::{Duration, Instant};

use dacapo_net::online::{Ending, Lobby, Seat, Session};
use dacapo_replay::{Driver, Fault, Part};
use dacapo_shell::internal::{Error, Loaded, ReplayFile, Result, conclude, shown};
use dacapo_sim::input::FullInput;
use dacapo_sim::{AnyBot, Run, Tick};

use super::Headless;
use crate::cli::network::Addresses;
use crate::disk::new_replay;
use crate::terminal::{note, progress};
use crate::{Program, interrupt};

const POLL_INTERVAL: Duration = Duration::from_micros(500);

/// What plays for this peer.
struct LocalPlayer {
    seat: Seat,
    bot: Option<Box<dyn AnyBot>>,
    driver: Box<dyn Driver>,
    /// The driver is read a turn ahead, so that its end is known in time.
    next: Option<FullInput>,
    turns: u32,
}

impl Headless {
    pub(super) fn run_online(&self, mut addresses: Addresses, program: &Program) -> Result<u8> {
        let (loaded, log) = self.start(program)?;
        let output = self.output(&loaded)?;
        let Loaded { run, paths } = loaded;
        // A log may name a seed too.
        addresses.seat.insists_on_seed |= run.setup().seed() != 0;
        let seat = addresses.seat;
        let mut lobby = Lobby::new(addresses.link()?, run, seat).map_err(Error::new)?;
        let clock = Instant::now();
        interrupt::listen();
        while !lobby.poll(clock.elapsed()).map_err(Error::new)? {
            if interrupt::is_requested() {
                return Ok(interrupt::EXIT_CODE);
            }
            sleep(10 * POLL_INTERVAL);
        }
        let mut session = lobby.start(clock.elapsed()).map_err(Error::new)?;
        session.stop_at(self.last_tick());

        // A desync needs its replay, so there is one in any case.
        let run = session.confirmed();
        let usual = || new_replay(&program.runtime.folders.replays(), run.game().about().name);
        let mut replay_file = ReplayFile::new(
            output.map_or_else(usual, Ok)?.create_replay()?,
            run,
            &program.platform(),
        );
        paths.remember(run);
        let bot = self.bot.then(|| run.bot(seat.player)).flatten();
        let driver = if self.inputs.is_some() { log } else { self.driver(run)? };
        let player = LocalPlayer { seat, bot, driver, next: None, turns: 0 };
        let played = player.play(&mut session, &mut replay_file, clock);

        let path = replay_file.path().to_owned();
        let is_recorded = replay_file.finish();
        if self.record.is_none() {
            match session.ending() {
                Some(Ending::Finished) => _ = std::fs::remove_file(&path),
                _ => note(format!("the replay is {}", shown(&path))),
            }
        }
        played?;
        let code = self.report(session.confirmed(), is_recorded)?;
        conclude(&session, Some(&path), &program.platform()).map(|()| code)
    }
}

impl LocalPlayer {
    /// Goes on until the session has closed, whatever fails.
    fn play(
        mut self,
        session: &mut Session,
        replay_file: &mut ReplayFile,
        clock: Instant,
    ) -> Result<()> {
        let bar = progress("playing", None).with_message("ticks");
        let mut result = Ok(());
        while !session.is_closed() {
            let stepped = self.advance(session, replay_file, clock.elapsed());
            if !matches!(stepped, Ok(true)) {
                sleep(POLL_INTERVAL);
            }
            result = result.and(stepped.map(drop));
            if result.is_err() || interrupt::is_requested() {
                session.leave(clock.elapsed());
            }
            bar.set_position(session.confirmed().tick().0.into());
        }
        result
    }

    fn advance(
        &mut self,
        session: &mut Session,
        replay_file: &mut ReplayFile,
        now: Duration,
    ) -> Result<bool> {
        if self.bot.is_none() && self.next.is_none() && session.ending().is_none() {
            self.read_ahead(session)?;
        }
        let mut thought: Result<(), Fault> = Ok(());
        let choose = |run: &dyn Run, pending: &[FullInput]| match &mut self.bot {
            Some(bot) => Part::Bot
                .guard(run.tick() + 1, || bot.play_full(run, pending))
                .unwrap_or_else(|crash| {
                    thought = Err(crash.into());
                    FullInput::default()
                }),
            None => self.next.take().unwrap_or_default(),
        };
        let stepped =
            session.advance_full(now, choose, |turn, after| replay_file.record(turn, after));
        thought?;
        stepped.map_err(|fault| replay_file.explain(fault))
    }

    fn read_ahead(&mut self, session: &mut Session) -> Result<()> {
        match self.driver.full_turn(session.predicted())? {
            Some(turn) if !turn.edits.is_empty() => {
                return Err(Error::new("the log has a `set` row, and nothing is edited online"));
            }
            Some(turn) => {
                self.next = Some(turn.inputs[usize::from(self.seat.player)]);
                self.turns += 1;
            }
            None => session.stop_at(Tick(self.turns) + self.seat.input_delay.into()),
        }
        Ok(())
    }
}
