//! Games that have two versions of their rules, as a player with old files and old scores meets them.

use std::path::Path;

use dacapo::media::Key;
use dacapo::shell::{PlayRequest, ScreenKind, Storage};
use dacapo::{AnyGame, Setup};

use crate::host::Host;
use crate::sandbox::{Sandbox, checkout};

const PULSE: AnyGame = dacapo_pulse::GAME;
const ORBIT: AnyGame = dacapo_orbit::GAME;

#[test]
fn a_chart_is_played_by_the_rules_that_it_was_written_for_unless_others_are_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("old.chart", "midi afterglow.mid\n0 wave");
    sandbox.write("new.chart", "rules 2\nmidi afterglow.mid\n0 beam");
    sandbox.write("unnamed.log", "9 end");
    let rules = |flags: &str| {
        sandbox.json(&format!("run pulse {flags} --ticks 9"))["setup"]["rules"].take()
    };
    for flags in ["old.chart", "afterglow --rules 1", "first-steps --inputs unnamed.log"] {
        assert_eq!(rules(flags), 1, "{flags}");
    }
    for flags in [
        "new.chart",
        "afterglow",
        "old.chart --rules 2",
        "old.chart --set mode=casual",
        "new.chart --inputs unnamed.log",
    ] {
        assert_eq!(rules(flags), 2, "{flags}");
    }
}

#[test]
fn a_file_that_forgets_to_name_its_rules_or_names_unknown_ones_is_told_so() {
    let sandbox = Sandbox::new();
    sandbox.write("a.chart", "midi afterglow.mid\n0 beam");
    sandbox.write("b.chart", "rules 3\nmidi afterglow.mid");
    let [forgetful, newer] =
        ["a", "b"].map(|name| sandbox.call(&format!("check pulse {name}.chart")).err);
    assert!(
        forgetful.contains("a.chart:2:3") && forgetful.contains("the row `rules 2`"),
        "{forgetful}"
    );
    sandbox.write("a.chart", "midi afterglow.mid\n0 wave gap=999");
    assert!(!sandbox.call("check pulse a.chart").err.contains("rules"));
    assert!(newer.contains("b.chart: this build has rules versions 1 to 2, not 3"), "{newer}");
}

#[test]
fn a_best_score_of_the_release_stays_on_show_as_one_of_rules_1() {
    let mut host = Host::new();
    for entry in std::fs::read_dir(checkout("tests/released/home/best")).unwrap() {
        let path = entry.unwrap().path();
        if let Ok(bytes) = std::fs::read(&path) {
            host.storage.write(&Path::new("best").join(path.file_name().unwrap()), &bytes).unwrap();
        }
    }
    host.app.open_launcher("dacapo", &[PULSE]);
    host.taps(&[Key::Tab, Key::Down]);
    host.until(|host| host.words().contains("No best score yet  ·  Best under rules 1: "));
    host.taps(&[Key::Tab, Key::Tab]);
    host.until(|host| host.words().contains("rules 1"));
}

/// Plays the first level of `orbit` as its bot does, and returns how many items each frame had.
fn race(host: &mut Host) -> Vec<usize> {
    let setup = Setup::new(ORBIT.about()).with_option(ORBIT.about(), "level", "1").unwrap();
    let mut watched = ORBIT.start(setup.clone()).unwrap();
    let mut bot = watched.bot(0).unwrap();
    host.app.play(PlayRequest::new(ORBIT).setup(setup).seed(0));
    host.until_screen(ScreenKind::Play);
    host.frames(1);
    let mut held = dacapo::Buttons::NONE;
    let mut items = Vec::new();
    while watched.feat().is_none() {
        let wanted = bot.play(&*watched, &[]).buttons;
        crate::pad_games::hold::<dacapo_orbit::Orbit2>(host, held, wanted);
        held = wanted;
        host.frames(1);
        watched.step(&[held.into()]);
        items.push(host.app.picture().items().len());
    }
    host.close();
    items
}

#[test]
fn the_quickest_run_of_a_level_is_kept_and_comes_back_as_a_ghost() {
    let mut host = Host::new();
    let alone = race(&mut host);
    let folder = host.files("best").into_iter().find(|it| it.extension().is_none()).unwrap();
    let files = host.storage.list(&folder).unwrap();
    let ghost = files.iter().find(|it| it.extension().is_some_and(|it| it == "ghost")).unwrap();

    let mut host = host.restarted();
    let haunted = race(&mut host);
    host.storage.write(ghost, b"damaged").unwrap();
    let unhaunted = race(&mut host.restarted());
    let middle = alone.len() / 2;
    assert!(haunted[middle] > unhaunted[middle], "{} and {}", haunted[middle], unhaunted[middle]);
}
