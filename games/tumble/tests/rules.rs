//! The rules of a match, played through ordinary inputs.

use std::sync::{Arc, LazyLock};

use dacapo_physics::RigidBody;
use dacapo_sim::input::FullInput;
use dacapo_sim::prelude::*;
use dacapo_sim::{ContentError, Source};
use dacapo_tumble::{AIM, Arenas, GRAB, JUMP, Phase, Pose, Prop, SHOVE, Tumble};

static ARENAS: LazyLock<Arc<Arenas>> = LazyLock::new(Arc::default);
const HARBOUR: &str = include_str!("../assets/harbour.tmx");

type Match = Simulation<Tumble>;

fn start(seed: u64, players: u8, fighters: &str) -> Match {
    let setup = Setup::new(&Tumble::ABOUT).with_seed(seed).with_players(players);
    let setup = setup.with_option(&Tumble::ABOUT, "fighters", fighters).unwrap();
    Simulation::new(ARENAS.clone(), setup).unwrap()
}

/// Two players, after the bell, with their feet at these places. The seed chooses the arena.
fn duel(seed: u64, feet: [Vec2; 2]) -> Match {
    let mut run = start(seed, 2, "2");
    while run.state().phase == Phase::Ready {
        run.step(&[]);
    }
    let mut run = run.imagine(|game| {
        for (fighter, feet) in game.fighters.iter().zip(feet) {
            game.physics[fighter.entity].set_position(feet - vec2(0, 8));
        }
    });
    hold(&mut run, Input::IDLE, 2);
    run
}

/// On the harbour's left quay, face to face.
fn face_to_face() -> Match {
    duel(0, [vec2(150, 192), vec2(166, 192)])
}

fn hold(run: &mut Match, input: impl Into<Input>, ticks: u32) {
    let input = input.into();
    (0..ticks).for_each(|_| run.step(&[input]));
}

fn body(run: &Match, seat: usize) -> &RigidBody {
    &run.state().physics[run.state().fighters[seat].entity]
}

fn play_out(mut run: Match, mut bots: Vec<Box<dyn Bot<Tumble>>>) -> Match {
    while !run.outcome().is_over() {
        let turn =
            |bot: &mut Box<dyn Bot<Tumble>>| FullInput::new(bot.play(&run, &[]), bot.actions(&run));
        let inputs: Vec<FullInput> = bots.iter_mut().map(turn).collect();
        run.step_full(&inputs);
        run.state().invariants(run.content()).unwrap();
        assert!(run.tick().0 < 10 * 60 * TICKS_PER_SECOND, "the match does not end");
    }
    run
}

#[test]
fn the_game_is_deterministic() {
    dacapo_replay::assert_deterministic::<Tumble>(4000);
}

#[test]
fn four_bots_play_until_one_has_won_three_rounds() {
    for seed in [0, 1, 2, 3, u64::MAX] {
        let run = play_out(start(seed, 4, "4"), (0..4).filter_map(Tumble::bot).collect());
        let mut wins = run.outcome().scores;
        wins.sort_unstable();
        assert!(run.outcome().status == Status::Won && wins[3] == 3 && wins[2] < 3, "{wins:?}");
    }
}

#[test]
fn bots_take_the_empty_seats_and_beat_an_idle_player() {
    let run = play_out(start(5, 1, "4"), Vec::new());
    assert_eq!(run.state().fighters.iter().filter(|fighter| fighter.is_bot).count(), 3);
    assert_eq!(run.outcome().status, Status::Lost);
}

#[test]
fn the_flood_ends_a_match_in_which_nobody_moves() {
    assert_eq!(play_out(start(0, 2, "2"), Vec::new()).outcome().status, Status::Won);
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_does_not() {
    let [tapped, held] = [2, 30].map(|ticks| {
        let mut run = duel(0, [vec2(80, 208), vec2(400, 208)]);
        let heights = (0..30).map(|tick| {
            hold(&mut run, if tick < ticks { JUMP.into() } else { Input::IDLE }, 1);
            fx(200) - body(&run, 0).position().y
        });
        heights.max().unwrap()
    });
    assert!(tapped < fx(32) && held > fx(48), "{tapped} {held}");
}

#[test]
fn a_shove_sends_a_fighter_further_for_each_bruise() {
    let [fresh, bruised] = [0, 6].map(|bruises| {
        let mut run = face_to_face().imagine(|game| game.fighters[1].bruises = bruises);
        hold(&mut run, SHOVE, 2);
        let victim = &run.state().fighters[1];
        assert_eq!((victim.pose, victim.bruises), (Pose::Tumbling, bruises + 1));
        body(&run, 1).velocity().x
    });
    assert!(fresh > fx(100) && bruised > fresh * 2 - fx(10), "{fresh} {bruised}");
}

#[test]
fn a_fighter_is_carried_and_thrown_where_the_second_stick_points() {
    let mut run = face_to_face();
    hold(&mut run, GRAB, 20);
    assert_eq!(run.state().fighters[1].pose, Pose::Held);
    assert!(body(&run, 1).position().y < body(&run, 0).position().y - fx(14));

    let behind = Actions::of::<Tumble>([(AIM, ActionValue::toward(vec2(-1, 0)))]);
    run.step_full(&[FullInput::new(SHOVE.into(), behind)]);
    assert_eq!(run.state().fighters[1].pose, Pose::Tumbling);
    assert!(body(&run, 1).velocity().x < fx(-100));
}

#[test]
fn pressing_buttons_wriggles_a_held_fighter_free_sooner() {
    let [limp, wriggling] = [Input::IDLE, JUMP.into()].map(|pressed| {
        let mut run = face_to_face();
        hold(&mut run, GRAB, 1);
        let is_free = |tick: &u32| {
            run.step(&[Input::IDLE, if tick % 8 < 4 { pressed } else { Input::IDLE }]);
            run.state().fighters[1].pose != Pose::Held
        };
        (0..200).find(is_free).unwrap()
    });
    assert!(limp > 70 && wriggling < 45, "{limp} {wriggling}");
}

#[test]
fn a_thrown_crate_bowls_a_fighter_over_and_spares_its_thrower() {
    let mut run = duel(0, [vec2(62, 208), vec2(156, 192)]);
    let aim = |x, y| Actions::of::<Tumble>([(AIM, ActionValue::toward(vec2(x, y).normalized()))]);
    // The barrel that stands between them is taken away.
    run = run.imagine(|game| {
        let barrels = game.props.iter().filter(|(_, prop)| **prop == Prop::Barrel);
        barrels.for_each(|(barrel, _)| game.physics[barrel].set_position(vec2(2000, 0)));
    });
    run.step_full(&[FullInput::new(GRAB.into(), aim(-1, 0))]);
    assert!(run.state().fighters[0].load.is_some());
    hold(&mut run, Input::IDLE, 20);
    run.step_full(&[FullInput::new(GRAB.into(), aim(5, -1))]);
    hold(&mut run, Input::IDLE, 25);
    assert_eq!([0, 1].map(|seat| run.state().fighters[seat].bruises), [0, 1]);
}

#[test]
fn the_wrecking_ball_knocks_a_fighter_flying() {
    let mut run = duel(2, [vec2(58, 192), vec2(170, 208)]);
    hold(&mut run, Input::IDLE, 70);
    assert_eq!([0, 1].map(|seat| run.state().fighters[seat].bruises > 0), [false, true]);
}

#[test]
fn the_last_who_is_dry_wins_the_round_and_the_next_is_in_another_arena() {
    let mut run = duel(0, [vec2(80, 208), vec2(470, 208)]);
    hold(&mut run, Input::IDLE, 60);
    assert_eq!(run.state().phase, Phase::Cheer { winner: 0 });
    hold(&mut run, Input::IDLE, 130);
    assert_eq!((run.state().round, run.outcome().scores), (1, [1, 0, 0, 0]));
    assert!(run.state().props.values().contains(&Prop::Seesaw));
}

/// The harbour with some text replaced: its warnings, or why it is refused.
fn changed_harbour(from: &str, to: &str) -> Result<Vec<String>, ContentError> {
    let text = HARBOUR.replace(from, to);
    let mut source = Source::new("my.tmx", text.as_bytes());
    source.set_built_in(&Tumble::ABOUT);
    let arenas = Tumble::read_content(&mut source)?;
    Tumble::validate(&arenas, &Setup::new(&Tumble::ABOUT))?;
    Ok(source.warnings().to_vec())
}

#[test]
fn a_map_that_cannot_be_played_is_refused_with_the_cause() {
    let cases = [
        (
            "id=\"4\" type=\"start\"",
            "id=\"4\" type=\"ball\"",
            "needs 4 objects of the class `start`, and this has 3",
        ),
        ("x=\"72\" y=\"208\"", "x=\"72\" y=\"260\"", "above the water"),
        ("0,0 96,0", "0,0 96,0 96,9", "object 5, a `bridge`: it must be a polyline of two points"),
        ("value=\"244\"", "value=\"-5\"", "the property `water` is within the map"),
        ("type=\"float\" value=\"244\"", "value=\"244\"", "the property `water` must be a `float`"),
    ];
    for (from, to, cause) in cases {
        let error = changed_harbour(from, to).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_object_of_an_unknown_class_is_warned_of() {
    assert_eq!(changed_harbour("", ""), Ok(Vec::new()));
    let warnings = changed_harbour("type=\"bridge\"", "type=\"Bridge\"").unwrap();
    assert!(warnings[0].contains("object 5 is left out: its class is `Bridge`"), "{warnings:?}");
}

#[test]
fn the_inspector_adds_the_physics_to_the_picture() {
    let run = face_to_face();
    let [plain, inspected] = [false, true].map(|is_inspecting| {
        let (mut view, mut picture) = (View::default(), Picture::new(Tumble::ABOUT.size));
        view.is_inspecting = is_inspecting;
        run.state().draw(run.content(), &view, &mut picture);
        picture.items().len()
    });
    assert!(inspected > plain + 100);
}
