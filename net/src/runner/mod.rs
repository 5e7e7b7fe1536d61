//! `Runner`: a typed game, paced by the host's time.

mod history;
#[cfg(feature = "online")]
mod online;
#[cfg(feature = "online")]
mod party;
mod recording;
mod source;
mod status;

use std::io::{self, Write};
use std::time::Duration;

use dacapo_replay::{Playback, ReadSeek};
use dacapo_sim::input::FullInput;
use dacapo_sim::sound::Sample;
use dacapo_sim::{AnyGame, Cue, Game, Input, Run, Simulation, Tick, View};
use history::History;
use recording::Recording;
use source::{Latches, Source, Stepped, TickContext};
pub use status::{Phase, RunnerError};

use crate::events::{GameEvent, Observer};
use crate::latch::InputLatch;
#[cfg(feature = "online")]
use crate::online::Session;
use crate::pacer::{Pacer, TICK_S};
#[cfg(feature = "online")]
use crate::party::{Match, Party};

/// Runs the game `G` inside your own loop. Call [`advance`](Self::advance) once a frame, and then draw
/// what lies between [`previous`](Self::previous) and [`state`](Self::state).
///
/// Only the constructor differs between playing alone, online and from a replay. `E` is the type of
/// the game's own [events](Self::with_events).
///
/// ```
/// use std::time::Duration;
///
/// use dacapo_net::{Runner, ToFloat};
/// use dacapo_sim::prelude::*;
/// # #[derive(State, Default)]
/// # struct Dot { position: Vec2 }
/// # fn steer(dot: &mut Dot, step: &mut Step<Dot>) { dot.position += step.input(0).direction() * 4; }
/// # impl Game for Dot {
/// #     const ABOUT: About = About::new("dot", 640, 480);
/// #     type Content = ();
/// #     fn start(_: &(), _: &Setup) -> Self { Self::default() }
/// #     fn systems(&self) -> &'static [System<Self>] { systems![steer] }
/// #     fn draw(&self, _: &(), _: &View, _: &mut Picture) {}
/// #     fn outcome(&self) -> Outcome { Outcome::default() }
/// # }
///
/// let mut runner = Runner::new(Simulation::<Dot>::default());
/// for millis in [0, 10, 25] {
///     runner.advance(Duration::from_millis(millis), &[Button::Right.into()])?;
/// }
/// // A tick and a half have passed, so the dot is drawn halfway through its first step.
/// let [x, _] = runner.previous().position.blend(runner.state().position, runner.fraction());
/// assert_eq!(x.round(), 2.0);
/// # Ok::<(), dacapo_net::RunnerError>(())
/// ```
pub struct Runner<G: Game, E = ()> {
    source: Source,
    #[cfg(feature = "online")]
    lobby: Option<source::SendableLobby>,
    phase: Phase,
    pacer: Pacer,
    /// The time of the last frame.
    now: Option<Duration>,
    latches: Latches,
    history: History<G, E>,
    recording: Recording,
    /// Whether the last tick that fell due was taken.
    is_moving: bool,
    ticks_since_end: u32,
}

impl<G: Game> Runner<G> {
    /// Plays a run here, for one player or for several at one screen.
    pub fn new(run: Simulation<G>) -> Self {
        Self::of(Source::Local(Box::new(run)))
    }

    /// Plays a replay of `G` back, and ignores the input that it is given.
    pub fn replay(file: impl ReadSeek + 'static) -> Result<Self, RunnerError> {
        let playback = Playback::open(Box::new(file) as Box<dyn ReadSeek>, &[AnyGame::of::<G>()])?;
        Ok(Self::of(Source::Replay(Box::new(playback))))
    }

    /// The same, handing on the game's own events: its particles, rumble or sounds. After each step,
    /// `select` finds them in the state, as in `|game| game.hits.read().to_vec()`.
    ///
    /// A rollback plays ticks again, but an event that equals one from before it is not new, even if it
    /// has moved by some ticks. So leave out of `==` whatever a corrected input may only nudge.
    pub fn with_events<E: Clone + PartialEq>(
        self,
        select: impl Fn(&G) -> Vec<E> + Send + 'static,
    ) -> Runner<G, E> {
        Runner {
            source: self.source,
            #[cfg(feature = "online")]
            lobby: self.lobby,
            phase: self.phase,
            pacer: self.pacer,
            now: self.now,
            latches: self.latches,
            history: History::new(Box::new(select)),
            recording: self.recording,
            is_moving: false,
            ticks_since_end: self.ticks_since_end,
        }
    }

    fn of(source: Source) -> Self {
        Self {
            source,
            #[cfg(feature = "online")]
            lobby: None,
            phase: Phase::Playing,
            pacer: Pacer::default(),
            now: None,
            latches: Latches::default(),
            history: History::new(Box::new(|_| Vec::new())),
            recording: Recording::default(),
            is_moving: false,
            ticks_since_end: 0,
        }
    }
}

impl<G: Game, E: Clone + PartialEq> Runner<G, E> {
    /// The same, recording a replay from tick 0. Online, it holds confirmed inputs only. The file is
    /// complete when the runner has [ended](Phase::Ended) or is dropped.
    ///
    /// A writer that fails does not stop the game: see
    /// [`take_recording_error`](Self::take_recording_error).
    pub fn record_to(mut self, writer: impl Write + Send + 'static) -> Self {
        self.recording = Recording::to(Box::new(writer));
        if self.phase != Phase::Joining && !self.source.begins_its_recording() {
            self.recording.begin(self.source.run());
        }
        self
    }

    /// Takes the ticks that have fallen due by `now`, which is the time since any fixed moment. After a
    /// gap of more than half a second it takes one, since nobody could have played the rest.
    ///
    /// `inputs` has what each player at this screen is doing now; online, that is those with a seat here. A press
    /// that is seen in any call reaches a tick, however short it was.
    pub fn advance(&mut self, now: Duration, inputs: &[Input]) -> Result<(), RunnerError> {
        self.advance_full(now, &inputs.iter().map(|&input| input.into()).collect::<Vec<_>>())
    }

    /// The same with the game's named actions.
    pub fn advance_full(&mut self, now: Duration, inputs: &[FullInput]) -> Result<(), RunnerError> {
        self.history.begin_frame();
        if self.now.replace(now).is_none() {
            self.pacer.restart(now.as_secs_f64());
        }
        let is_listening = matches!(self.phase, Phase::Playing | Phase::Stalled);
        for (player, latch) in self.latches.iter_mut().enumerate() {
            latch.hold(inputs.get(player).copied().unwrap_or_default());
            if !is_listening || matches!(self.source, Source::Replay(_)) {
                latch.forget_taps();
            }
        }
        let due = self.pacer.advance(now.as_secs_f64(), None);
        let result = (0..due).try_for_each(|_| self.tick(now));
        #[cfg(feature = "online")]
        let result = result.and_then(|()| self.poll_peers(now)).and_then(|()| self.poll_party(now));
        if result.is_err() {
            self.source.recover(self.history.state_before_step());
            self.stop();
        }
        result
    }

    /// The state to show. Online, it rests on guesses at the other players' latest inputs.
    pub fn state(&self) -> &G {
        self.run().state()
    }

    /// The state a tick before [`state`](Self::state), or the same if the run has not been stepping.
    pub fn previous(&self) -> &G {
        typed::<G>(self.history.previous(self.source.run())).state()
    }

    /// How far the present lies between [`previous`](Self::previous) and [`state`](Self::state), from 0
    /// to 1. It is 1 while the run stands still.
    pub fn fraction(&self) -> f32 {
        if self.is_moving {
            (self.pacer.since_tick_s() / TICK_S).clamp(0.0, 1.0) as f32
        } else {
            1.0
        }
    }

    /// The run that [`state`](Self::state) is of, with its tick, content and outcome.
    pub fn run(&self) -> &Simulation<G> {
        typed(self.source.run())
    }

    /// What [`Run::draw`] and [`Run::soundscape`] need, for a host that uses the game's own.
    pub fn view(&self) -> View {
        let mut view = View::default();
        view.ticks_since_end = self.ticks_since_end;
        #[cfg(feature = "online")]
        {
            let seats = self.party().and_then(Party::current).map(Match::seats);
            let only_seat = seats.filter(|seats| seats.len() == 1).map(|seats| seats.start);
            view.player = self.session().map(Session::player).or(only_seat);
        }
        view
    }

    /// The game's [own events](Runner::with_events) that are new in the last `advance`, in order.
    pub fn events(&self) -> &[GameEvent<E>] {
        &self.history.events
    }

    /// The events that a rollback has taken back, as the last `advance` found. Each has been among the
    /// [`events`](Self::events), in this frame or an earlier one. It is listed once 12 more ticks are
    /// confirmed without it, or the game ends, since until then it may only have been delayed.
    pub fn retracted(&self) -> &[GameEvent<E>] {
        &self.history.retracted
    }

    /// The sounds that the last `advance` set off, less those that were heard before a rollback.
    pub fn cues(&self) -> &[Cue] {
        &self.history.sounds.cues
    }

    /// The same for recorded sounds.
    pub fn samples(&self) -> &[Sample] {
        &self.history.sounds.samples
    }

    /// What it is doing.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Pauses or resumes. An online game cannot be paused, and goes on.
    pub fn set_paused(&mut self, is_paused: bool) {
        let can_pause = matches!(self.source, Source::Local(_) | Source::Replay(_));
        if can_pause && matches!(self.phase, Phase::Playing | Phase::Paused) {
            self.phase = if is_paused { Phase::Paused } else { Phase::Playing };
        }
    }

    /// Moves a replay to a tick, or to its end, with no events on the way. That ends any recording. A
    /// run that is being played stays where it is.
    pub fn seek(&mut self, tick: Tick) -> Result<(), RunnerError> {
        let Source::Replay(playback) = &mut self.source else { return Ok(()) };
        let before = playback.run().tick();
        let result = playback.seek(tick).inspect_err(|_| _ = playback.seek(before));
        self.history.before_step(playback.run());
        self.recording.end();
        self.ticks_since_end = 0;
        if self.phase == Phase::Ended {
            self.phase = Phase::Playing;
        }
        Ok(result?)
    }

    /// Ends the run where it is. A party's match goes on without this machine, and any other online game
    /// ends for everybody. Go on calling [`advance`](Self::advance) until the runner has [ended](Phase::Ended).
    pub fn leave(&mut self) {
        #[cfg(feature = "online")]
        if let Source::Online(session) = &mut self.source {
            // The next frame stops it, and lists the events that are taken back.
            return session.leave(self.now.unwrap_or_default());
        } else if let Some(game) = self.party_mut().and_then(Party::current_mut) {
            return game.stop_at(game.confirmed().tick());
        }
        self.stop();
    }

    /// Why the recording has stopped early, the first time that this is asked after it did.
    pub fn take_recording_error(&mut self) -> Option<io::Error> {
        self.recording.take_error()
    }

    fn tick(&mut self, now: Duration) -> Result<(), RunnerError> {
        self.is_moving = false;
        if !matches!(self.phase, Phase::Playing | Phase::Stalled) {
            let is_over = self.source.run().outcome().is_over();
            self.ticks_since_end = self.ticks_since_end.saturating_add(is_over.into());
            return Ok(());
        }
        if !self.source.is_exhausted() {
            let context = TickContext {
                now,
                latches: &mut self.latches,
                recording: &mut self.recording,
                observer: &mut self.history,
            };
            let (phase, cues, samples) = match self.source.tick(context)? {
                Stepped::Yes(cues, samples) => (Phase::Playing, cues, samples),
                #[cfg(feature = "online")]
                Stepped::Stalled(cues, samples) => (Phase::Stalled, cues, samples),
                Stepped::No => return Ok(()),
            };
            self.history.sounds.add(cues, samples);
            self.phase = phase;
            self.is_moving = phase == Phase::Playing;
        }
        if self.source.is_exhausted() {
            self.stop();
        }
        Ok(())
    }

    fn stop(&mut self) {
        self.history.settle_at(self.source.run());
        self.recording.end();
        self.latches.iter_mut().for_each(InputLatch::forget_taps);
        self.is_moving = false;
        self.phase = Phase::Ended;
        #[cfg(feature = "online")]
        {
            self.lobby = None;
            if self.session().is_some_and(|session| !session.is_closed()) {
                self.phase = Phase::Closing;
            }
        }
    }
}

fn typed<G: Game>(run: &dyn Run) -> &Simulation<G> {
    run.downcast().expect("a runner has runs of its own game only")
}
