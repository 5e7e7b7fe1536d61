//! `run` with peers and no host. It goes as fast as they and the network do.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use dacapo_net::online::{Ending, Lobby, Seat, Session};
use dacapo_shell::internal::{Error, Loaded, ReplayFile, Result, conclude, shown};
use dacapo_sim::input::FullInput;
use dacapo_sim::{Run, Tick};

use super::Headless;
use super::players::LocalPlayers;
use crate::cli::peers::Addresses;
use crate::disk::new_replay;
use crate::terminal::{note, progress};
use crate::{Program, interrupt};

const POLL_INTERVAL: Duration = Duration::from_micros(500);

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
        let players = self.local_players(run, log)?;
        let played = play(players, seat, &mut session, &mut replay_file, clock);

        let path = replay_file.path().to_owned();
        let is_recorded = replay_file.finish();
        self.drop_unless_wanted(&path, session.ending());
        played?;
        let code = self.report(session.confirmed(), is_recorded)?;
        conclude(&session, Some(&path), &program.platform()).map(|()| code)
    }

    /// A replay that nobody has asked for is kept only if the match went wrong.
    pub(super) fn drop_unless_wanted(&self, replay: &Path, ending: Option<Ending>) {
        match ending {
            _ if self.record.is_some() => {}
            Some(Ending::Finished) => _ = std::fs::remove_file(replay),
            _ => note(format!("the replay is {}", shown(replay))),
        }
    }
}

/// Goes on until the session has closed, whatever fails.
fn play(
    mut players: LocalPlayers,
    seat: Seat,
    session: &mut Session,
    replay_file: &mut ReplayFile,
    clock: Instant,
) -> Result<()> {
    let bar = progress("playing", None).with_message("ticks");
    let mut result = Ok(());
    while !session.is_closed() {
        let stepped = advance(&mut players, seat, session, replay_file, clock.elapsed());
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
    players: &mut LocalPlayers,
    seat: Seat,
    session: &mut Session,
    replay_file: &mut ReplayFile,
    now: Duration,
) -> Result<bool> {
    if session.ending().is_none()
        && let Some(turns) = players.read_ahead(session.predicted())?
    {
        session.stop_at(Tick(turns) + seat.input_delay.into());
    }
    let choose = |run: &dyn Run, pending: &[FullInput]| players.choose(run, seat.player, pending);
    let stepped = session.advance_full(now, choose, |turn, after| replay_file.record(turn, after));
    players.take_fault()?;
    stepped.map_err(|fault| replay_file.explain(fault))
}
