//! Shared keyboards, and keys of the user's choosing.

use dacapo::media::{Event, Key};

use crate::fake::Script;
use crate::sandbox::Sandbox;

/// The rows of the log in which something is held, without their ticks.
fn held(sandbox: &Sandbox, script: Script, flags: &str) -> Vec<String> {
    script.run(sandbox, &format!("play pulse {flags} --record @a.replay --force"));
    let log = sandbox.ok("inputs a.replay");
    let rows = log
        .lines()
        .filter(|row| row.starts_with(char::is_numeric))
        .map(|row| row.split_whitespace().skip(1).collect::<Vec<_>>().join(" "));
    rows.filter(|row| !row.ends_with('-') && row != "end").collect()
}

#[test]
fn two_players_share_a_keyboard() {
    let script = Script::until(1.0)
        .event(0.1, Event::Down(Key::Char('w')))
        .tap(0.3, Key::Left)
        .tap(0.5, Key::Char('m'));
    assert_eq!(held(&Sandbox::new(), script, "--players 2"), ["1 up", "2 left", "2 a"]);
}

#[test]
fn a_chosen_key_takes_the_place_of_a_default_and_a_mistake_is_named_with_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "[keys.alone]\na = ['j', 'W']\n[keys.player2]\nb = 'Tab'");
    let script = || {
        let keys = [Key::Space, Key::Char('j'), Key::Char('w'), Key::Up, Key::Tab];
        (1..)
            .zip(keys)
            .fold(Script::until(1.0), |script, (at, key)| script.tap(f64::from(at) / 10.0, key))
    };
    assert_eq!(held(&sandbox, script(), ""), ["1 a", "1 a", "1 up"]);
    assert_eq!(held(&sandbox, script(), "--players 2"), ["1 a", "1 up", "2 up", "2 b"]);

    let mistakes = [
        "[keys.alone]\n\njump = 'J'",
        "[keys.alone]\na = ['J', 'Escape']",
        "[keys.player1]\na = 'J'\n[keys.player2]\nb = 'j'",
        "[keys.player5]\na = 'J'",
        "keys = 3",
    ];
    insta::assert_snapshot!(
        mistakes
            .map(|text| {
                sandbox.write("home/settings.toml", text);
                sandbox.call("play pulse").err
            })
            .concat()
    );
}
