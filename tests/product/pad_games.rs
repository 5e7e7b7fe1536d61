//! Each game is played on a gamepad alone, by its own bot.
//!
//! The bot watches a second run, which is given what the pad should come to. At the end, the replay
//! that the app has recorded must hold that very state.

use std::collections::VecDeque;

use dacapo::media::Pad;
use dacapo::replay::Playback;
use dacapo::shell::{PlayRequest, ScreenKind, Storage};
use dacapo::*;
use dacapo_airspace::{Airspace2, Dot};
use dacapo_fountain::Fountain;
use dacapo_orbit::Orbit2;
use dacapo_pulse::Pulse2;
use dacapo_tanks::{Scene2, Tanks2};
use dacapo_tumble::Tumble;

use crate::host::Host;

const SEED: u64 = 2;
const TICKS_MAX: u32 = 10 * 60 * TICKS_PER_SECOND;

/// Where a player finds each button.
fn control_of<G: Game>(button: Button) -> Pad {
    let own = G::ABOUT.pad.iter().find(|(_, bound)| *bound == button);
    own.map(|(control, _)| *control).unwrap_or(match button {
        Button::Up => Pad::Up,
        Button::Down => Pad::Down,
        Button::Left => Pad::Left,
        Button::Right => Pad::Right,
        Button::A => Pad::RightTrigger,
        Button::B => Pad::LeftTrigger,
        Button::X => Pad::West,
        Button::Y => Pad::North,
        Button::L => Pad::LeftShoulder,
        Button::R => Pad::RightShoulder,
        Button::Start => Pad::Select,
        Button::Click => panic!("a gamepad has no pointer"),
    })
}

/// Moves the pad's controls from those for the buttons that are `held` to those for the `wanted`.
pub fn hold<G: Game>(host: &mut Host, held: Buttons, wanted: Buttons) {
    for button in Button::ALL.into_iter().filter(|&it| wanted.contains(it) != held.contains(it)) {
        host.tilt(0, control_of::<G>(button), if wanted.contains(button) { u8::MAX } else { 0 });
    }
}

/// Plays until the run is over, or for `ticks`, holding the buttons that `choose` names.
fn play<G: Game>(
    options: &[(&str, &str)],
    ticks: u32,
    mut choose: impl FnMut(&mut dyn Bot<G>, &Simulation<G>) -> Buttons,
) -> Outcome {
    let game = AnyGame::of::<G>();
    let with_option = |setup: Setup, (name, value): &(&str, &str)| {
        setup.with_option(&G::ABOUT, name, value).unwrap()
    };
    let setup = options.iter().fold(Setup::new(&G::ABOUT).with_seed(SEED), with_option);
    let mut watched = game.start(setup.clone()).unwrap();
    let mut bot = G::bot(0).unwrap();

    let mut host = Host::new();
    host.app.play(PlayRequest::new(game).setup(setup).seed(SEED));
    host.until_screen(ScreenKind::Play);
    host.frames(1);
    let mut held = Buttons::NONE;
    while watched.tick().0 < ticks && !watched.outcome().is_over() {
        let wanted = choose(&mut *bot, watched.downcast().unwrap());
        hold::<G>(&mut host, held, wanted);
        held = wanted;
        host.frames(1);
        watched.step(&[held.into()]);
    }
    host.close();

    let file = host.storage.open(&host.files("replays")[0]).unwrap();
    let mut recorded = Playback::open(file, &[game]).unwrap();
    recorded.seek(watched.tick()).unwrap();
    let [recorded_state, watched_state] = [recorded.run(), &*watched]
        .map(|run| state::encode(run.downcast::<G>().unwrap().state(), G::ABOUT.rules_newest));
    assert!(recorded_state == watched_state, "the pad has given other inputs than it should");
    recorded.run().outcome()
}

fn as_the_bot_does<G: Game>(bot: &mut dyn Bot<G>, run: &Simulation<G>) -> Buttons {
    bot.play(run, &[]).buttons
}

#[test]
fn a_song_of_pulse_is_won() {
    assert_eq!(play::<Pulse2>(&[], TICKS_MAX, as_the_bot_does).status, Status::Won);
}

#[test]
fn a_level_of_orbit_is_won() {
    assert_eq!(play::<Orbit2>(&[("level", "3")], TICKS_MAX, as_the_bot_does).status, Status::Won);
}

/// It has no end, so this shows that all which the bot does reaches the garden.
#[test]
fn fountain_is_tended_for_a_minute() {
    let mut used = Buttons::NONE;
    play::<Fountain>(&[], 60 * TICKS_PER_SECOND, |bot, run| {
        let held = as_the_bot_does(bot, run);
        used = held.iter().fold(used, Buttons::with);
        held
    });
    assert!([Button::A, Button::B, Button::X].iter().all(|&it| used.contains(it)), "{used}");
}

/// The right stick turns the turret to where the bot points.
#[test]
#[ignore = "slow"]
fn a_level_of_tanks_is_won() {
    let outcome = play::<Tanks2>(&[("levels", "1")], TICKS_MAX, |bot, run| {
        let wish = bot.play(run, &[]);
        let game = run.state();
        if !matches!(game.scenes.top(), Scene2::Battle) {
            return wish.buttons;
        }
        let middle = vec2(360, 360);
        let wanted = (wish.pointer.position() - middle).angle();
        let degrees_off = (wanted - game.tanks[0].aim()).signed_turns() * 360;
        let gunnery = [
            (Button::L, degrees_off < fx(-2)),
            (Button::R, degrees_off > fx(2)),
            (
                Button::A,
                degrees_off.abs() < fx(7) && wish.buttons == Buttons::NONE.with(Button::Click),
            ),
        ];
        let pressed = gunnery.into_iter().filter_map(|(button, is_held)| is_held.then_some(button));
        pressed.fold(wish.buttons.without(Button::Click), Buttons::with)
    });
    assert_eq!(outcome.status, Status::Won);
}

/// The marker is tapped along to where the bot points, so the bot is told that its shots come late.
#[test]
fn three_waves_of_airspace_are_won() {
    let mut wishes = VecDeque::from([Input::IDLE; 20]);
    let outcome = play::<Airspace2>(&[("waves", "3")], TICKS_MAX, |bot, run| {
        let newest = bot.play(run, wishes.make_contiguous());
        wishes.push_back(newest);
        if wishes.pop_front().is_some_and(|wish| wish.holds(Button::Click)) {
            return Buttons::NONE.with(Button::A);
        }
        let next_shot = wishes.iter().find(|wish| wish.holds(Button::Click));
        let game = run.state();
        let goal =
            next_shot.and_then(|wish| Dot::pick_through(game.camera(), wish.pointer.position()));
        let Some(goal) = goal.filter(|_| run.tick().0.is_multiple_of(2)) else {
            return Buttons::NONE;
        };
        let way = goal.position() - game.marker.dot.position();
        let way = Vec2::new(way.x, way.z).rotated(-game.heading);
        let needs = [
            (Button::Left, -way.x),
            (Button::Right, way.x),
            (Button::Up, -way.y),
            (Button::Down, way.y),
        ];
        needs.into_iter().filter_map(|(button, need)| (need > fx(25)).then_some(button)).collect()
    });
    assert_eq!(outcome.status, Status::Won);
}

/// The fighter runs by the D-pad, and so can aim only the way that it runs. A bot takes its skill from
/// the run that it is shown, so the pad's is shown a copy that is set to hard.
#[test]
fn a_duel_of_tumble_against_an_easy_bot_is_won() {
    let mut state = Snapshot::new();
    let mut copy: Option<Box<dyn Run>> = None;
    let outcome = play::<Tumble>(&[("fighters", "2"), ("skill", "easy")], TICKS_MAX, |bot, run| {
        let hard = || run.setup().clone().with_option(&Tumble::ABOUT, "skill", "hard").unwrap();
        let copy = copy.get_or_insert_with(|| run.restart(hard()).unwrap());
        run.save(&mut state);
        copy.restore(state.bytes()).unwrap();
        let wish = bot.play(copy.downcast().unwrap(), &[]);
        match wish.stick.x {
            ..-40 => wish.buttons.with(Button::Left),
            41.. => wish.buttons.with(Button::Right),
            _ => wish.buttons,
        }
    });
    assert_eq!(outcome.status, Status::Won, "{outcome:?}");
}
