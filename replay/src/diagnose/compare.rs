//! Where two replays part.

use std::io::{Read, Seek};

use dacapo_sim::state::{Difference, Room, Tree};
use dacapo_sim::{AnyGame, Run, Snapshot, Tick};

use super::trace::{header_tree, turn_tree};
use crate::file::{Entry, Reader};
use crate::guard::guarded;
use crate::limits::STATE_BYTES_MAX;
use crate::turn::checked_step;
use crate::{Divergence, Fault, FullTurn, Rerun};

/// How two replays differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// In game, setup and content.
    pub header: Vec<Difference>,
    /// The first tick whose inputs or edits differ, and in what. A replay that has ended has none.
    pub inputs: Option<(Tick, Vec<Difference>)>,
    /// Where the game's state first differs, within the ticks that both have.
    pub state: Option<Divergence>,
}

impl Comparison {
    /// Whether they are the same run.
    pub fn is_same(&self) -> bool {
        *self == Self::default()
    }
}

/// Compares two replays.
///
/// Where their inputs part, both are simulated on, to the system in which the game first shows it.
/// Where the same inputs have other hashes, two builds disagreed: the fields then come from the
/// files' own keyframes.
pub fn compare(
    mut a: impl Read + Seek,
    mut b: impl Read + Seek,
    games: &[AnyGame],
) -> Result<Comparison, Fault> {
    let (mut first, mut second) = (Rerun::open(&mut a)?, Rerun::open(&mut b)?);
    let header = header_tree(first.header()).diff_briefly(&header_tree(second.header())).0;
    if first.header().game != second.header().game {
        return Ok(Comparison { header, ..Comparison::default() });
    }
    let mut runs = [first.start(games)?, second.start(games)?];
    let mut snapshots = <[Snapshot; 2]>::default();
    let mut found = Comparison { header, ..Comparison::default() };
    if games_differ(&runs, &mut snapshots) {
        found.state = Some(state_differs(Tick::ZERO, runs.each_ref().map(|run| game_tree(&**run))));
    }

    let mut builds_part_at = None;
    for tick in (0..).map(Tick) {
        let steps = [first.next_with_hash()?, second.next_with_hash()?];
        let turns = steps.each_ref().map(|step| step.as_ref().map(|(turn, _)| turn));
        if found.inputs.is_none() && turns[0] != turns[1] {
            let has_ended = |turn: Option<&FullTurn>| {
                Tree::record("", [("$ended", Tree::leaf(&turn.is_none()))])
            };
            let [a, b] = match turns {
                [Some(a), Some(b)] => [a, b].map(turn_tree),
                _ => turns.map(has_ended),
            };
            found.inputs = Some((tick, a.diff_briefly(&b).0));
        }
        let [Some((turn_a, hash_a)), Some((turn_b, hash_b))] = steps else { break };
        if found.is_same() && hash_a != hash_b {
            builds_part_at = builds_part_at.or(Some(tick + 1));
        }
        if hash_a.is_none() || hash_b.is_none() || (found.inputs.is_some() && found.state.is_some())
        {
            break;
        }
        if found.state.is_none() && builds_part_at.is_none() {
            found.state = step_both(&mut runs, [&turn_a, &turn_b], &mut snapshots)?;
        }
    }
    if let Some(tick) = builds_part_at {
        found.state = Some(compare_keyframes(
            tick,
            [keyframes(a)?, keyframes(b)?].each_mut().map(|next| &mut **next),
            &*runs[0],
        ));
    }
    Ok(found)
}

fn games_differ(runs: &[Box<dyn Run>; 2], snapshots: &mut [Snapshot; 2]) -> bool {
    runs.iter().zip(&mut *snapshots).for_each(|(run, snapshot)| run.save_game(snapshot));
    snapshots[0].bytes() != snapshots[1].bytes()
}

/// The state without the engine's own fields, which only repeat the inputs.
fn game_tree(run: &dyn Run) -> Tree {
    let mut tree = run.tree_within(Room::default());
    tree.children.retain(|(key, _)| !key.name().starts_with('$'));
    tree
}

fn state_differs(tick: Tick, [a, b]: [Tree; 2]) -> Divergence {
    Divergence::new(tick, "the state differs").between(&a, &b)
}

/// Steps both runs. If that parts them, takes the step again in copies, system by system.
fn step_both(
    runs: &mut [Box<dyn Run>; 2],
    turns: [&FullTurn; 2],
    snapshots: &mut [Snapshot; 2],
) -> Result<Option<Divergence>, Fault> {
    let mut before = <[Snapshot; 2]>::default();
    for ((run, turn), before) in runs.iter_mut().zip(turns).zip(&mut before) {
        run.save(before);
        turn.apply(&mut **run)?;
    }
    if !games_differ(runs, snapshots) {
        return Ok(None);
    }
    let again = |side: usize, watcher: &mut dyn FnMut(&'static str, &dyn Run)| {
        step_again(&*runs[side], &before[side], turns[side], watcher)
    };
    let [a, b] = [0, 1].map(|side| {
        let mut hashes = Vec::new();
        again(side, &mut |system, run| {
            run.save_game(&mut snapshots[side]);
            hashes.push((system, snapshots[side].hash()));
        });
        hashes
    });
    let first = a.iter().zip(&b).position(|(a, b)| a.1 != b.1);
    let trees = [0, 1].map(|side| {
        let mut stages = 0..;
        let mut tree = None;
        again(side, &mut |_, run| {
            if stages.next() == first {
                tree = Some(game_tree(run));
            }
        });
        tree.unwrap_or_else(|| game_tree(&*runs[side]))
    });
    let system = first.map(|stage| a[stage].0.into());
    Ok(Some(Divergence { system, ..state_differs(runs[0].tick(), trees) }))
}

/// Takes a step in a copy of a run as it was `before`, and shows it to `watcher` after each system.
fn step_again(
    run: &dyn Run,
    before: &Snapshot,
    turn: &FullTurn,
    watcher: &mut dyn FnMut(&'static str, &dyn Run),
) -> Option<()> {
    let mut copy = run.fork(before.bytes()).ok()?;
    turn.make_edits(&mut *copy).ok()?;
    checked_step(&mut *copy, |copy| copy.step_full_watched(&turn.inputs, watcher)).ok()
}

/// Gives the file's first keyframe at or after a tick.
type NextKeyframe<'a> = dyn FnMut(Tick) -> Option<(Tick, Vec<u8>)> + 'a;

fn keyframes<'a>(mut source: impl Read + Seek + 'a) -> Result<Box<NextKeyframe<'a>>, Fault> {
    source.rewind()?;
    let mut reader = Reader::open(source)?;
    Ok(Box::new(move |from| {
        loop {
            if let Entry::Keyframe(keyframe, offset) = reader.next().ok()??
                && keyframe.tick >= from
            {
                return Some((keyframe.tick, keyframe.state.unpack(STATE_BYTES_MAX, offset).ok()?));
            }
        }
    }))
}

fn compare_keyframes(
    tick: Tick,
    [next_a, next_b]: [&mut NextKeyframe<'_>; 2],
    run: &dyn Run,
) -> Divergence {
    let divergence =
        Divergence::new(tick, "the same inputs gave another state, so two builds disagree");
    let mut common = || {
        let (mut a, mut b) = (next_a(tick)?, next_b(tick)?);
        while a.0 != b.0 {
            if a.0 < b.0 { a = next_a(b.0)? } else { b = next_b(a.0)? }
        }
        let tree = |state| guarded(a.0, || run.tree_of_within(state, Room::default())).ok()?.ok();
        Some((a.0, tree(&a.1)?, tree(&b.1)?))
    };
    match common() {
        Some((fields_tick, a, b)) => Divergence { fields_tick, ..divergence.between(&a, &b) },
        None => divergence,
    }
}
