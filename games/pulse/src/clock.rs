//! `Clock`: where the song is. All of the game moves in the song's time, so pitch speeds up all of it.
//! Both versions of the rules store it.

use dacapo_sim::sound::{Music, Track};
use dacapo_sim::{Beat, Fx, Interval, Invalid, Seconds, State, Status, TempoMap, Tick, fx};

/// After the run, the music takes this long to stop.
pub const FADE_TICKS: u32 = 50;

/// What a clock needs to know of a chart.
#[derive(Clone, Copy)]
pub struct Timing<'a> {
    pub tempo: &'a TempoMap,
    pub pitches: &'a [(Beat, Interval)],
    /// Where in the music beat 0 falls.
    pub offset: Seconds,
}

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
    /// A clock that starts a `lead_in` before a beat, at the pitch that the player has `chosen`.
    pub fn new(chart: Timing<'_>, from: Beat, lead_in: Seconds, chosen: Interval) -> Self {
        let mut start = chart.tempo.seconds_at(from) - lead_in;
        if from == Beat::ZERO {
            // An introduction before beat 0 is heard whole.
            start = start.min(Seconds(-chart.offset.0));
        }
        let beat = chart.tempo.beat_at(start);
        let pitch = pitch_at(beat, chart, chosen);
        let anchor = (Tick::ZERO, start);
        Self { now: start, beat, rate: pitch.ratio(), pitch, chosen, start, anchor }
    }

    /// Moves on to `tick`.
    pub fn advance(&mut self, tick: Tick, chart: Timing<'_>) {
        let (since, then) = self.anchor;
        self.now = then + Seconds(Tick(tick.since(since)).seconds().0 * self.rate);
        self.beat = chart.tempo.beat_at(self.now);
        let pitch = pitch_at(self.beat, chart, self.chosen);
        if pitch != self.pitch {
            (self.pitch, self.rate, self.anchor) = (pitch, pitch.ratio(), (tick, self.now));
        }
    }

    /// Goes to another `moment` of the song, as of `tick`.
    pub fn jump(&mut self, tick: Tick, moment: Seconds, chart: Timing<'_>) {
        self.anchor = (tick, moment);
        self.advance(tick, chart);
    }

    /// Its rate must be one that pitches can give, and stay so.
    pub fn check(&self) -> Result<(), Invalid> {
        let is_in_range = (Fx::lit("0.2")..=fx(5)).contains(&self.rate)
            && self.chosen.semitones().abs() <= fx(12);
        Invalid::unless(is_in_range, "the song plays within two octaves of its own pitch")
    }

    /// The song's seconds in a tick.
    pub fn step(&self) -> Fx {
        self.rate / dacapo_sim::TICKS_PER_SECOND as i32
    }

    /// What falls before this beat is nearer to this tick than to the next, and so happens now.
    pub fn due(&self, tempo: &TempoMap) -> Beat {
        tempo.beat_at(self.now + Seconds(self.step() / 2))
    }

    /// The song as it sounds at this tick. After the end, a lost run winds down like a record whose motor is
    /// cut, and a won one fades.
    pub fn music(
        &self,
        track: &Track,
        offset: Seconds,
        status: Status,
        ticks_since_end: u32,
    ) -> Option<Music> {
        let after = Fx::ratio(ticks_since_end.into(), FADE_TICKS.into());
        let braking = if status == Status::Lost { after } else { Fx::ZERO };
        let played = Tick(ticks_since_end).seconds().0 * self.rate * (Fx::ONE - braking / 2);
        (after < Fx::ONE).then(|| {
            let music = Music::new(track, self.now + offset + Seconds(played));
            music.rate(self.rate * (Fx::ONE - braking)).volume(Fx::ONE - after * after)
        })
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
fn pitch_at(beat: Beat, chart: Timing<'_>, chosen: Interval) -> Interval {
    let past = &chart.pitches[..chart.pitches.partition_point(|&(from, _)| from <= beat)];
    let own = past.last().map_or(Fx::ZERO, |(_, pitch)| pitch.semitones());
    Interval::from_semitones(own + chosen.semitones())
}
