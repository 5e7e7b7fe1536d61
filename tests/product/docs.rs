//! The manual says what the code does.

use crate::sandbox::{Sandbox, checkout};

/// A file of the checkout, with plain line ends whatever it has.
fn page(name: &str) -> String {
    dacapo::text::decode(&std::fs::read(checkout(name)).unwrap())
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn the_guides_quote_the_examples() {
    let examples =
        ["catch", "flap", "coins", "fireworks", "slimes/main", "slimes/rules", "slimes/sounds"];
    let examples = examples.map(|name| page(&format!("examples/{name}.rs"))).concat();
    for guide in ["tutorial", "input", "entities", "collision", "sound"] {
        let guide = page(&format!("docs/{guide}.md"));
        let quotes: Vec<_> = blocks(&guide, "rust\n").collect();
        assert!(quotes.len() > 3);
        quotes.iter().for_each(|quote| assert!(examples.contains(quote), "{quote}"));
    }
}

#[test]
fn every_link_leads_to_a_file_and_to_a_heading_that_it_has() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|sign: char| sign != '-' && !sign.is_alphanumeric(), "")
    };
    let guides = std::fs::read_dir(checkout("docs")).unwrap().map(|entry| entry.unwrap().path());
    for path in guides.filter(|path| path.is_file()).chain([checkout("README.md")]) {
        let text = std::fs::read_to_string(&path).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let is_there = target.exists() && (heading.is_empty() || has_heading());
            assert!(is_there, "{}: {link}", path.display());
        }
    }
}

#[test]
fn the_clippy_settings_are_the_games_own() {
    let determinism = page("docs/determinism.md");
    assert!(page("games/clippy.toml").ends_with(blocks(&determinism, "toml\n").next().unwrap()));
}

#[test]
fn the_leaderboard_command_takes_a_solo_win_and_no_other() {
    let sandbox = Sandbox::new();
    let replays = page("docs/replays.md");
    sandbox.write("a.chart", "midi afterglow.mid\nend 1\n0 well pull=0");
    sandbox.write("uploads/empty", "");
    let hash = sandbox.json("check pulse a.chart")["content_hash"].as_str().unwrap().to_owned();
    let command =
        replays.split("\n\n").find_map(|block| block.strip_prefix("    dacapo verify uploads"));
    let command =
        format!("verify uploads{}", command.unwrap().replace('\\', "").replace("HASH", &hash));
    let codes = [1, 4].map(|players| {
        sandbox.ok(&format!(
            "run pulse a.chart --players {players} --record uploads/a.replay --force"
        ));
        sandbox.call(&command).code
    });
    assert_eq!(codes, [0, 7]);
}

#[test]
fn help_has_examples_and_ranges_a_slip_gets_a_suggestion_and_shells_get_completions() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("run --help");
    assert!(help.contains("dacapo run pulse --bot") && help.contains("a whole number from 0 to 5"));
    assert!(
        sandbox
            .call("run pulse --set dificulty=hard")
            .err
            .ends_with("Did you mean `difficulty`?\n")
    );
    assert!(
        sandbox.call("run pulse --set difficulty=hrad").err.ends_with("Did you mean `hard`?\n")
    );
    assert!(sandbox.ok("completions bash").contains("--sync-test"));
}
