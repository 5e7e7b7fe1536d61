//! The round trip to one peer, by the host's time.

use std::collections::VecDeque;
use std::time::Duration;

/// ggrs asks five times a second, so an answer may take ten seconds.
const UNANSWERED_MAX: usize = 50;

#[derive(Default)]
pub struct Ping {
    /// The stamp of each question, and when it left.
    unanswered: VecDeque<(u128, Duration)>,
    pub round_trip: Option<Duration>,
}

impl Ping {
    pub fn ask(&mut self, stamp: u128, now: Duration) {
        if self.unanswered.len() == UNANSWERED_MAX {
            self.unanswered.pop_front();
        }
        self.unanswered.push_back((stamp, now));
    }

    /// An answer that is repeated, overtaken or made up is ignored.
    pub fn answer(&mut self, stamp: u128, now: Duration) {
        if let Some(index) = self.unanswered.iter().position(|asked| asked.0 == stamp) {
            self.round_trip = Some(now.saturating_sub(self.unanswered[index].1));
            self.unanswered.drain(..=index);
        }
    }
}

#[test]
fn only_the_first_answer_to_a_question_counts() {
    let mut ping = Ping::default();
    let millis = Duration::from_millis;
    ping.ask(7, millis(100));
    ping.answer(8, millis(110));
    assert_eq!(ping.round_trip, None);
    ping.answer(7, millis(140));
    ping.answer(7, millis(900));
    assert_eq!(ping.round_trip, Some(millis(40)));
}
