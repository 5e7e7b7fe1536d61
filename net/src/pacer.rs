//! When ticks are due.
//!
//! Game time is the host's time plus a skew. While a sound device plays, the skew follows its
//! clock, so a device that runs a little fast takes the game along with it. When the device stalls or
//! leaps, game time runs on evenly, and it is the music that is moved.

use dacapo_sim::TICKS_PER_SECOND;

/// The length of a tick.
pub const TICK_S: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// A stall up to this long is caught up. After a longer one nobody could react, so the time is dropped.
const CATCH_UP_TICKS_MAX: u64 = 30;
/// A device's stamps jitter, so they are followed over about this long.
const SMOOTHING_S: f64 = 1.0;
/// A device that is further off than this, for as long as this, has leapt.
const LEAP_S: f64 = 0.08;

/// Counts the ticks that fall due.
#[derive(Debug, Default)]
pub struct Pacer {
    now_s: f64,
    skew_s: f64,
    /// The device's time less the host's, smoothed.
    device_lead_s: Option<f64>,
    /// Since when the device has seemed to have leapt.
    leapt_since_s: Option<f64>,
    ticks: u64,
}

impl Pacer {
    /// Makes the present the moment of the last tick.
    pub fn restart(&mut self, now_s: f64) {
        (self.now_s, self.skew_s, self.ticks) = (now_s, -now_s, 0);
    }

    /// How many ticks have fallen due, given the host's time and the sound device's.
    pub fn advance(&mut self, now_s: f64, device_s: Option<f64>) -> u64 {
        let passed_s = (now_s - self.now_s).max(0.0);
        self.now_s = now_s;
        if let Some(device_s) = device_s {
            self.follow(device_s - now_s, passed_s);
        }
        let due = (self.since_tick_s() / TICK_S) as u64;
        if due > CATCH_UP_TICKS_MAX {
            self.skew_s -= (due - 1) as f64 * TICK_S;
            self.ticks += 1;
            return 1;
        }
        self.ticks += due;
        due
    }

    /// The game time that has passed since the last tick fell due.
    pub fn since_tick_s(&self) -> f64 {
        self.now_s + self.skew_s - self.ticks as f64 * TICK_S
    }

    /// The game time until the next tick falls due.
    pub fn until_tick_s(&self) -> f64 {
        (TICK_S - self.since_tick_s()).max(0.0)
    }

    /// When the last tick fell due on the device's clock, once that is known.
    pub fn tick_on_device_s(&self) -> Option<f64> {
        Some(self.now_s - self.since_tick_s() + self.device_lead_s?)
    }

    fn follow(&mut self, measured_s: f64, passed_s: f64) {
        let lead_s = self.device_lead_s.get_or_insert(measured_s);
        let error_s = measured_s - *lead_s;
        if error_s.abs() <= LEAP_S {
            let correction_s = error_s * (passed_s / SMOOTHING_S).min(1.0);
            *lead_s += correction_s;
            self.skew_s += correction_s;
            self.leapt_since_s = None;
        } else if self.now_s - *self.leapt_since_s.get_or_insert(self.now_s) > LEAP_S {
            *lead_s = measured_s;
            self.leapt_since_s = None;
        }
    }
}
