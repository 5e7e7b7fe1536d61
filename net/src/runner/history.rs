//! What a runner keeps of the steps that it has taken: the state before the last, and their events.

use std::cell::OnceCell;

use dacapo_replay::guarded;
use dacapo_sim::{Game, Run, Snapshot, Tick};

use crate::events::{EventFilter, GameEvent, Observer, Sounds};

type SelectEvents<G, E> = Box<dyn Fn(&G) -> Vec<E> + Send>;

pub struct History<G, E> {
    /// The state before the last step. It is empty until there has been one.
    before: Snapshot,
    /// That state as a run. It is decoded only for a host that asks for it.
    previous: OnceCell<Option<Box<dyn Run>>>,
    select: SelectEvents<G, E>,
    filter: EventFilter<E>,
    pub events: Vec<GameEvent<E>>,
    pub retracted: Vec<GameEvent<E>>,
    pub sounds: Sounds,
}

impl<G: Game, E: Clone + PartialEq> History<G, E> {
    pub fn new(select: SelectEvents<G, E>) -> Self {
        Self {
            before: Snapshot::new(),
            previous: OnceCell::new(),
            select,
            filter: EventFilter::new(E::eq),
            events: Vec::new(),
            retracted: Vec::new(),
            sounds: Sounds::default(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.events.clear();
        self.retracted.clear();
        self.sounds.clear();
    }

    pub fn previous<'a>(&'a self, present: &'a dyn Run) -> &'a dyn Run {
        let decode = || guarded(present.tick(), || present.fork(self.before.bytes())).ok()?.ok();
        self.previous.get_or_init(decode).as_deref().unwrap_or(present)
    }

    pub fn state_before_step(&self) -> &[u8] {
        self.before.bytes()
    }

    /// The run has stopped, or has jumped to another tick. There is nothing to blend from.
    pub fn settle_at(&mut self, run: &dyn Run) {
        self.before_step(run);
        self.retracted.extend(self.filter.end_at(run.tick()));
    }
}

impl<G: Game, E: Clone + PartialEq> Observer for History<G, E> {
    fn before_step(&mut self, run: &dyn Run) {
        run.save(&mut self.before);
        self.previous.take();
    }

    fn after_step(&mut self, run: &dyn Run) {
        let happened = run.downcast::<G>().into_iter().flat_map(|run| (self.select)(run.state()));
        self.events.extend(happened.filter_map(|what| self.filter.offer(run.tick(), what)));
    }

    fn undo_after(&mut self, tick: Tick) {
        self.filter.undo_after(tick);
    }

    fn confirm(&mut self, tick: Tick) {
        self.retracted.extend(self.filter.confirm(tick));
    }
}
