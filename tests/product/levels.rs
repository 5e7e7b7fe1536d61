//! The text files of `orbit`, as a level's maker meets them.

use dacapo::media::Key;
use insta::assert_snapshot;

use crate::fake::Script;
use crate::sandbox::Sandbox;

const ROWS: &str = "\
PLAYER  player.png           0  0  64    64    20   0      0      1    explosion
PLANET  planets/moon.png     0  0  1000  1000  300  700    1300   800  1
STAR    animations/Star.png  0  0  32    32    15   133.3  22.55  star
";
const PORTAL: &str = "PORTAL portal.png 0 0 256 256 80 0 0\n";

#[test]
fn three_rows_play_as_they_stand_and_the_player_falls_to_the_moon() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", ROWS);
    let said = sandbox.call("run orbit a.txt --ticks 600 --record a.replay");
    assert_eq!(said.err, "warning: a.txt: the level has no PORTAL, so it cannot be won\n");
    let state = &sandbox.json("state a.replay")["state"];
    assert_eq!([&state["attempt"]["hero"]["ground"], &state["deaths"]], ["0", "0"]);
    let facts = sandbox.json("check orbit a.txt");
    assert_eq!([&facts["planets"], &facts["stars"]], [1, 1]);
}

#[test]
fn a_level_as_windows_saves_it_is_the_same_level() {
    let sandbox = Sandbox::new();
    let typed = format!(
        "\u{feff}{}",
        ROWS.replace('/', "\\").replace('\n', "\r\n").replace("STAR", "Star")
    );
    let utf16: Vec<_> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let hashes = [ROWS.as_bytes(), typed.as_bytes(), &utf16].map(|bytes| {
        sandbox.write("a.txt", bytes);
        sandbox.json("check orbit a.txt")["content_hash"].take()
    });
    assert!(hashes[0].is_string() && hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn mistakes_are_named_all_at_once_and_what_is_missing_is_a_warning() {
    let sandbox = Sandbox::new();
    let mistakes = "PLANIT planets/moon.png 0 0 9 9 9 0 0 1 1\nPLANET planets/moon.png 0 0 9 9 300 0 0 800\n\
        STAR portal.png 0 0 9 9 -5 0 0\nPLAYER player.png 0 0 64 64 20 0 0 1\nSTAR portal.png 9 0 256 9 9 0 0\n\
        STAR portal.png 0 0 9 9 9 0 0 7\nSTAR bad.level 0 0 9 9 9 0 0\n";
    sandbox.write("bad.level", format!("{ROWS}{mistakes}"));
    sandbox.write("odd.level", format!("{ROWS}{PORTAL}BUG wasp.png 0 0 9 9 9 900 0 flap\n"));
    sandbox.write("long.level", "HINT a\n".repeat(5001));
    sandbox.write("large.level", vec![b'#'; (1 << 20) + 1]);
    sandbox.write("empty.level", "");
    sandbox.write(
        "a.menu",
        "LEVEL portal.png 0 0 9 9 9 0 0 odd.level\nLEVEL portal.png 0 0 9 9 9 0 0 empty.level",
    );
    let files =
        ["bad.level", "odd.level --prove", "long.level", "large.level", "empty.level", "a.menu"];
    let lines = files.map(|file| format!("check orbit {file}"));
    assert_snapshot!(sandbox.transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn a_users_menu_leads_through_its_levels_with_their_own_assets() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/own.list", "ANIMATION spin portal.png 0 0 128 128 2 9");
    sandbox.write(
        "pack/one/a.level",
        format!("ASSETS own.list\n{ROWS}{}", PORTAL.replace('\n', " spin")),
    );
    sandbox.write("pack/a.menu", "LEVEL portal.png 0 0 9 9 50 300 300 one\\a.level\n".repeat(2));
    let said = sandbox.call("check orbit pack/a.menu --prove");
    assert!(
        said.code == 0 && said.err.is_empty() && said.out.contains("levels          2"),
        "{said:?}"
    );
}

#[test]
fn saving_a_level_begins_a_new_recording_unless_it_has_a_mistake() {
    let sandbox = Sandbox::new();
    let mut script = Script::until(3.0);
    sandbox.write("a.txt", ROWS);
    script.saves.extend(
        [(0.5, "PLAYER".into()), (2.0, format!("{ROWS}{PORTAL}"))]
            .map(|(at_s, text)| (at_s, sandbox.path("a.txt"), text)),
    );
    script.run(&sandbox, "play orbit @a.txt --record @a.replay");
    let [first, second] = ["verify a.replay", "verify a-2.replay"].map(|line| sandbox.json(line));
    assert!(first["ticks"].as_u64() > Some(120) && first["content_hash"] != second["content_hash"]);
    assert_eq!(second["content_hash"], sandbox.json("check orbit a.txt")["content_hash"]);
}

#[test]
fn each_levels_best_score_and_best_time_are_kept_with_their_replays() {
    let sandbox = Sandbox::new();
    let star = "STAR portal.png 0 0 9 9 5 30 55\n";
    sandbox.write("a.txt", format!("{ROWS}{PORTAL}{star}"));
    for enter_s in [0.208, 2.008, 0.108, 1.008] {
        Script::until(2.5).tap(enter_s, Key::Enter).run(&sandbox, "play orbit @a.txt");
    }
    let kept = sandbox.ok("verify home/best");
    let names =
        kept.lines().filter_map(|line| line.split_once("level-1-")?.1.split_once(".replay"));
    assert_eq!(names.map(|it| it.0).collect::<Vec<_>>(), ["score-100", "ticks-7"]);
}
