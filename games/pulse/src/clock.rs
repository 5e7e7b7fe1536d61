//! `Clock`: where the song is. All of the game moves in the song's time, so pitch speeds up all of it.

use dacapo_sim::{Beat, Fx, Interval, Seconds, Setup, State, Tick, fx};

use crate::chart::Chart;
use crate::options;

#[derive(State, Clone, Debug)]
pub struct Clock {
    /// From beat 0.
    pub now: Seconds,
    pub beat: Beat,
    /// How many of the song's seconds pass in one.
    pub rate: Fx,
    pub pitch: Interval,
    /// The part of that which the player chose, beside the chart's.
    chosen: Interval,
    /// Where the run began.
    pub start: Seconds,
    /// The last change of rate. Time is measured from there, so no rounding adds up.
    anchor: (Tick, Seconds),
}

impl Clock {
    pub fn new(chart: &Chart, setup: &Setup) -> Self {
        let from = options::from(setup);
        let mut start = chart.tempo.seconds_at(from) - chart.tuning.lead_in;
        if from == Beat::ZERO {
            // An introduction before beat 0 is heard whole.
            start = start.min(Seconds(-chart.offset.0));
        }
        let beat = chart.tempo.beat_at(start);
        let chosen = options::pitch(setup);
        let pitch = pitch_at(beat, chart, chosen);
        let anchor = (Tick::ZERO, start);
        Self { now: start, beat, rate: pitch.ratio(), pitch, chosen, start, anchor }
    }

    /// Moves on to `tick`.
    pub fn advance(&mut self, tick: Tick, chart: &Chart) {
        let (since, then) = self.anchor;
        self.now = then + Seconds(Tick(tick.since(since)).seconds().0 * self.rate);
        self.beat = chart.tempo.beat_at(self.now);
        let pitch = pitch_at(self.beat, chart, self.chosen);
        if pitch != self.pitch {
            (self.pitch, self.rate, self.anchor) = (pitch, pitch.ratio(), (tick, self.now));
        }
    }

    /// Whether its rate is one that pitches can give, and will stay so.
    pub fn is_in_range(&self) -> bool {
        (Fx::lit("0.2")..=fx(5)).contains(&self.rate) && self.chosen.semitones().abs() <= fx(12)
    }

    /// The song's seconds in a tick.
    pub fn step(&self) -> Fx {
        self.rate / dacapo_sim::TICKS_PER_SECOND as i32
    }

    /// What falls before this beat is nearer to this tick than to the next, and so happens now.
    pub fn due(&self, chart: &Chart) -> Beat {
        chart.tempo.beat_at(self.now + Seconds(self.step() / 2))
    }

    /// The song's seconds since a moment.
    pub fn since(&self, moment: Seconds) -> Fx {
        (self.now - moment).0
    }
}

/// 1 at a moment, falling to 0 once the seconds `since` it come to `millis`; and 0 before it.
pub fn afterglow(since: Fx, millis: i32) -> Fx {
    if since < Fx::ZERO { Fx::ZERO } else { since.progress(Seconds::millis(millis).0, Fx::ZERO) }
}

/// The player's pitch and the chart's, together.
fn pitch_at(beat: Beat, chart: &Chart, chosen: Interval) -> Interval {
    let past = &chart.pitches[..chart.pitches.partition_point(|&(from, _)| from <= beat)];
    let own = past.last().map_or(Fx::ZERO, |(_, pitch)| pitch.semitones());
    Interval::from_semitones(own + chosen.semitones())
}
