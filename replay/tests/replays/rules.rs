//! A game's second version changes its logic, its state and its content, and still plays the first's files.

use std::io::Cursor;

use dacapo_replay::{Driver, Playback, RandomInput, Recorder, Verdict, VerifyOptions, verify};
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
    const ABOUT: About = About::new("runner", 100, 100).rules(1, 2).options(&[WIND]);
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
    let (mut run, mut random) =
        (game.start(Setup::new(game.about())).unwrap(), RandomInput::new(1));
    let (mut file, mut hashes) = (Vec::new(), vec![run.hash()]);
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
