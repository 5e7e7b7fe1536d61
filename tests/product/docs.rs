//! The manual says what the code does.

use crate::sandbox::Sandbox;

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn the_tutorial_quotes_the_examples_and_the_clippy_settings_are_the_games_own() {
    let examples =
        [include_str!("../../examples/catch.rs"), include_str!("../../examples/flap.rs")].concat();
    let quotes: Vec<_> = blocks(include_str!("../../docs/tutorial.md"), "rust\n").collect();
    assert!(quotes.len() > 8);
    quotes.iter().for_each(|quote| assert!(examples.contains(quote), "{quote}"));

    let settings = blocks(include_str!("../../docs/determinism.md"), "toml\n").next().unwrap();
    assert!(include_str!("../../games/clippy.toml").ends_with(settings));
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
