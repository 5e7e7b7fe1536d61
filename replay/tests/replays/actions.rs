//! Named actions in replays, logs, bots, random play and `shrink`.

use std::io::Cursor;
use std::ops::ControlFlow;

use dacapo_replay::{
    Bots, Driver, InputLog, Playback, RandomInput, Recorder, Report, Verdict, VerifyOptions,
    shrink_full, verify,
};
use dacapo_sim::AnyGame;
use dacapo_sim::prelude::*;

use crate::spec::File;

const AIM: Action = Action::stick("aim").since(2);
const FIRE: Action = Action::button("fire").since(2);
const GAS: Action = Action::trigger("gas").since(2);
const GAME: AnyGame = AnyGame::of::<Turret>();

/// It had no actions under its first rules. With `TRAPS`, it crashes on a shot straight up.
#[derive(State, Default)]
struct Turret<const TRAPS: bool = false> {
    aimed: Vec2,
    gas: Fx,
    shots: u64,
    releases: u64,
}

fn turn<const TRAPS: bool>(turret: &mut Turret<TRAPS>, step: &mut Step<Turret<TRAPS>>) {
    for player in 0..2 {
        let aim = step.action(player, &AIM).direction();
        turret.aimed += aim;
        turret.gas += step.action(player, &GAS).amount();
        if step.action_pressed(player, &FIRE) {
            assert!(!TRAPS || aim.y > -Fx::HALF, "the roof has come down");
            turret.shots += 1;
        }
        turret.releases += u64::from(step.action_released(player, &FIRE));
    }
}

impl<const TRAPS: bool> Game for Turret<TRAPS> {
    const ABOUT: About =
        About::new("turret", 100, 100).players(2).rules(1, 2).actions(&[AIM, FIRE, GAS]);
    type Content = ();

    fn start(_: &(), _: &Setup) -> Self {
        Self::default()
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![turn]
    }

    fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::new(Status::Playing, [self.shots])
    }

    fn bot(_: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Gunner))
    }
}

struct Gunner;

impl<G: Game> Bot<G> for Gunner {
    fn play(&mut self, _: &Simulation<G>, _: &[Input]) -> Input {
        Input::IDLE
    }

    fn actions(&mut self, run: &Simulation<G>) -> Actions {
        Actions::of::<G>(run.tick().0.is_multiple_of(10).then_some((FIRE, ActionValue::FULL)))
    }
}

fn setup() -> Setup {
    Setup::new(GAME.about()).with_players(2)
}

fn record(setup: Setup, driver: &mut dyn Driver, ticks: u32) -> (Vec<u8>, Box<dyn Run>) {
    let mut run = GAME.start(setup).unwrap();
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file, &*run);
    for _ in 0..ticks {
        let turn = driver.full_turn(&*run).unwrap().unwrap();
        recorder.step_full(&mut *run, &turn).unwrap();
    }
    recorder.finish().unwrap();
    (file, run)
}

fn check(file: &[u8]) -> Report {
    verify(file, &[GAME], &VerifyOptions::default())
}

#[test]
fn random_play_uses_them_and_its_replay_is_in_format_2_verifies_and_seeks() {
    let (file, run) = record(setup(), &mut RandomInput::new(1), 1500);
    let turret = run.downcast::<Turret>().unwrap().state();
    assert!(turret.shots > 10 && turret.gas > fx(10) && turret.aimed != Vec2::ZERO);
    // Either player may still be holding the button.
    assert!((turret.shots - 2..=turret.shots).contains(&turret.releases));
    assert_eq!((File::read(&file).version, check(&file).verdict()), (2, Verdict::Verified));

    let mut playback = Playback::open(Cursor::new(file), &[GAME]).unwrap();
    for tick in [1500, 733, 15] {
        playback.seek(Tick(tick)).unwrap();
        assert_eq!(playback.run().hash(), record(setup(), &mut RandomInput::new(1), tick).1.hash());
    }
}

#[test]
fn under_rules_that_have_none_a_replay_stays_in_format_1() {
    let (file, run) = record(setup().with_rules(GAME.about(), 1), &mut RandomInput::new(1), 300);
    assert_eq!((File::read(&file).version, check(&file).verdict()), (1, Verdict::Verified));
    assert_eq!(run.outcome().score(), 0);
}

#[test]
fn a_replay_that_names_other_actions_is_unsupported() {
    let mut file = File::read(&record(setup(), &mut RandomInput::new(1), 30).0);
    let head = file.payload(b"HEAD", 0);
    let at = head.windows(3).position(|name| name == b"gas").unwrap();
    head[at] = b'h';
    assert_eq!(check(&file.write()).verdict(), Verdict::Unsupported);
}

#[test]
fn a_bot_presses_them() {
    let mut bots = Bots::new(&*GAME.start(setup()).unwrap()).unwrap();
    assert_eq!(record(setup(), &mut bots, 100).1.outcome().score(), 20);
}

#[test]
fn a_log_reads_and_writes_them_and_names_each_mistake() {
    let text = "setup players=2\n0 1 AIM=127,0 gas=127\n3 2 fire up\n5 1 -\n9 end";
    let (log, setup) = InputLog::parse(text.as_bytes(), GAME.about(), None).unwrap();
    let (again, _) = InputLog::parse(log.to_string().as_bytes(), GAME.about(), None).unwrap();
    let run = record(setup, &mut again.into_iter(), 9).1;
    let turret = run.downcast::<Turret>().unwrap().state();
    assert_eq!((turret.aimed, turret.gas, turret.shots), (vec2(5, 0), fx(5), 1));

    let mistakes = b"0 1 aim\n1 1 aim=5\n2 1 fire=1\n3 1 gas=-1\n4 1 fier\n5 1 gas=1 gas=2";
    let mistakes = InputLog::parse(mistakes, GAME.about(), None).unwrap_err();
    insta::assert_snapshot!(
        mistakes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn shrink_keeps_only_the_actions_that_a_crash_needs() {
    let model = AnyGame::of::<Turret<true>>().start(setup()).unwrap();
    let mut random = RandomInput::new(1);
    let turns: Vec<_> = (0..3000).map(|_| random.full_turn(&*model).unwrap().unwrap()).collect();
    let log = shrink_full(&*model, turns, |_| ControlFlow::Continue(())).unwrap().failure.log;
    let text = log.to_string();
    let row: Vec<_> = text.lines().nth_back(1).unwrap().split_whitespace().skip(2).collect();
    assert!(
        log.end() == Tick(1) && matches!(row[..], [aim, "fire"] if aim.starts_with("aim=")),
        "{text}"
    );
}
