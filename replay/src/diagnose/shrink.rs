//! Cuts a failing run down to the few inputs that matter.

use std::ops::{ControlFlow, Range};

use dacapo_sim::input::{ActionValue, FullInput};
use dacapo_sim::{Input, Run};

use super::soak::restart;
use crate::{CrashCause, Fault, FullTurn, InputLog, SoakFailure, SyncTest, Turn};

/// The search stops after this many steps, so that a run which cannot be cut does not take hours.
const STEPS_MAX: u64 = 20_000_000;

/// A smaller run that fails in the same way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk {
    /// The run, and its fault.
    pub failure: SoakFailure,
    /// Whether no one row, button or tick can go. If not, the search was stopped or ran out of steps.
    pub is_minimal: bool,
}

/// A turn that is held for some ticks. Its edits belong to the first.
#[derive(Clone, PartialEq)]
struct Span {
    turn: FullTurn,
    ticks: u32,
}

struct Search<'a, F> {
    model: &'a dyn Run,
    /// Only a fault that needs it pays for the sync test.
    needs_sync_test: bool,
    spans: Vec<Span>,
    fault: Option<Fault>,
    steps: u64,
    on_progress: F,
    is_stopped: bool,
}

/// Shrinks `turns`, played with the content and setup of `model`. `None` if they neither crash the
/// game nor fail the [`SyncTest`]. `on_progress` is told the rows that are left, and can stop it.
pub fn shrink(
    model: &dyn Run,
    turns: impl IntoIterator<Item = Turn>,
    on_progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Option<Shrunk> {
    shrink_full(model, turns.into_iter().map(FullTurn::from), on_progress)
}

/// As [`shrink`], with the game's named actions.
pub fn shrink_full(
    model: &dyn Run,
    turns: impl IntoIterator<Item = FullTurn>,
    on_progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Option<Shrunk> {
    let spans = merged(turns.into_iter().map(|turn| Span { turn, ticks: 1 }));
    let mut search = Search {
        model,
        needs_sync_test: false,
        spans: Vec::new(),
        fault: None,
        steps: 0,
        on_progress,
        is_stopped: false,
    };
    if !search.attempt(spans.clone()) {
        search.needs_sync_test = true;
        search.attempt(spans).then_some(())?;
    }
    loop {
        let before = search.spans.clone();
        search.cut_ranges(|spans, range| drop(spans.drain(range)));
        search.cut_ranges(|spans, range| {
            spans[range].iter_mut().for_each(|span| span.turn = FullTurn::default());
        });
        search.cut_ranges(hold_through);
        search.simplify_spans();
        if search.spans == before || search.is_stopped {
            break;
        }
    }
    let setup = model.setup().clone();
    let mut log = InputLog::new(Some(model.game().about()), &setup);
    turns_of(&search.spans).for_each(|turn| log.push_full(&turn));
    Some(Shrunk {
        failure: SoakFailure { fault: search.fault?, setup, log },
        is_minimal: !search.is_stopped,
    })
}

impl<F: FnMut(usize) -> ControlFlow<()>> Search<'_, F> {
    /// Tries `cut` on halves, then quarters, down to single spans. It keeps only cuts that leave
    /// fewer spans or less held, so it cannot go round in circles.
    fn cut_ranges(&mut self, cut: impl Fn(&mut Vec<Span>, Range<usize>)) {
        let mut size = self.spans.len();
        while size > 0 && !self.is_stopped {
            let mut start = 0;
            while start < self.spans.len() && !self.is_stopped {
                let (mut spans, len) = (self.spans.clone(), self.spans.len());
                cut(&mut spans, start..len.min(start + size));
                if !self.attempt(spans) || self.spans.len() == len {
                    start += size;
                }
            }
            size /= 2;
        }
    }

    /// Tries each span with less held, and for fewer ticks.
    fn simplify_spans(&mut self) {
        let mut index = 0;
        while let Some(span) = self.spans.get(index).filter(|_| !self.is_stopped) {
            let is_simpler = simpler(span).into_iter().any(|span| {
                let mut spans = self.spans.clone();
                spans[index] = span;
                self.attempt(spans)
            });
            index += usize::from(!is_simpler);
        }
    }

    /// Plays `spans`, and keeps them, cut off at the fault, if they fail as before.
    fn attempt(&mut self, spans: Vec<Span>) -> bool {
        let mut spans = merged(spans);
        if spans == self.spans {
            return false;
        }
        let Some((fault, ticks)) = self.play(&spans) else { return false };
        if self.fault.as_ref().is_some_and(|known| kind_of(known) != kind_of(&fault)) {
            return false;
        }
        let mut ticks_left = ticks;
        spans.retain_mut(|span| {
            span.ticks = span.ticks.min(ticks_left);
            ticks_left -= span.ticks;
            span.ticks > 0
        });
        self.spans = spans;
        self.fault = Some(fault);
        true
    }

    fn play(&mut self, spans: &[Span]) -> Option<(Fault, u32)> {
        self.is_stopped |=
            self.steps > STEPS_MAX || (self.on_progress)(self.spans.len()).is_break();
        let mut run = restart(self.model, self.model.setup()).ok()?;
        let mut sync_test = SyncTest::new();
        for (turn, ticks) in turns_of(spans).zip(1..) {
            (!run.outcome().is_over()).then_some(())?;
            self.steps += if self.needs_sync_test { 10 } else { 1 };
            let applied = if self.needs_sync_test {
                sync_test.apply_full(&turn, &mut *run)
            } else {
                turn.apply(&mut *run)
            };
            match applied {
                Ok(()) => {}
                Err(Fault::BadEdit { .. }) => return None,
                Err(fault) => return Some((fault, ticks)),
            }
        }
        None
    }
}

/// What stays the same when a fault comes at another tick, or with other numbers.
fn kind_of(fault: &Fault) -> (Option<&str>, String) {
    let detail = match fault {
        Fault::Crashed(crash) => match &crash.cause {
            CrashCause::Panic { location: Some(location), .. } => location.clone(),
            CrashCause::Panic { message, .. } | CrashCause::Invariant(message) => {
                message.replace(|found: char| !found.is_alphabetic(), "")
            }
        },
        other => other.verdict().to_string(),
    };
    (fault.system(), detail)
}

/// Goes on holding what was held before `range`, which removes its rows but keeps its time.
fn hold_through(spans: &mut Vec<Span>, range: Range<usize>) {
    if let Some(before) = range.start.checked_sub(1) {
        spans[before].ticks += spans.drain(range).map(|span| span.ticks).sum::<u32>();
    }
}

fn simpler(span: &Span) -> Vec<Span> {
    let mut simpler = Vec::new();
    for index in 0..span.turn.edits.len() {
        simpler.push_mut(span.clone()).turn.edits.remove(index);
    }
    for (player, &input) in span.turn.inputs.iter().enumerate() {
        for less in with_less_held(input) {
            simpler.push_mut(span.clone()).turn.inputs[player] = less;
        }
    }
    let cuts =
        std::iter::successors(Some(span.ticks - 1), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    simpler.extend(cuts.map(|cut| Span { ticks: span.ticks - cut, ..span.clone() }));
    simpler
}

/// Each way to let go of one thing.
fn with_less_held(held: FullInput) -> impl Iterator<Item = FullInput> {
    let FullInput { input, actions, .. } = held;
    let centered = [
        Input { stick: Input::IDLE.stick, ..input },
        Input { pointer: Input::IDLE.pointer, ..input },
    ];
    let released = input
        .buttons
        .iter()
        .map(move |button| Input { buttons: input.buttons.without(button), ..input });
    let rested = (0..actions.values().len()).map(move |place| {
        let mut less = held;
        less.actions.values_mut()[place] = ActionValue::REST;
        less
    });
    let less =
        centered.into_iter().chain(released).map(move |input| FullInput::new(input, actions));
    less.chain(rested).filter(move |&less| less != held)
}

fn merged(spans: impl IntoIterator<Item = Span>) -> Vec<Span> {
    let mut merged: Vec<Span> = Vec::new();
    for span in spans {
        match merged.last_mut() {
            Some(last) if last.turn.inputs == span.turn.inputs && span.turn.edits.is_empty() => {
                last.ticks += span.ticks;
            }
            _ => merged.push(span),
        }
    }
    merged
}

fn turns_of(spans: &[Span]) -> impl Iterator<Item = FullTurn> {
    spans.iter().flat_map(|span| {
        (0..span.ticks)
            .map(|tick| if tick == 0 { span.turn.clone() } else { span.turn.inputs.into() })
    })
}
