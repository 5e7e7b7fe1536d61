//! Holds a file's entries, one after another, to what this build computes.

use dacapo_sim::state::Room;
use dacapo_sim::{Run, Snapshot, State, Tick};

use super::{Monitor, Requirement, VerifyOptions};
use crate::file::{Entry, Keyframe, Record};
use crate::guard::guarded;
use crate::limits::STATE_BYTES_MAX;
use crate::turn::checked;
use crate::{Divergence, Fault, FullTurn, Summary, SyncTest};

/// A keyframe that is more than twice the size of the true state, and this much besides, is not
/// worth taking apart.
const KEYFRAME_SLACK_BYTES: usize = 256 << 10;

pub struct Checker {
    run: Box<dyn Run>,
    snapshot: Snapshot,
    sync_test: Option<SyncTest>,
    max_ticks: Option<Tick>,
    /// Of a keyframe, unpacked.
    bytes_max: u32,
    refuses_edits: bool,
    monitor: Monitor,
    /// Once a hash has differed, stepping goes on to the next keyframe, which shows in what.
    divergence: Option<Divergence>,
    pub verified: Option<Summary>,
    pub edited: bool,
}

impl Checker {
    pub fn new(run: Box<dyn Run>, options: &VerifyOptions, monitor: Monitor) -> Self {
        Self {
            run,
            snapshot: Snapshot::new(),
            sync_test: options.sync_test.then(SyncTest::new),
            max_ticks: options.max_ticks,
            bytes_max: options.within_memory(STATE_BYTES_MAX),
            refuses_edits: options.requirements.contains(&Requirement::Edited(false)),
            monitor,
            divergence: None,
            verified: None,
            edited: false,
        }
    }

    /// A checker for the stretch after `keyframe`, or after the present state. `None` if that is not
    /// a valid state. It proves something only once the keyframe itself has been checked.
    pub fn fork(&self, keyframe: Option<(&Keyframe, u64)>) -> Option<Self> {
        let bytes = match keyframe {
            Some((keyframe, offset)) => keyframe.state.unpack(self.bytes_max, offset).ok()?,
            // A copy would not know that the present state has diverged already.
            None if self.divergence.is_some() => return None,
            None => self.snapshot.bytes().to_vec(),
        };
        let run = guarded(Tick::ZERO, || self.run.fork(&bytes).inspect(|run| _ = run.outcome()));
        let checker = Self::new(run.ok()?.ok()?, &VerifyOptions::default(), self.monitor.clone());
        let Self { max_ticks, bytes_max, refuses_edits, .. } = *self;
        Some(Self { max_ticks, bytes_max, refuses_edits, ..checker })
    }

    /// Takes the place of the checker of the next stretch, which found no fault.
    pub fn carry_on_from(&mut self, next: Self) {
        *self = Self { edited: self.edited || next.edited, ..next };
    }

    /// The present state, if it is the one that the file says.
    pub fn verified_state(&self) -> Option<&[u8]> {
        self.divergence.is_none().then(|| self.snapshot.bytes())
    }

    pub fn take_divergence(&mut self) -> Option<Divergence> {
        self.divergence.take()
    }

    pub fn check_start(&mut self, hash: u64) -> Result<(), Fault> {
        checked(Tick::ZERO, &mut *self.run, |_| {})?;
        self.compare(hash)
    }

    pub fn check(&mut self, entry: &Entry) -> Result<(), Fault> {
        match entry {
            Entry::Ticks(records) => {
                records.iter().try_for_each(|record| self.check_record(record))
            }
            Entry::Keyframe(keyframe, offset) => self.check_keyframe(keyframe, *offset),
            Entry::Failure(turn) => {
                self.step(turn)?;
                let cause =
                    "the file says that the game crashed here, but on this build it does not";
                Err(Divergence::new(self.run.tick(), cause).into())
            }
            Entry::End(end) if self.verified == Some(end.summary) => Ok(()),
            Entry::End(end) => {
                let [claimed, computed] =
                    [end.summary, self.verified.unwrap_or_default()].map(|it| it.inspect());
                let cause = "the end mark's outcome does not follow from the inputs (file against this build)";
                Err(Divergence::new(self.run.tick(), cause).between(&claimed, &computed).into())
            }
        }
    }

    fn check_record(&mut self, Record { turn, hash }: &Record) -> Result<(), Fault> {
        if self.divergence.is_some() {
            return if self.run.outcome().is_over() { Ok(()) } else { self.step(turn) };
        }
        self.step(turn)?;
        self.compare(*hash)?;
        self.edited |= self.divergence.is_none() && !turn.edits.is_empty();
        Ok(())
    }

    fn step(&mut self, turn: &FullTurn) -> Result<(), Fault> {
        self.monitor.may_go_on()?;
        let tick = self.run.tick();
        if self.run.outcome().is_over() {
            return Err(Divergence::new(tick + 1, "the inputs go on after the run is over").into());
        }
        if self.max_ticks.is_some_and(|max| tick >= max) {
            return Err(Fault::Rejected(format!("it has more than the limit of {tick} ticks")));
        }
        if self.refuses_edits && !turn.edits.is_empty() {
            return Err(Fault::Rejected(format!(
                "it is edited at tick {tick}, and edited=false is required"
            )));
        }
        match &mut self.sync_test {
            Some(sync_test) => sync_test.apply_full(turn, &mut *self.run),
            None => turn.apply(&mut *self.run),
        }
    }

    fn compare(&mut self, hash: u64) -> Result<(), Fault> {
        self.run.save(&mut self.snapshot);
        if self.snapshot.bytes().len() > STATE_BYTES_MAX as usize {
            let tick = self.run.tick();
            return Err(Fault::Rejected(format!(
                "at tick {tick} the state passes the limit of {STATE_BYTES_MAX} bytes"
            )));
        }
        if self.snapshot.hash() == hash {
            self.verified = Some(Summary::with_hash(&*self.run, hash));
        } else {
            let cause =
                "the state's hash does not follow from the inputs (file against this build)";
            self.divergence = Some(Divergence::new(self.run.tick(), cause));
        }
        Ok(())
    }

    fn check_keyframe(&mut self, keyframe: &Keyframe, offset: u64) -> Result<(), Fault> {
        let stored = keyframe.state.unpack(self.bytes_max, offset)?;
        if self.divergence.is_none() && stored == self.snapshot.bytes() {
            return Ok(());
        }
        let cause = "the keyframe does not follow from the inputs (file against this build)";
        let divergence =
            self.divergence.take().unwrap_or_else(|| Divergence::new(keyframe.tick, cause));
        let mut divergence = Divergence { fields_tick: keyframe.tick, ..divergence };
        self.run.save(&mut self.snapshot);
        let claimed = stored.len();
        let computed = self.snapshot.bytes().len();
        if claimed > 2 * computed + KEYFRAME_SLACK_BYTES {
            let tick = keyframe.tick;
            divergence.cause +=
                &format!("; the state at tick {tick} has {claimed} bytes against {computed}");
            return Err(divergence.into());
        }
        let trees = guarded(keyframe.tick, || {
            let claimed = self.run.tree_of_within(&stored, Room::default()).ok()?;
            Some((claimed, self.run.tree_within(Room::default())))
        });
        Err(match trees {
            Ok(Some((claimed, computed))) => divergence.between(&claimed, &computed).into(),
            _ => divergence.into(),
        })
    }
}
