//! Play, watch and the launcher, through a fake frontend.

use dacapo::media::{Event, Key};

use crate::fake::Script;
use crate::sandbox::Sandbox;

fn rows_with(sandbox: &Sandbox, replay: &str, button: &str) -> usize {
    let log = sandbox.ok(&format!("inputs {replay}"));
    log.lines().filter(|row| row.split_whitespace().any(|word| word == button)).count()
}

#[test]
fn no_tap_is_lost_even_twenty_within_one_frame() {
    let sandbox = Sandbox::new();
    let script = Script { frame_s: |_| 0.1, ..Script::until(2.0) };
    let script = (0..20).fold(script, |script, _| script.tap(0.5, Key::Space));
    script.run(&sandbox, "play pulse --record @a.replay");
    assert_eq!(rows_with(&sandbox, "a.replay", "a"), 20);
}

#[test]
fn a_repeating_key_and_its_twin_are_one_press_and_a_lost_focus_lets_go() {
    let sandbox = Sandbox::new();
    Script::until(3.49)
        .event(0.108, Event::Down(Key::Up))
        .event(0.2, Event::Down(Key::Up))
        .tap(0.3, Key::Char('w'))
        .event(0.508, Event::FocusLost)
        .tap(1.508, Key::Escape)
        .run(&sandbox, "play pulse --seed 0 --record @a.replay");
    let log = sandbox.ok("inputs a.replay");
    let rows: Vec<Vec<_>> =
        log.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows, [&["6", "1", "up"][..], &["30", "1", "-"], &["60", "end"]]);
}

#[test]
fn pauses_window_sizes_and_frame_rates_do_not_change_a_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("run pulse --rules 1 --record headless.replay");
    let paused = Script::until(23.0)
        .tap(4.0, Key::Escape)
        .tap(7.0, Key::Enter)
        .event(8.0, Event::FocusLost)
        .tap(9.0, Key::Escape);
    let wide_and_slow = Script { size: (301, 77), frame_s: |_| 0.083, ..Script::until(12.0) };
    for script in [paused, wide_and_slow] {
        script.run(&sandbox, "play pulse --seed 0 --record @a.replay --force");
        assert!(sandbox.read("a.replay") == sandbox.read("headless.replay"));
    }
}

#[test]
fn a_pause_is_silent_and_its_menu_keeps_a_setting() {
    let sandbox = Sandbox::new();
    let script = Script::until(6.0)
        .tap(5.008, Key::Escape)
        .taps(5.1, &[Key::Down, Key::Down, Key::Left, Key::Down, Key::Enter])
        .taps(5.2, &[Key::PageDown, Key::Up, Key::Up, Key::Enter]);
    assert_eq!(script.run(&sandbox, "play pulse").music_s, None);
    assert_eq!(
        sandbox.read("home/settings.toml"),
        b"version = 1\nvolume = 90\nreduce_flashing = true\n"
    );
    assert_eq!(sandbox.json("verify home/replays")["ticks"], 300);
}

/// The tick that `watch` has come to, found by taking over there.
fn watched_to(sandbox: &Sandbox, script: Script) -> u64 {
    let end_s = script.end_s;
    let size = (116, 86);
    Script { size, end_s: end_s + 0.1, ..script }
        .tap(end_s, Key::Char('t'))
        .run(sandbox, "watch @a.replay --record @b.replay --force");
    let branch = sandbox.json("verify b.replay");
    assert_eq!(
        branch["hash"],
        sandbox.json(&format!("run pulse --inputs a.replay --ticks {}", branch["ticks"]))["hash"]
    );
    branch["ticks"].as_u64().unwrap()
}

#[test]
fn watch_steps_both_ways_changes_speed_and_follows_a_drag() {
    let sandbox = Sandbox::new();
    sandbox.ok("run pulse --rules 1 --bot --ticks 1900 --record a.replay");
    let taps = |keys: &[Key]| Script::until(1.008).taps(0.0, keys);
    assert_eq!(watched_to(&sandbox, taps(&[])), 60);
    assert_eq!(watched_to(&sandbox, taps(&[Key::Up; 9])), 60 * 16);
    assert_eq!(watched_to(&sandbox, taps(&[Key::Down; 9])), 60 / 8);
    assert_eq!(watched_to(&sandbox, taps(&[Key::PageDown, Key::Left, Key::Left, Key::Right])), 299);

    let drag =
        taps(&[Key::Space]).event(0.1, Event::Pointer(100, 80)).event(0.1, Event::Down(Key::Click));
    let drag = drag
        .event(0.2, Event::Pointer(60, 20))
        .event(0.3, Event::Up(Key::Click))
        .event(0.4, Event::Pointer(20, 80));
    assert_eq!(watched_to(&sandbox, drag), 950);
}

#[test]
fn watch_plays_a_truncated_file_and_stops_at_damage() {
    let sandbox = Sandbox::new();
    sandbox.ok("run pulse --rules 1 --bot --ticks 300 --record a.replay");
    let whole = sandbox.read("a.replay");
    let at =
        whole.windows(4).enumerate().filter(|(_, kind)| kind == b"TICK").nth(4).unwrap().0 + 30;
    for file in [whole[..at].to_vec(), [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat()] {
        sandbox.write("a.replay", file);
        Script::until(4.0)
            .tap(3.0, Key::Char('t'))
            .run(&sandbox, "watch @a.replay --record @b.replay --force");
        assert_eq!(sandbox.json("verify b.replay")["ticks"], 120);
    }
}

#[test]
fn clicking_an_entity_outlines_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("run pulse --rules 1 --ticks 9 --record a.replay");
    let yellow_after_a_click = |x| {
        let script =
            Script { size: (1160, 860), ..Script::until(0.1) }.event(0.0, Event::Pointer(x, 390));
        let frame =
            script.tap(0.05, Key::Click).run(&sandbox, "watch @a.replay --tick 5").last_frame;
        frame.iter().filter(|&&pixel| pixel == 0xffcf5e).count()
    };
    assert!(yellow_after_a_click(390) > 20 && yellow_after_a_click(200) == 0);
}

#[test]
fn the_launcher_goes_on_past_a_damaged_file() {
    let sandbox = Sandbox::new();
    sandbox.write("home/replays/damaged.replay", "junk");
    Script::until(3.0)
        .taps(0.1, &[Key::Tab, Key::Tab, Key::Enter])
        .taps(0.3, &[Key::Escape, Key::Tab, Key::Tab, Key::Tab, Key::Tab])
        .taps(0.6, &[Key::Right, Key::Right])
        .tap(1.0, Key::Enter)
        .run(&sandbox, "");

    std::fs::remove_file(sandbox.path("home/replays/damaged.replay")).unwrap();
    let played = sandbox.json("verify home/replays --require difficulty=hard");
    assert!(played["verdict"] == "verified" && played["ticks"].as_u64().unwrap() > 100, "{played}");
}

#[test]
fn the_high_score_is_kept_as_the_replay_that_earned_it_and_a_branch_does_not_count() {
    let sandbox = Sandbox::new();
    let best_after = |seconds: f64| {
        Script::until(seconds).run(&sandbox, "play pulse --record @a.replay --force");
        sandbox.json("verify home/best")["score"].as_u64().unwrap()
    };
    let scores = [4.5, 6.5, 4.5].map(best_after);
    assert!(0 < scores[0] && scores[0] < scores[1] && scores[1] == scores[2], "{scores:?}");

    sandbox.ok("run pulse --rules 1 --bot --ticks 1900 --record a.replay --force");
    Script::until(1.0).tap(0.1, Key::Char('t')).run(&sandbox, "watch @a.replay --tick 1800");
    assert_eq!(sandbox.json("verify home/best")["score"], scores[1]);
}
