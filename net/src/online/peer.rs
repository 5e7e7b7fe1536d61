//! What is known of one other player, and the comparing of hashes with them.

use std::time::Duration;

use dacapo_replay::Journal;
use dacapo_sim::Tick;

use super::packet::{Ending, Report};
use super::ping::Ping;

const HASHES_PER_REPORT_MAX: usize = 64;

pub struct Peer {
    pub player: u8,
    pub token: u32,
    pub heard_at: Duration,
    pub ping: Ping,
    pub farewell: Option<(Ending, Tick)>,
    /// Our last message that they cannot go on without, and when it was last sent.
    pub urgent: Option<(Vec<u8>, Duration)>,
    /// The first of their hashes that we have not found equal to ours.
    awaited: Tick,
    /// Whether that one is known to differ.
    differs: bool,
    /// The first of ours that they have not found equal to theirs.
    wanted: Tick,
    needs_nothing: bool,
}

impl Peer {
    pub fn new(player: u8, token: u32, first_tick: Tick, heard_at: Duration) -> Self {
        Self {
            player,
            token,
            heard_at,
            ping: Ping::default(),
            farewell: None,
            urgent: None,
            awaited: first_tick,
            differs: false,
            wanted: first_tick,
            needs_nothing: false,
        }
    }

    /// Hashes that we cannot compare yet are dropped: they come again until we have.
    pub fn hear(&mut self, report: &Report, journal: &Journal) {
        self.wanted = self.wanted.max(report.wanted.min(journal.tick() + 1));
        self.farewell = report.farewell.or(self.farewell);
        self.needs_nothing |= report.is_settled;
        while !self.differs
            && let Some(index) = self.awaited.0.checked_sub(report.first.0)
            && let Some((theirs, ours)) =
                report.hashes.get(index as usize).zip(journal.hash(self.awaited))
        {
            self.differs = *theirs != ours;
            self.awaited = self.awaited + u32::from(!self.differs);
        }
    }

    pub fn report(&self, journal: &Journal, ending: Option<Ending>) -> Report {
        let hashes = (self.wanted.0..).map_while(|tick| journal.hash(Tick(tick)));
        Report {
            first: self.wanted,
            hashes: hashes.take(HASHES_PER_REPORT_MAX).collect(),
            wanted: self.awaited,
            farewell: ending.map(|ending| (ending, journal.tick())),
            is_settled: ending.is_some() && self.is_settled(journal),
        }
    }

    pub fn desync(&self) -> Option<Tick> {
        self.differs.then_some(self.awaited)
    }

    /// The first tick that either side may still ask about.
    pub fn first_open_tick(&self) -> Tick {
        self.awaited.min(self.wanted)
    }

    /// Whether neither side needs anything more of the other.
    pub fn is_done(&self, journal: &Journal) -> bool {
        self.needs_nothing && self.is_settled(journal)
    }

    fn is_settled(&self, journal: &Journal) -> bool {
        self.farewell
            .is_some_and(|(_, last)| self.differs || self.awaited > last.min(journal.tick()))
    }
}
