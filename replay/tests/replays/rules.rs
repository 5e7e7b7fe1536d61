//! A game's second version changes its logic, its state and its content, and still plays the first's files.

use std::io::Cursor;

use dacapo_replay::{
    Driver, InputLog, Playback, RandomInput, Recorder, Verdict, VerifyOptions, verify,
};
use dacapo_sim::*;

mod first {
    use dacapo_sim::*;

    #[derive(State)]
    pub struct Runner {
        place: Fx,
        steps: u32,
    }

    #[derive(State)]
    pub struct Track {
        speed: Fx,
    }

    impl Default for Track {
        fn default() -> Self {
            Self { speed: fx(3) }
        }
    }

    fn run(runner: &mut Runner, step: &mut Step<Runner>) {
        runner.place += step.input(0).direction().x * step.content.speed;
        runner.steps += 1;
    }

    impl Game for Runner {
        const ABOUT: About = About::new("runner", 100, 100);
        type Content = Track;

        fn start(_: &Track, _: &Setup) -> Self {
            Self { place: Fx::ZERO, steps: 0 }
        }

        fn systems(&self) -> &'static [System<Self>] {
            systems![run]
        }

        fn draw(&self, _: &Track, _: &View, _: &mut Picture) {}

        fn outcome(&self) -> Outcome {
            Outcome::default()
        }
    }
}

/// With `KEEPS_OLD_RULES` false, it has forgotten to branch.
#[derive(State)]
struct Runner<const KEEPS_OLD_RULES: bool> {
    place: Fx,
    #[state(since = 2)]
    velocity: Fx,
    steps: u32,
}

#[derive(State)]
struct Track {
    #[state(since = 2)]
    grip: Fx,
    speed: Fx,
}

const WIND: GameOption = GameOption::new("wind", OptionKind::Whole(0, 9), "1", "a push").since(2);

impl Default for Track {
    fn default() -> Self {
        Self { grip: Fx::lit("0.2"), speed: fx(5) }
    }
}

fn run<const K: bool>(runner: &mut Runner<K>, step: &mut Step<Runner<K>>) {
    let wanted = step.input(0).direction().x * step.content.speed;
    if K && step.setup.rules() < 2 {
        runner.place += wanted;
    } else {
        runner.velocity = runner.velocity.lerp(wanted, step.content.grip);
        runner.place += runner.velocity + step.setup.number(&WIND);
    }
    runner.steps += 1;
}

impl<const K: bool> Game for Runner<K> {
    const ABOUT: About =
        About::new("runner", 100, 100).rules(1, 2).rules_unnamed(1).options(&[WIND]);
    type Content = Track;

    fn start(_: &Track, _: &Setup) -> Self {
        Self { place: Fx::ZERO, velocity: Fx::ZERO, steps: 0 }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![run]
    }

    fn draw(&self, _: &Track, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

const FIRST: AnyGame = AnyGame::of::<first::Runner>();
const SECOND: AnyGame = AnyGame::of::<Runner<true>>();

/// The file, and the hash at each tick.
fn record(game: AnyGame) -> (Vec<u8>, Vec<u64>) {
    let mut run = game.start(Setup::new(game.about())).unwrap();
    let mut random = RandomInput::new(1);
    let mut file = Vec::new();
    let mut hashes = vec![run.hash()];
    let mut recorder = Recorder::new(&mut file, &*run);
    for _ in 0..2000 {
        let turn = random.turn(&*run).unwrap().unwrap();
        recorder.step(&mut *run, &turn).unwrap();
        hashes.push(run.hash());
    }
    recorder.finish().unwrap();
    (file, hashes)
}

fn verdict(file: &[u8], game: AnyGame) -> Verdict {
    let mut options = VerifyOptions::default();
    options.sync_test = true;
    verify(file, &[game], &options).verdict()
}

#[test]
fn the_second_version_verifies_and_seeks_the_firsts_file() {
    let (file, hashes) = record(FIRST);
    assert_eq!(verdict(&file, SECOND), Verdict::Verified);
    let mut playback = Playback::open(Cursor::new(file), &[SECOND]).unwrap();
    for tick in [1900, 5, 1200, 601, 2000, 0] {
        playback.seek(Tick(tick)).unwrap();
        assert_eq!(playback.run().hash(), hashes[tick as usize]);
    }
}

#[test]
fn its_own_file_is_beyond_the_first_and_a_forgotten_branch_is_caught() {
    let (old, new) = (record(FIRST), record(SECOND));
    assert_eq!(
        [SECOND, FIRST].map(|game| verdict(&new.0, game)),
        [Verdict::Verified, Verdict::Unsupported]
    );
    assert_ne!(old.1.last(), new.1.last());
    assert_eq!(verdict(&old.0, AnyGame::of::<Runner<false>>()), Verdict::Diverged);
}

#[test]
fn a_log_names_its_rules_and_one_that_does_not_has_those_that_the_game_names() {
    let game = SECOND.about();
    let read = |text: &str, game| InputLog::parse(text.as_bytes(), game, None).map(|it| it.1);
    let newest = Setup::new(game);
    assert_eq!(read(&InputLog::new(Some(game), &newest).to_string(), game).unwrap(), newest);
    assert_eq!(read("9 end", game).unwrap(), newest.clone().with_rules(game, 1));
    assert_eq!(read("setup wind=1\nsetup rules=2", game).unwrap(), newest);
    assert!(read("setup wind=1", game).unwrap_err()[0].message.contains("no option `wind`"));

    let mut silent = *game;
    silent.rules_unnamed = None;
    assert_eq!(read("9 end", &silent).unwrap(), newest);
}

/// A game whose content is a tuning.
#[derive(State)]
struct Tuned<T, const RULES: u16>(T);

tuning! {
    struct OldNumbers {
        /// Units a second.
        speed: 3 in 1..=9,
    }
}

tuning! {
    struct NewNumbers {
        /// Units a second.
        speed: 3 in 1..=9,
        /// How much is lost,
        /// each tick.
        #[state(since = 2)]
        drag: Fx = -0.25 in -0.5..=0.9,
        #[state(since = 2)]
        /// At the start.
        lives: 3 in 1..=9,
        ;
        /// Anything.
        #[state(since = 2)]
        bias: Fx = Fx::HALF,
    }
}

impl<T: State + tuning::Tuning + Send + Sync + 'static, const RULES: u16> Game for Tuned<T, RULES> {
    const ABOUT: About = About::new("tuned", 100, 100).rules(1, RULES);
    type Content = T;

    fn start(tuning: &T, _: &Setup) -> Self {
        Self(tuning.clone())
    }

    fn systems(&self) -> &'static [System<Self>] {
        &[]
    }

    fn draw(&self, _: &T, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    tuned!();
}

#[test]
fn a_tuning_gains_numbers_under_new_rules_and_without_them_is_told_to() {
    let (file, _) = record(AnyGame::of::<Tuned<OldNumbers, 1>>());
    assert_eq!(verdict(&file, AnyGame::of::<Tuned<NewNumbers, 2>>()), Verdict::Verified);

    tuning! {
        struct Careless {
            /// Units a second.
            speed: 3 in 1..=9,
            /// At the start.
            lives: 3 in 1..=9,
        }
    }
    let report = verify(&file[..], &[AnyGame::of::<Tuned<Careless, 1>>()], &Default::default());
    assert!(report.fault.unwrap().to_string().contains("without a new rules version"));
}

#[test]
fn decimals_are_read_and_written_and_older_rules_play_without_what_they_lack() {
    let game = AnyGame::of::<Tuned<NewNumbers, 2>>();
    let played = |text: &str, rules| {
        let mut source = Source::new("a", text.as_bytes());
        let setup = Setup::new(game.about());
        let run = game.start_file(&mut source, setup.with_rules(game.about(), rules));
        run.map(|run| (run.write_content().unwrap().text, source.warnings().join("")))
    };
    let (text, warnings) = played("drag 0.125\nbias -7.5", 2).unwrap();
    assert!(text.contains("0.125   # How much is lost, each tick. From -0.5 to 0.9.\n"), "{text}");
    assert_eq!(played(&text, 2).unwrap(), (text.clone(), warnings));
    assert!(played("drag 1", 2).unwrap_err().to_string().contains("from -0.5 to 0.9"));

    let (old, warnings) = played(&text, 1).unwrap();
    assert!(old.contains("-0.25") && warnings == "rules 1 do not have all that it sets", "{old}");
}
