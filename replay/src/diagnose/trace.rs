//! Traces: the state after each system, to compare between builds and machines.

use std::env::consts::{ARCH, OS};
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use dacapo_sim::input::Actions;
use dacapo_sim::state::{self, Room, Tree};
use dacapo_sim::{Run, State, Tick};

use crate::file::Packed;
use crate::turn::checked_step;
use crate::{Divergence, Driver, Fault, FullTurn, Header};

const MAGIC: &[u8; 12] = b"\x89DACAPOtrace";
const VERSION: u16 = 1;
const BYTES_MAX: u32 = 512 << 20;
/// A small file may not unpack to much: only to this many bytes,
const FREE_BYTES: u64 = 16 << 20;
/// and this many for each of its own. Real traces pack to about a fifth.
const PACKING_RATIO_MAX: u64 = 32;
/// The most values in all of its states together.
const PARTS_MAX: usize = 12_000_000;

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
    /// within those ends the trace, and is part of it. A trace of more than 12 million values is
    /// [rejected](Fault::Rejected).
    pub fn record(
        run: &mut dyn Run,
        driver: &mut dyn Driver,
        ticks: RangeInclusive<Tick>,
    ) -> Result<Self, Fault> {
        while run.tick() + 1 < *ticks.start() && !run.outcome().is_over() {
            let Some(turn) = driver.full_turn(run)? else { break };
            turn.apply(run)?;
        }
        let mut budget = Budget(Some(PARTS_MAX));
        let mut trace = Self::begin_with(run, run.tick(), budget.tree(run));
        while run.tick() < *ticks.end() && !run.outcome().is_over() {
            let Some(turn) = driver.full_turn(run)? else { break };
            if !trace.add_step(run, &turn, &mut budget) || budget.0.is_none() {
                break;
            }
        }
        let too_large = || format!("a trace holds at most {PARTS_MAX} values; trace fewer ticks");
        budget.0.map(|_| trace).ok_or_else(|| Fault::Rejected(too_large()))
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
        turn: &FullTurn,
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
    fn add_step(&mut self, run: &mut dyn Run, turn: &FullTurn, budget: &mut Budget) -> bool {
        let tick = run.tick() + 1;
        let mut add = |stage, tree| self.frames.push(Frame { tick, stage, tree });
        add(Stage::Turn, turn_tree(turn));
        let stepped = turn.make_edits(run).and_then(|()| {
            let mut keep = |system: &'static str, run: &dyn Run| {
                add(Stage::System(system.into()), budget.tree(run));
            };
            checked_step(run, |run| run.step_full_watched(&turn.inputs, &mut keep))
        });
        match &stepped {
            Ok(()) => add(Stage::Whole, budget.tree(run)),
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
        if self.header != other.header {
            let divergence = Divergence::new(Tick::ZERO, "they are not the same run");
            return Ok(Some(divergence.between(&self.header, &other.header)));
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
        let Some((a, b)) = pairs.find(|(a, b)| a != b) else { return Ok(None) };
        let mut divergence = a.divergence(b, a.tick == first && first > Tick::ZERO);
        let is_at_end = a.stage == Stage::Whole && b.stage == Stage::Whole;
        if is_at_end && a.tick > first {
            // The systems of a large online game are run again for its trace. See `Journal`.
            let field = divergence.fields.first().map(|it| it.path.as_str());
            divergence.system = field.and_then(|path| self.last_to_change(path, a.tick));
            divergence.cause +=
                ", but only as the step ends: any system named is the last to change the field";
        }
        Ok(Some(divergence))
    }

    /// The last system that changed a field, in the step to a tick.
    fn last_to_change(&self, path: &str, tick: Tick) -> Option<String> {
        let states: Vec<_> = self.frames.iter().filter(|it| it.stage != Stage::Turn).collect();
        states.array_windows().rev().find_map(|[before, after]| {
            let Stage::System(system) = &after.stage else { return None };
            let has_changed = after.tick == tick && before.tree.get(path) != after.tree.get(path);
            has_changed.then(|| system.clone())
        })
    }

    /// Whether a file that begins with these bytes is meant to be a trace.
    #[doc(hidden)]
    pub fn is_trace(first_bytes: &[u8]) -> bool {
        first_bytes.starts_with(MAGIC)
    }

    /// Writes it as a file.
    pub fn write(&self, mut destination: impl Write) -> io::Result<()> {
        let bytes = state::encode(self, VERSION);
        let packed = Packed::new(&bytes, BYTES_MAX)
            .filter(|packed| packed.unpacked_len() <= unpacked_max(packed))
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
        let bytes = packed.unpack(unpacked_max(&packed), MAGIC.len() as u64)?;
        state::decode(&bytes, VERSION)
            .ok()
            .filter(|_| state::hash(&bytes) == hash)
            .ok_or_else(damaged)
    }
}

/// How many more parts a trace may have; `None` once a state has not fitted.
struct Budget(Option<usize>);

impl Budget {
    /// A state is never cut short in a trace, since a difference could hide in the rest.
    fn tree(&mut self, run: &dyn Run) -> Tree {
        let tree = run.tree_within(Room::new(self.0.unwrap_or(0)));
        self.0 = self.0.and_then(|left| left.checked_sub(tree.parts())).filter(|_| tree.is_whole());
        tree
    }
}

fn unpacked_max(packed: &Packed) -> u32 {
    (FREE_BYTES + PACKING_RATIO_MAX * packed.packed_len() as u64).min(BYTES_MAX.into()) as u32
}

impl Frame {
    fn divergence(&self, other: &Self, is_first: bool) -> Divergence {
        let differing = |cause| Divergence::new(self.tick, cause).between(&self.tree, &other.tree);
        let divergence = match &self.stage {
            _ if self.stage != other.stage => {
                let [a, b] = [self, other]
                    .map(|frame| Tree::record("", [("$system", Tree::leaf(&frame.describe()))]));
                Divergence::new(self.tick, "they do not run the same system").between(&a, &b)
            }
            _ if is_first => {
                differing("they differ from the first tick traced: trace an earlier one")
            }
            Stage::Turn => differing("the inputs differ"),
            _ => differing("the state differs"),
        };
        let system = [self, other].into_iter().find_map(|frame| match &frame.stage {
            Stage::System(system) | Stage::Crash { system: Some(system) } => Some(system.clone()),
            _ => None,
        });
        Divergence { system, ..divergence }
    }

    fn describe(&self) -> String {
        match &self.stage {
            Stage::System(system) => system.clone(),
            Stage::Crash { .. } => format!("a crash {}", self.tree.label),
            Stage::Turn | Stage::Whole => "the end of the step".into(),
        }
    }
}

pub(super) fn header_tree(Header { game, setup, content_hash, .. }: &Header) -> Tree {
    Tree::record(
        "",
        [
            ("game", Tree::leaf(game)),
            ("setup", setup.inspect()),
            ("content_hash", Tree::leaf(content_hash)),
        ],
    )
}

pub(super) fn turn_tree(turn: &FullTurn) -> Tree {
    let inputs = turn.inputs.map(|it| it.input).inspect();
    let mut tree = Tree::record("", [("$inputs", inputs), ("$edits", turn.edits.inspect())]);
    if turn.inputs.iter().any(|it| it.actions != Actions::NONE) {
        let actions = turn.inputs.map(|it| it.actions.values().to_vec());
        tree.children.push((dacapo_sim::state::Key::Field("$actions".into()), actions.inspect()));
    }
    tree
}
