//! `FrameClock`: when frames are due, on a display whose rate is not that of the ticks.

use std::ops::RangeInclusive;
use std::time::Duration;

use dacapo_net::internal::TICK_S;
use dacapo_sim::Fx;

/// A display of about 60 Hz gets a frame for each tick, which shows it a little sooner.
const LIKE_A_TICK_S: RangeInclusive<f64> = TICK_S * 0.97..=TICK_S * 1.03;

#[derive(Default)]
pub struct FrameClock {
    pub display_interval: Option<Duration>,
    next_frame: Duration,
}

impl FrameClock {
    /// How far the present is from the last tick to the next, unless there is a frame for each tick.
    pub fn fraction(&self, chosen_rate: i64, since_tick_s: f64) -> Option<Fx> {
        let thousandths = (since_tick_s / TICK_S * 1000.0) as i64;
        self.interval(chosen_rate).map(|_| Fx::ratio(thousandths.clamp(0, 1000), 1000))
    }

    /// Whether a frame has fallen due since the last call, unless there is a frame for each tick.
    pub fn is_due(&mut self, chosen_rate: i64, now: Duration) -> Option<bool> {
        let interval = self.interval(chosen_rate)?;
        let is_due = now >= self.next_frame;
        if is_due {
            self.next_frame = (self.next_frame + interval).max(now + interval / 2);
        }
        Some(is_due)
    }

    pub fn until_frame(&self, now: Duration) -> Duration {
        self.next_frame.saturating_sub(now)
    }

    fn interval(&self, chosen_rate: i64) -> Option<Duration> {
        let chosen = Duration::from_secs(1).checked_div(chosen_rate as u32);
        chosen.or(self.display_interval).filter(|it| !LIKE_A_TICK_S.contains(&it.as_secs_f64()))
    }
}
