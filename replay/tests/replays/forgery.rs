//! Intent: files whose checksums are right and whose claims are not.

use std::io::Cursor;
use std::time::Duration;

use dacapo_replay::*;
use dacapo_sim::{Edit, Tick};
use proptest::prelude::*;

use crate::spec::{Chunk, File, head, repack};
use crate::{GAMES, check, record, record_with, start};

/// In a state, the score follows the tick and the held inputs.
const SCORE_AT: usize = 4 + 4 * 8;

fn forged(change: impl FnOnce(&mut File)) -> Vec<u8> {
    let mut file = File::read(&record(1, 2000));
    change(&mut file);
    file.write()
}

fn divergence(file: &[u8]) -> Divergence {
    match check(file).fault {
        Some(Fault::Diverged(divergence)) => *divergence,
        other => panic!("{other:?}"),
    }
}

fn requiring(file: &[u8], requirements: &[&str]) -> Verdict {
    let mut options = VerifyOptions::default();
    options.requirements = requirements.iter().map(|text| text.parse().unwrap()).collect();
    verify(file, GAMES, &options).verdict()
}

#[test]
fn a_better_score_in_the_end_mark_diverges_and_the_true_one_is_reported() {
    let file = forged(|file| file.payload(b"DONE", 0)[14] = 9);
    assert_eq!(divergence(&file).fields[0].path, "outcome.scores[0]");
    assert_eq!(check(&file).verified, check(&record(1, 2000)).verified);
}

#[test]
fn a_forged_keyframe_diverges_at_its_tick_and_names_its_field() {
    let file = forged(|file| repack(file.payload(b"KEYF", 1), 4, |state| state[SCORE_AT + 1] = 9));
    let found = divergence(&file);
    assert_eq!((found.tick, found.fields[0].path.as_str()), (Tick(1200), "score"));
}

#[test]
fn a_forged_hash_diverges_at_its_tick() {
    let file = forged(|file| *file.payload(b"TICK", 24).last_mut().unwrap() ^= 1);
    assert_eq!(
        (divergence(&file).tick, check(&file).verified.unwrap().tick),
        (Tick(750), Tick(749))
    );
}

#[test]
fn a_forged_first_hash_diverges_on_any_number_of_threads() {
    let file = forged(|file| *file.payload(b"HEAD", 0).last_mut().unwrap() ^= 1);
    assert_eq!(divergence(&file).tick, Tick::ZERO);
}

#[test]
fn a_changed_input_names_its_tick_and_the_fields_at_the_next_keyframe() {
    // The first turn of a chunk spells out its input, whose lowest bit is `up`.
    let found = divergence(&forged(|file| file.payload(b"TICK", 21)[5] ^= 1));
    assert_eq!((found.tick, found.fields_tick), (Tick(631), Tick(1200)));
    assert!(found.fields.iter().any(|field| field.path == "position.y"), "{found:#}");
}

#[test]
fn the_earliest_fault_decides() {
    let mut file = forged(|file| *file.payload(b"TICK", 50).last_mut().unwrap() ^= 1);
    let late = file.len() - 300;
    file[late] ^= 1;
    assert_eq!(divergence(&file).tick, Tick(1530));
    assert_eq!(divergence(&file[..late]).tick, Tick(1530));
    file[late / 4] ^= 1;
    assert_eq!(check(&file).verdict(), Verdict::Corrupt);
}

#[test]
fn content_and_keyframes_from_a_file_are_validated() {
    let file = forged(|file| repack(file.payload(b"CONT", 0), 0, |level| level[0] = 101));
    assert!(check(&file).fault.unwrap().to_string().ends_with("a crumb lasts at most 100 ticks"));

    let file = forged(|file| repack(file.payload(b"KEYF", 0), 4, |state| state[SCORE_AT + 7] = 1));
    let fault = Playback::open(Cursor::new(file), GAMES).unwrap().seek(Tick(700)).unwrap_err();
    assert!(fault.to_string().ends_with("the score is modest"), "{fault}");
}

#[test]
fn what_is_newer_is_unsupported_unless_it_is_skippable() {
    let with = |kind| forged(|file| file.chunks.insert(3, Chunk { kind, payload: vec![1, 2] }));
    assert_eq!(check(&with(*b"note")).verdict(), Verdict::Verified);
    assert_eq!(check(&with(*b"NOTE")).verdict(), Verdict::Unsupported);
    assert_eq!(
        check(&forged(|file| file.version = dacapo_replay::FORMAT_VERSION + 1)).verdict(),
        Verdict::Unsupported
    );
    let newer_rules = forged(|file| file.payload(b"HEAD", 0)[8] = 2);
    assert_eq!(check(&newer_rules).verdict(), Verdict::Unsupported);
}

#[test]
fn a_games_name_is_reported_without_control_characters() {
    let fault = check(&forged(|file| file.payload(b"HEAD", 0)[4] = 0x1b)).fault.unwrap();
    assert_eq!(fault.to_string(), r"this build has no game called `\u{1b}alk`");
}

#[test]
fn sizes_beyond_the_limits_are_rejected_before_anything_is_allocated() {
    let preamble = &record(1, 1)[..20];
    let link = u64::from_le_bytes(preamble[12..].try_into().unwrap());
    let huge_chunk = [preamble, &head(b"HEAD", u32::MAX, link)].concat();
    let huge_content = forged(|file| file.payload(b"CONT", 0)[..4].fill(0xff));
    let huge_state = forged(|file| file.payload(b"KEYF", 0)[4..8].fill(0xff));
    for file in [huge_chunk, huge_content, huge_state] {
        let heap = allocation_counter::measure(|| {
            assert_eq!(
                verify(&file[..], GAMES, &VerifyOptions::default()).verdict(),
                Verdict::Rejected
            );
        });
        assert!(heap.bytes_max < 100_000, "{heap:?}");
    }
}

#[test]
fn a_large_keyframe_costs_little_more_than_its_bytes_and_is_refused_below_that() {
    let file = forged(|file| repack(file.payload(b"KEYF", 0), 4, |state| state.resize(8 << 20, 0)));
    let mut options = VerifyOptions::default();
    for (max_memory, verdict, bytes_max) in
        [(None, Verdict::Diverged, 9 << 20), (Some(1 << 20), Verdict::Rejected, 1 << 20)]
    {
        options.max_memory = max_memory;
        let heap = allocation_counter::measure(|| {
            assert_eq!(verify(&file[..], GAMES, &options).verdict(), verdict);
        });
        assert!(heap.bytes_max < bytes_max, "{heap:?}");
    }
}

#[test]
fn a_fault_is_short_however_long_the_text_that_it_quotes() {
    let name = [&500_000_u32.to_le_bytes()[..], &[b'a'; 500_000]].concat();
    let file = forged(|file| _ = file.payload(b"HEAD", 0).splice(..8, name));
    assert_eq!(check(&file).fault.unwrap().to_string().chars().count(), 1001);
}

#[test]
fn a_requirement_is_written_as_it_is_read() {
    let hash = format!("content_hash={}", "a".repeat(64));
    for text in [
        "game=walk",
        "rules=1",
        "seed=7",
        "players=2",
        "outcome=won",
        "edited=false",
        "options=default",
        "pace=3",
        &hash,
    ] {
        assert_eq!(text.parse::<Requirement>().unwrap().to_string(), text);
    }
}

#[test]
fn requirements_keep_an_easier_run_from_passing_for_the_real_one() {
    let mut run = start(7, &[("goal", "90"), ("pace", "3")]);
    let content = format!("content_hash={}", ContentHash::of(&*run));
    let file = record_with(&mut *run, &mut Idle, 999);
    let met =
        ["game=walk", "seed=7", "players=1", "pace=03", "outcome=won", "edited=false", &content];
    assert_eq!(requiring(&file, &met), Verdict::Verified);
    assert_eq!(requiring(&file, &["options=default", "pace=3", "goal=90"]), Verdict::Verified);

    let other_content = format!("content_hash={}", "0".repeat(64));
    let unmet =
        ["game=run", "seed=8", "pace=1", "outcome=lost", "edited=true", "options=default", "hat=1"];
    for requirement in unmet.into_iter().chain([&*other_content]) {
        assert_eq!(requiring(&file, &[requirement]), Verdict::Rejected, "{requirement}");
    }
    assert_eq!(requiring(&file[..file.len() / 2], &["outcome=won"]), Verdict::Rejected);
}

#[test]
fn an_edited_run_verifies_and_says_so() {
    let mut log = InputLog::default();
    log.push(&Turn {
        edits: vec![Edit { path: "score".into(), value: "500".into() }],
        ..Turn::default()
    });
    let file = record_with(&mut *start(0, &[]), &mut log.into_iter(), 9);
    let report = check(&file);
    assert!(report.edited && report.verified.unwrap().outcome.score() == 500);
    assert_eq!(requiring(&file, &["edited=false"]), Verdict::Rejected);

    let mut hidden = File::read(&file);
    hidden.payload(b"DONE", 0)[45] = 0;
    assert_eq!(check(&hidden.write()).verdict(), Verdict::Corrupt);
}

#[test]
fn a_run_that_is_too_long_is_rejected_at_the_limit() {
    let mut options = VerifyOptions::default();
    options.max_ticks = Some(Tick(100));
    assert_eq!(verify(&record(1, 100)[..], GAMES, &options).verdict(), Verdict::Verified);
    assert_eq!(verify(&record(1, 101)[..], GAMES, &options).verdict(), Verdict::Rejected);
}

#[test]
fn no_files_panic_or_endless_loop_stops_a_batch() {
    let panics = record_with(&mut *start(1, &[("fault", "panic")]), &mut RandomInput::new(1), 999);
    // A game that hangs cannot be recorded, so an idle run's input is changed afterwards.
    let mut hangs = File::read(&record_with(&mut *start(1, &[("fault", "hang")]), &mut Idle, 1));
    hangs.payload(b"TICK", 0).splice(4..5, [1, 64, 0, 0, 0, 0, 0, 0, 0]);

    let folder = tempfile::tempdir().unwrap();
    let paths = ["a", "b", "c", "d", "missing"].map(|name| folder.path().join(name));
    for (path, file) in paths.iter().zip([panics, hangs.write(), b"junk".into(), record(1, 50)]) {
        std::fs::write(path, file).unwrap();
    }
    let mut options = VerifyOptions::default();
    let mut verdicts = Vec::new();
    options.timeout = Some(Duration::from_secs(2));
    verify_files(&paths, GAMES, &options, |_, report| verdicts.push(report.verdict()), drop);
    use Verdict::*;
    assert_eq!(verdicts, [Crashed, Rejected, Corrupt, Verified, Unreadable]);
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn no_changed_byte_behind_good_checksums_verifies_as_another_result(
        chunk in any::<prop::sample::Index>(),
        byte in any::<prop::sample::Index>(),
        bit in 0..8_u8,
    ) {
        let original = record(1, 70);
        let mut file = File::read(&original);
        let chunk = chunk.index(file.chunks.len());
        *byte.get_mut(&mut file.chunks[chunk].payload) ^= 1 << bit;
        let report = check(&file.write());
        // Some bytes, such as those of an option that never came into play, change nothing.
        if report.verdict() == Verdict::Verified {
            let true_report = check(&original);
            prop_assert_eq!(report.verified, true_report.verified);
        }
    }
}
