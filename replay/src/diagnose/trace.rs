//! Traces: the state after each system, to compare between builds and machines.

use std::env::consts::{ARCH, OS};
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use dacapo_sim::state::{self, Difference, Tree};
use dacapo_sim::{Run, State, Tick};

use crate::file::Packed;
use crate::turn::checked_step;
use crate::{Divergence, Driver, Fault, Header, Turn};

const MAGIC: &[u8; 12] = b"\x89DACAPOtrace";
const VERSION: u16 = 1;
const BYTES_MAX: u32 = 512 << 20;

/// What one build really computed, around one tick. It holds named fields rather than a game's
/// bytes, so any build can compare two traces, even of a game that it does not have.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    build: String,
    /// The game, setup and content hash.
    header: Tree,
    frames: Vec<Frame>,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
struct Frame {
    /// The tick that it is, or that its step leads to.
    tick: Tick,
    stage: Stage,
    tree: Tree,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
enum Stage {
    Turn,
    System(String),
    Crash { system: Option<String> },
    Whole,
}

impl Trace {
    /// Drives `run` from where it is, and keeps the steps that lead to each of `ticks`. A crash
    /// within those ends the trace, and is part of it.
    pub fn record(
        run: &mut dyn Run,
        driver: &mut dyn Driver,
        ticks: RangeInclusive<Tick>,
    ) -> Result<Self, Fault> {
        while run.tick() + 1 < *ticks.start() && !run.outcome().is_over() {
            let Some(turn) = driver.turn(run)? else { break };
            turn.apply(run)?;
        }
        let mut trace = Self::begin(run);
        while run.tick() < *ticks.end() && !run.outcome().is_over() {
            let Some(turn) = driver.turn(run)? else { break };
            if !trace.add_step(run, &turn) {
                break;
            }
        }
        Ok(trace)
    }

    /// A trace that holds the run as it stands.
    pub(super) fn begin(run: &dyn Run) -> Self {
        Self::begin_with(run, run.tick(), run.tree())
    }

    /// A trace that holds a state which the run has had.
    pub(super) fn begin_with(run: &dyn Run, tick: Tick, tree: Tree) -> Self {
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        Self {
            build: format!("dacapo {}, {profile}, {ARCH}-{OS}", env!("CARGO_PKG_VERSION")),
            header: header_tree(&Header::of(run)),
            frames: vec![Frame { tick, stage: Stage::Whole, tree }],
        }
    }

    /// Adds the next step, which has been taken already.
    pub(super) fn add_past_step(
        &mut self,
        turn: &Turn,
        systems: impl Iterator<Item = (&'static str, Tree)>,
        whole: Tree,
    ) {
        let tick = *self.ticks().end() + 1;
        let systems = systems.map(|(system, tree)| (Stage::System(system.into()), tree));
        let stages = [(Stage::Turn, turn_tree(turn))].into_iter().chain(systems);
        let stages = stages.chain([(Stage::Whole, whole)]);
        self.frames.extend(stages.map(|(stage, tree)| Frame { tick, stage, tree }));
    }

    /// Takes a step and keeps its stages. False if it failed.
    fn add_step(&mut self, run: &mut dyn Run, turn: &Turn) -> bool {
        let tick = run.tick() + 1;
        let mut add = |stage, tree| self.frames.push(Frame { tick, stage, tree });
        add(Stage::Turn, turn_tree(turn));
        let stepped = turn.make_edits(run).and_then(|()| {
            let mut keep =
                |system: &'static str, run: &dyn Run| add(Stage::System(system.into()), run.tree());
            checked_step(run, |run| run.step_watched(&turn.inputs, &mut keep))
        });
        match &stepped {
            Ok(()) => add(Stage::Whole, run.tree()),
            Err(fault) => {
                add(Stage::Crash { system: fault.system().map(Into::into) }, Tree::leaf(fault));
            }
        }
        stepped.is_ok()
    }

    /// The version, profile and target that made it.
    pub fn build(&self) -> &str {
        &self.build
    }

    /// The ticks whose states it holds.
    pub fn ticks(&self) -> RangeInclusive<Tick> {
        let tick = |frame: Option<&Frame>| frame.map_or(Tick::ZERO, |frame| frame.tick);
        tick(self.frames.first())..=tick(self.frames.last())
    }

    /// Where it first parts from `other`, within the ticks that both hold. Fails if they share none.
    pub fn compare(&self, other: &Self) -> Result<Option<Divergence>, Fault> {
        let setup = self.header.diff(&other.header);
        if !setup.is_empty() {
            return Ok(Some(
                Divergence::new(Tick::ZERO, "they are not the same run").with_fields(setup),
            ));
        }
        let first = (*self.ticks().start()).max(*other.ticks().start());
        let [ours, theirs] = [self, other].map(|trace| {
            trace
                .frames
                .iter()
                .skip_while(move |frame| (frame.tick, &frame.stage) != (first, &Stage::Whole))
        });
        let mut pairs = ours.zip(theirs).peekable();
        if pairs.peek().is_none() {
            return Err(Fault::Unreadable("the traces have no tick in common".into()));
        }
        Ok(pairs
            .find(|(a, b)| a != b)
            .map(|(a, b)| a.divergence(b, a.tick == first && first > Tick::ZERO)))
    }

    /// Whether a file that begins with these bytes is meant to be a trace.
    pub fn is_trace(first_bytes: &[u8]) -> bool {
        first_bytes.starts_with(MAGIC)
    }

    /// Writes it as a file.
    pub fn write(&self, mut destination: impl Write) -> io::Result<()> {
        let bytes = state::encode(self, VERSION);
        let packed = Packed::new(&bytes, BYTES_MAX)
            .ok_or_else(|| io::Error::other("the trace is too large"))?;
        destination
            .write_all(&state::encode(&(*MAGIC, VERSION, state::hash(&bytes), packed), VERSION))
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(source: impl Read) -> Result<Self, Fault> {
        let mut file = Vec::new();
        source.take(BYTES_MAX.into()).read_to_end(&mut file)?;
        let body =
            file.strip_prefix(MAGIC).ok_or_else(|| Fault::corrupt(0, "this is not a trace"))?;
        let damaged = || Fault::corrupt(MAGIC.len() as u64, "the trace is damaged or cut short");
        let (version, body) = body.split_first_chunk().ok_or_else(damaged)?;
        if u16::from_le_bytes(*version) != VERSION {
            return Err(Fault::Unsupported(
                "the trace is in a format that this build does not read".into(),
            ));
        }
        let (hash, packed): (u64, Packed) = state::decode(body, VERSION).map_err(|_| damaged())?;
        let bytes = packed.unpack(BYTES_MAX, MAGIC.len() as u64)?;
        state::decode(&bytes, VERSION)
            .ok()
            .filter(|_| state::hash(&bytes) == hash)
            .ok_or_else(damaged)
    }
}

impl Frame {
    fn divergence(&self, other: &Self, is_first: bool) -> Divergence {
        let (cause, fields) = match &self.stage {
            _ if self.stage != other.stage => {
                let (a, b) = (self.describe(), other.describe());
                (
                    "they do not run the same system",
                    vec![Difference { path: "$system".into(), entity: None, a, b }],
                )
            }
            _ if is_first => (
                "they differ from the first tick traced: trace an earlier one",
                self.tree.diff(&other.tree),
            ),
            Stage::Turn => ("the inputs differ", self.tree.diff(&other.tree)),
            _ => ("the state differs", self.tree.diff(&other.tree)),
        };
        let system = [self, other].into_iter().find_map(|frame| match &frame.stage {
            Stage::System(system) | Stage::Crash { system: Some(system) } => Some(system.clone()),
            _ => None,
        });
        Divergence { system, fields, ..Divergence::new(self.tick, cause) }
    }

    fn describe(&self) -> String {
        match &self.stage {
            Stage::System(system) => system.clone(),
            Stage::Crash { .. } => format!("a crash {}", self.tree.label),
            Stage::Turn | Stage::Whole => "the end of the step".into(),
        }
    }
}

pub(super) fn header_tree(Header { game, setup, content_hash }: &Header) -> Tree {
    Tree::record(
        "",
        [
            ("game", Tree::leaf(game)),
            ("setup", setup.inspect()),
            ("content_hash", Tree::leaf(content_hash)),
        ],
    )
}

pub(super) fn turn_tree(turn: &Turn) -> Tree {
    Tree::record("", [("$inputs", turn.inputs.inspect()), ("$edits", turn.edits.inspect())])
}
