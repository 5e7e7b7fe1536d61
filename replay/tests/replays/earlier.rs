//! A game's second version is a type of its own, which hands the first's runs and files to the first's type.

use dacapo_replay::{Verdict, VerifyOptions, verify};
use dacapo_sim::*;

const LAPS: GameOption = GameOption::new("laps", OptionKind::Whole(1, 9), "3", "how far");
const WIND: GameOption = GameOption::new("wind", OptionKind::Whole(0, 9), "0", "how hard").since(2);

tuning! {
    struct Track {
        /// Units a tick.
        speed: 3 in 1..=9,
    }
}

tuning! {
    struct Course {
        /// Units a tick.
        speed: 5 in 1..=9,
        /// How steep it is.
        slope: 1 in 0..=9,
    }
}

#[derive(State)]
struct Race(i32);

#[derive(State)]
struct Race2(Vec2);

impl Game for Race {
    const ABOUT: About = About::new("race", 100, 100).options(&[LAPS]);
    type Content = Track;

    fn start(_: &Track, _: &Setup) -> Self {
        Self(0)
    }

    fn systems(&self) -> &'static [System<Self>] {
        &[System { name: "run", run: |race, step| race.0 += step.content.speed }]
    }

    fn draw(&self, _: &Track, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    tuned!();
}

impl Game for Race2 {
    const ABOUT: About =
        About::new("race", 100, 100).rules(2, 2).rules_unnamed(1).options(&[LAPS, WIND]);
    const EARLIER: Option<&'static AnyGame> = Some(&AnyGame::of::<Race>());
    type Content = Course;

    fn start(_: &Course, _: &Setup) -> Self {
        Self(Vec2::ZERO)
    }

    fn systems(&self) -> &'static [System<Self>] {
        &[System {
            name: "run",
            run: |race, step| race.0 += vec2(step.content.speed, step.content.slope),
        }]
    }

    fn draw(&self, _: &Course, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    tuned!();
}

const FIRST: AnyGame = AnyGame::of::<Race>();
const BOTH: AnyGame = AnyGame::of::<Race2>();

fn setup(rules: u16) -> Setup {
    Setup::new(BOTH.about()).with_rules(BOTH.about(), rules)
}

fn replay(mut run: Box<dyn Run>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut recorder = dacapo_replay::Recorder::new(&mut file, &*run);
    (0..50).for_each(|_| recorder.step(&mut *run, &Default::default()).unwrap());
    recorder.finish().unwrap();
    file
}

#[test]
fn the_old_rules_give_the_very_replay_that_the_old_build_gave_and_both_verify() {
    let old = replay(FIRST.start(Setup::new(FIRST.about())).unwrap());
    let new = replay(BOTH.start(setup(2)).unwrap());
    assert_eq!(replay(BOTH.start(setup(1)).unwrap()), old);
    let verdict = |file: &[u8], game| verify(file, &[game], &VerifyOptions::default()).verdict();
    assert_eq!([verdict(&old, BOTH), verdict(&new, BOTH)], [Verdict::Verified; 2]);
    assert_eq!(verdict(&new, FIRST), Verdict::Unsupported);
}

#[test]
fn rules_that_neither_type_has_are_refused_with_all_that_there_are() {
    for rules in [0, 3] {
        let error = BOTH.start(setup(rules)).err().unwrap();
        assert_eq!(error.to_string(), format!("this build has rules versions 1 to 2, not {rules}"));
    }
}

#[test]
fn a_file_keeps_the_rules_that_it_names_or_else_the_first_unless_the_setup_needs_others() {
    let rules_for =
        |file: &str, setup| BOTH.setup_for_file(&Source::new("a", file.as_bytes()), setup).rules();
    let files =
        ["speed 4", "# Mine\n\nRULES 2 # new\nspeed 4", "rules 1\nspeed 4", "speed 4\nrules 2"];
    assert_eq!(files.map(|file| rules_for(file, setup(2))), [1, 2, 1, 1]);
    assert_eq!(rules_for("speed 4", setup(2).with_option(BOTH.about(), "wind", "5").unwrap()), 2);
    assert_eq!(rules_for("rules 2\nspeed 4", setup(1)), 1);
}

#[test]
fn written_content_names_its_rules_and_reads_back() {
    let run = BOTH.start(setup(2)).unwrap();
    let text = run.write_content().unwrap().text;
    let mut source = Source::new("a", text.as_bytes());
    assert_eq!(source.named_rules(), Some(2));
    assert_eq!(
        BOTH.start_file(&mut source, setup(2)).unwrap().content_bytes(),
        run.content_bytes()
    );
    assert!(BOTH.start(setup(1)).unwrap().write_content().unwrap().text.starts_with("speed"));
}
