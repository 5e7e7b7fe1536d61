//! Hunts for a fault by playing a great deal.

use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;

use dacapo_sim::{Game, Rng, Run, Setup, Simulation, Status, TICKS_PER_SECOND, Tick};

use crate::guard::guarded;
use crate::{Bots, Driver, Fault, InputLog, RandomInput, Recorder, SyncTest};

/// A run that goes on for this long makes way for one with other players.
const RUN_TICKS_MAX: u32 = 10 * 60 * TICKS_PER_SECOND;

/// What a soak played, and what it found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SoakReport {
    /// Ticks in all.
    pub ticks: u64,
    /// Those of them that were live play rather than menus.
    pub live_ticks: u64,
    /// Runs begun.
    pub runs: u64,
    /// Runs won.
    pub won: u64,
    /// Runs lost.
    pub lost: u64,
    /// The fault that ended it, if one did.
    pub failure: Option<SoakFailure>,
}

/// A run that fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoakFailure {
    /// How it fails.
    pub fault: Fault,
    /// Its setup.
    pub setup: Setup,
    /// Its turns, down to the one that fails.
    pub log: InputLog,
}

/// Plays `ticks` under the [`SyncTest`] and the game's invariants, and stops at the first fault.
///
/// Runs have the content and setup of `model`, with seeds that count up from its own. They take
/// turns: random input, the game's bot, and the two in alternate spells. `on_progress` is told the
/// ticks so far, and can stop the soak.
pub fn soak(
    model: &dyn Run,
    ticks: u64,
    mut on_progress: impl FnMut(u64) -> ControlFlow<()>,
) -> SoakReport {
    let mut report = SoakReport::default();
    let mut ticks = ticks;
    while report.ticks < ticks && report.failure.is_none() {
        let setup = model.setup().clone().with_seed(model.setup().seed().wrapping_add(report.runs));
        let mut log = InputLog::new(Some(model.game().about()), &setup);
        let ticks_before = report.ticks;
        let played = play_run(model, &setup, &mut log, &mut report, |so_far| {
            if on_progress(so_far).is_break() {
                ticks = so_far;
            }
            so_far < ticks
        });
        report.failure = played.err().map(|fault| SoakFailure { fault, setup, log });
        if report.ticks == ticks_before {
            // The game is over before it begins, and would be for ever.
            break;
        }
    }
    report
}

fn play_run(
    model: &dyn Run,
    setup: &Setup,
    log: &mut InputLog,
    report: &mut SoakReport,
    mut may_go_on: impl FnMut(u64) -> bool,
) -> Result<(), Fault> {
    let mut run = restart(model, setup)?;
    let mut random = RandomInput::new(setup.seed());
    let mut bots = Bots::new(&*run);
    let mut spells = Rng::new(setup.seed());
    let mut sync_test = SyncTest::new();
    let mut is_bots_spell = !report.runs.is_multiple_of(3);
    let has_spells = report.runs % 3 == 2;
    report.runs += 1;

    while !run.outcome().is_over() && run.tick().0 < RUN_TICKS_MAX && may_go_on(report.ticks) {
        is_bots_spell ^= has_spells && spells.below(if is_bots_spell { 600 } else { 60 }) == 0;
        let driver: &mut dyn Driver = match &mut bots {
            Some(bots) if is_bots_spell => bots,
            _ => &mut random,
        };
        let Some(turn) = driver.full_turn(&*run)? else { break };
        log.push_full(&turn);
        report.ticks += 1;
        report.live_ticks += u64::from(run.is_live());
        sync_test.apply_full(&turn, &mut *run)?;
    }
    report.won += u64::from(run.outcome().status == Status::Won);
    report.lost += u64::from(run.outcome().status == Status::Lost);
    Ok(())
}

pub(super) fn restart(model: &dyn Run, setup: &Setup) -> Result<Box<dyn Run>, Fault> {
    let run = guarded(Tick::ZERO, || model.restart(setup.clone()))?;
    run.map_err(|error| Fault::Unsupported(error.to_string()))
}

impl SoakFailure {
    /// Writes the run as a replay, with the content of `model`.
    pub fn record(&self, model: &dyn Run, destination: impl Write) -> io::Result<()> {
        let mut run = restart(model, &self.setup).map_err(io::Error::other)?;
        let mut recorder = Recorder::new(destination, &*run);
        // A crash is what the file is for.
        let _ = self.log.full_turns().try_for_each(|turn| recorder.step_full(&mut *run, &turn));
        recorder.finish()
    }
}

impl fmt::Display for SoakReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, live_ticks, runs, won, lost, .. } = self;
        let share = live_ticks * 100 / ticks.max(&1);
        write!(
            f,
            "{ticks} ticks, {live_ticks} of them live play ({share}%); runs: {runs}, won: {won}, lost: {lost}"
        )
    }
}

/// The whole hunt, for a game's own tests: [`soak`]s its built-in content for `ticks`.
///
/// ```ignore
/// #[test]
/// fn the_game_is_deterministic() {
///     dacapo::replay::assert_deterministic::<MyGame>(20_000);
/// }
/// ```
///
/// # Panics
/// On a fault, with its tick, system and fields, and a [`shrink`](crate::shrink)ed input log.
#[track_caller]
pub fn assert_deterministic<G: Game>(ticks: u64) {
    let model = Simulation::<G>::default();
    let Some(failure) = soak(&model, ticks, |_| ControlFlow::Continue(())).failure else { return };
    let shrunk = restart(&model, &failure.setup).ok().and_then(|run| {
        crate::shrink_full(&*run, failure.log.full_turns(), |_| ControlFlow::Continue(()))
    });
    let (fault, log) = shrunk
        .map_or((failure.fault, failure.log), |shrunk| (shrunk.failure.fault, shrunk.failure.log));
    panic!("{} {} {fault:#}\nwith this input log:\n{log}", G::ABOUT.name, fault.verdict());
}
