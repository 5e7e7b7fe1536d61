//! `cargo dacapo new`. The game that it makes is the example `template`, and `.ci/install` builds one.

use std::fs;
use std::path::Path;
use std::process::Command;

use toml_edit::DocumentMut;

/// Its exit code and its error.
fn new(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dacapo"));
    let output =
        command.current_dir(folder).args(["dacapo", "new"]).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_new_game_has_its_name_this_engine_and_the_games_lints() {
    let scratch = tempfile::tempdir().unwrap();
    assert_eq!(new(scratch.path(), &["my games/moon-hop"]), (Some(0), String::new()));
    let read =
        |name| fs::read_to_string(scratch.path().join("my games/moon-hop").join(name)).unwrap();
    let manifest: DocumentMut = read("Cargo.toml").parse().unwrap();
    assert_eq!(manifest["package"]["name"].as_str(), Some("moon-hop"));
    let engine = Path::new(manifest["dependencies"]["dacapo"]["path"].as_str().unwrap());
    let lints = fs::read_to_string(engine.join("games/clippy.toml")).unwrap();
    assert!(read("clippy.toml").lines().skip(1).eq(lints.lines().skip(1)));
}

#[test]
fn the_tutorial_optimises_the_same_crates_as_a_new_game() {
    let tutorial = include_str!("../../docs/tutorial.md").split("```toml").nth(1).unwrap();
    let manifests =
        [tutorial.split("```").next().unwrap(), include_str!("../template/manifest.toml")];
    let [tutorial, template] = manifests
        .map(|text| text.parse::<DocumentMut>().unwrap()["profile"]["dev"]["package"].to_string());
    assert_eq!(tutorial, template);
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    let scratch = tempfile::tempdir().unwrap();
    fs::create_dir(scratch.path().join("mine")).unwrap();
    fs::write(scratch.path().join("mine/README.md"), "mine").unwrap();
    for (arguments, cause) in [
        (&["mine"][..], "has files in it already"),
        (&["mine/README.md/game"], "cannot be written"),
        (&["2048"], "begins with a letter"),
        (&["a\x1b[31m"], r"a\u{1b}[31m"),
        (&["dacapo"], "is taken"),
        (&["game", "--engine", "mine"], "is not a checkout of Dacapo"),
    ] {
        let (code, error) = new(scratch.path(), arguments);
        assert!(code == Some(2) && error.contains(cause), "{arguments:?}: {error}");
    }
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(scratch.path().join("mine/README.md")).unwrap(), "mine");
}
