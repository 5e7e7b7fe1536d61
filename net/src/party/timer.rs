//! `Timer`: for what is done now and again.

use std::time::Duration;

#[derive(Debug, Default)]
pub struct Timer {
    last_at: Option<Duration>,
}

impl Timer {
    /// True at the first call, and then whenever an `interval` has passed since it last was.
    pub fn is_due(&mut self, now: Duration, interval: Duration) -> bool {
        let is_due = self.last_at.is_none_or(|last_at| now.saturating_sub(last_at) >= interval);
        if is_due {
            self.last_at = Some(now);
        }
        is_due
    }
}
