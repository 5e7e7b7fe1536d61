//! Play, pause, speed and seeking.

use dacapo_replay::{Fault, Part, Playback, ReadSeek};
use dacapo_sim::{Fx, Picture, Run, Soundscape, TICKS_PER_SECOND, Tick, View};

use crate::context::Context;
use crate::error::Result;
use crate::widgets::Smoothing;

/// A step back begins at most a chunk of 30 ticks earlier, so it takes one slice.
pub const STEPS_PER_SLICE: u32 = 32;
/// Speeds are in eighths of a tick, for each of the window's.
const NORMAL: u32 = 8;
const FASTEST: u32 = 16 * NORMAL;

type Replay = Playback<Box<dyn ReadSeek>>;

/// What a media player calls its transport controls.
pub struct Transport {
    playback: Replay,
    /// Where it is seeking to. Of a drag's many moves, only the last counts.
    goal: Option<Tick>,
    is_playing: bool,
    speed: u32,
    /// The eighths that have passed since the run's tick.
    eighths: u32,
    ticks_since_end: u32,
    smoothing: Smoothing,
}

impl Transport {
    /// It plays, unless it is to begin at a later tick than 0.
    pub fn new(playback: Replay, at: Tick) -> Self {
        let is_playing = at == Tick::ZERO;
        Self {
            playback,
            goal: Some(at),
            is_playing,
            speed: NORMAL,
            eighths: 0,
            ticks_since_end: 0,
            smoothing: Smoothing::default(),
        }
    }

    pub fn run(&self) -> &dyn Run {
        self.playback.run()
    }

    pub fn end(&self) -> Tick {
        self.playback.end()
    }

    /// The tick that it is at, or is about to be.
    pub fn goal(&self) -> Tick {
        self.goal.unwrap_or(self.run().tick())
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn ticks_since_end(&self) -> u32 {
        self.ticks_since_end
    }

    /// Such as `1/4x` or `2x`.
    pub fn speed(&self) -> String {
        match self.speed {
            slow @ ..NORMAL => format!("1/{}x", NORMAL / slow),
            fast => format!("{}x", fast / NORMAL),
        }
    }

    pub fn faster(&mut self) {
        self.speed = (self.speed * 2).min(FASTEST);
    }

    pub fn slower(&mut self) {
        self.speed = (self.speed / 2).max(1);
    }

    pub fn pause(&mut self) {
        self.is_playing = false;
    }

    /// Pauses or plays; at the end, plays again from the start.
    pub fn toggle(&mut self) {
        let is_at_end = self.goal() == self.end();
        self.is_playing = is_at_end || !self.is_playing;
        if is_at_end {
            self.go_to(Tick::ZERO);
        }
    }

    pub fn go_to(&mut self, tick: Tick) {
        self.goal = Some(tick.min(self.end()));
    }

    pub fn step_to(&mut self, tick: Tick) {
        self.pause();
        self.go_to(tick);
    }

    pub fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    /// Goes on with the seek that was asked for, if one was.
    pub fn seek_slice(&mut self) -> Result<(), Fault> {
        let Some(goal) = self.goal else { return Ok(()) };
        self.eighths = 0;
        self.ticks_since_end = 0;
        self.smoothing.rest();
        if self.move_by(|playback| playback.seek_partly(goal, STEPS_PER_SLICE))? {
            self.goal = None;
        }
        Ok(())
    }

    /// Lets one of the window's ticks pass.
    pub fn play(&mut self, context: &mut Context) -> Result<(), Fault> {
        self.eighths += if self.is_playing && !self.is_seeking() { self.speed } else { 0 };
        while self.eighths >= NORMAL {
            self.eighths -= NORMAL;
            self.smoothing.before_step(self.playback.run(), context);
            if self.run().tick() < self.end() {
                self.move_by(|playback| playback.step_forward().map(|_| true))?;
                if self.is_audible() {
                    context.play_sounds(self.run().cues(), self.run().samples_played());
                }
            } else if self.run().outcome().is_over() {
                self.ticks_since_end = self.ticks_since_end.saturating_add(1);
            } else {
                self.pause();
            }
        }
        Ok(())
    }

    pub fn draw(
        &self,
        context: &Context,
        is_inspecting: bool,
        picture: &mut Picture,
    ) -> Result<()> {
        let through_step = |of_tick: Fx| {
            (Fx::ratio(self.eighths.into(), 1) + of_tick * self.speed as i32) / NORMAL as i32
        };
        let fraction = context.fraction.filter(|_| self.is_playing).map(through_step);
        let mut view = context.view(self.ticks_since_end);
        view.is_inspecting = is_inspecting;
        self.smoothing.draw(self.run(), view, fraction, context, picture)
    }

    pub fn soundscape(&self, view: View) -> Result<Soundscape> {
        if !self.is_audible() {
            return Ok(Soundscape::default());
        }
        let mut soundscape =
            Part::Sound.guard(self.run().tick(), || self.run().soundscape(view))?;
        for music in soundscape.music.iter_mut().chain(&mut soundscape.fading_music) {
            let since_tick = Fx::ratio(self.eighths.into(), (NORMAL * TICKS_PER_SECOND).into());
            music.position.0 += music.rate * since_tick;
            music.rate *= Fx::ratio(self.speed.into(), NORMAL.into());
        }
        Ok(soundscape)
    }

    fn is_audible(&self) -> bool {
        self.is_playing && !self.is_seeking() && (NORMAL / 2..=NORMAL * 2).contains(&self.speed)
    }

    /// At damage in the file it stops, where it was. The verification says what is wrong.
    /// Returns whether the move is over, as `motion` does.
    fn move_by(
        &mut self,
        motion: impl FnOnce(&mut Replay) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let before = self.run().tick();
        motion(&mut self.playback).or_else(|_| {
            self.is_playing = false;
            self.eighths = 0;
            self.playback.seek(before).or_else(|_| self.playback.seek(Tick::ZERO)).map(|()| true)
        })
    }
}
